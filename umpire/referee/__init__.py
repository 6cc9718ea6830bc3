"""Who may do what. Every change to a battle is a `Command`, which `applying` checks and carries out."""
