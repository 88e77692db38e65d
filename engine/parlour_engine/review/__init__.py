"""How a finished game is reviewed, by the server and by `parlour review` alike.

`moves` replays a log, and gives the prompt that each move answered. `expert` appraises every move
that was a choice, from that prompt alone. `summary` then makes a review of the appraisals. Nothing
here does I/O or searches.
"""
