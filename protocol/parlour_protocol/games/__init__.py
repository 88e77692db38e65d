"""Each game's options, view, events and spelling of actions."""
