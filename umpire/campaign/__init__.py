"""Campaigns. None of the authors gives rules for them, so everything here is a house rule."""
