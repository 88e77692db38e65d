"""Loads and runs a bot as a program. `bot`, `arena`, `check bot` and `contest` all use it.

A `spec` says what a BOT on the command line means, and `start` makes a `bot` of it. Every bot but
the house gets a `process` of its own, under a `keeper` that leaves nothing of it behind. There, a
`python_bot` is imported (`python_file`) and called by the `python_host`, and a `program_bot` reads
prompts from its standard input. A contest adds `confinement`.
"""
