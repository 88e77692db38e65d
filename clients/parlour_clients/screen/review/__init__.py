"""Looking back: the list of past games, a game's review, and its moves with the hands open."""
