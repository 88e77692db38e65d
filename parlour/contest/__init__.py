"""A contest between a folder of submissions, played by the arena's workers.

`entrants` reads the folder. `run` tries each entrant, drops the broken ones and plays the games,
keeping a `journal`. The `outcome` becomes the CSV file and the `page`.
"""
