"""The ladder's arithmetic that is light enough for the server: totals of games, and pairing.

An *entrant* is one version of one bot, or a level of the house, at one game. The fit that turns
the totals into ratings runs in another process: see `parlour.ladder_fit`.
"""
