"""Each game's public names for bot authors: its view, options, events and rule functions."""
