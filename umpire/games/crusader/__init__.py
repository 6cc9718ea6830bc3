"""Crusader, by Mark Sims."""
