"""Characters before they meet a battle: reading them, and finding them by name."""
