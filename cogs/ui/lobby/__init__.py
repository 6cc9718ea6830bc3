"""Opening a battle, and joining it."""
