"""Trying a bot on the positions that bots most often get wrong."""
