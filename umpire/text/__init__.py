"""Tidying, comparing and looking up what players type."""
