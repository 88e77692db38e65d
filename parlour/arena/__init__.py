"""The arena, which plays bots against each other and estimates how strong each is.

The `plan` lists the games to play. The `executor` hands them to a `worker_pool`, on this machine or
on a Dask `cluster`. Each `worker` process loads the bots (`guarded_bots`) and plays one game at a
time, by itself (`local_game`) or on a server (`remote_game`). It writes each move to its
`worker_state`, so that another worker can continue the game if a bot kills the process.

Results come back in the plan's order, and go to the `journal` and the `standings`. The output
therefore does not depend on the number of workers or on their timing.
"""
