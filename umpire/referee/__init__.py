"""Who may do what. Every change to a battle is a `Command`, and goes through the `Desk`."""
