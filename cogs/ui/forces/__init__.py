"""Named forces: their sheets, and the menus that list them."""
