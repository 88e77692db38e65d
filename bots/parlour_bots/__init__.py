"""The house: `beginner`, `tyro` and `expert` in every game, and the process that seats them."""
