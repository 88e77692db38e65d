"""What a bot's author needs of each game: its view, options and events, and its arithmetic."""
