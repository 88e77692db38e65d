"""The arena, which plays bots against each other and estimates how strong each is.

The `plan` lists the games to play. The `executor` hands them to a `worker_pool`, on this machine or
on a Dask `cluster`. Each `worker` process starts its own copy of each bot (`guarded_bots`), and
plays one game at a time, by itself (`local_game`) or on a server (`remote_game`).

Results come back in the plan's order, and go to the `journal` and the `standings`. The output
therefore does not depend on the number of workers or on their timing.
"""
