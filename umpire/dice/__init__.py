"""Dice: where faces come from, what can be asked of them, and the exact odds."""
