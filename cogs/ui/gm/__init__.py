"""The game master's private view and panel."""
