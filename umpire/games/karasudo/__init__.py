"""Way of the Crow (Karasudo), by the author of the Carrion Crow's Buffet blog."""
