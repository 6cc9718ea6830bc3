"""Random scenarios: a place and a mission, made to suit a game and the size of the forces."""
