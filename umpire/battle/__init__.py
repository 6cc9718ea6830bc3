"""A battle: its state, whose turn it is, and who may do what."""
