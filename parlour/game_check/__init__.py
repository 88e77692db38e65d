"""`parlour check game`: tests any game's definition, by playing it at random with no server."""
