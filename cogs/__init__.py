"""Everything that touches Discord: one cog a file."""
