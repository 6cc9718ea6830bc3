"""Everything that touches Discord: one cog for each family of commands."""
