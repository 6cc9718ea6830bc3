"""The game master: rules, battles and storage. Nothing here knows of Discord."""
