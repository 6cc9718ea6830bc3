"""What the cogs build on: the client, the base cog, an interaction's context, options and autocomplete."""
