"""How the house's bots are seated: three connections, and processes for `expert` to think in."""
