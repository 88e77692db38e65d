"""The house: the computer opponents `beginner`, `tyro` and `expert`, for every game."""
