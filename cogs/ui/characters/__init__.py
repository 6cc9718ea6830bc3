"""Registering, showing and correcting characters."""
