"""What a game must provide, and one package for each game. `registry` lists them."""
