"""Changing a stored campaign."""
