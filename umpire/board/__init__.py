"""The battle map: squares, paths, sight, scenarios and pictures. It knows no game."""
