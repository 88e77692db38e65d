"""Measuring bots against each other.

A `plan` says which games are played. A `crew` of `worker` processes plays them, here or on a
`cluster`. In a worker the `referee` calls the bots directly, and leaves a `trail` from which the
game goes on if a bot takes the process down. Results come back in the plan's order, and go to the
`journal` and the `standings`, so that nothing depends on who played what, or when.
"""
