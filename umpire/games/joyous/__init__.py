"""A Band of Joyous Heroes, by the author of The Tékumel Project blog."""
