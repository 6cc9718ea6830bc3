"""The builder: making a force or one character from menus."""
