"""How things look on Discord, and how they are sent."""
