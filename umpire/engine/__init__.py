"""What a game is made of: state, actions, modifiers, turns, the ground and reports."""
