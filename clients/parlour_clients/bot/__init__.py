"""The bot client: `decide(prompt)` goes in, and everything else is handled."""
