"""The bot as a player. It is one player for every game, and sees only what anyone could."""
