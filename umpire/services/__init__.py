"""Load, apply the rules, save. Nothing else writes to the store."""
