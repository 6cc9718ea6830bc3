"""The host's check, and the links to the host."""
