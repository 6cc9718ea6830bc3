"""Attacks that are only asked about: rulings, and their exact odds."""
