"""Campaigns, as a library."""
