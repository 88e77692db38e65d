"""The full-screen client.

    keys and clicks -> terminal -> the top page -> client -> connection -> server
    the display     <- terminal <- canvas <- the pages <- client <- connection

Only `terminal` and `reconnector` are asynchronous. Everything else is synchronous: a page handles a
key or a push, and redraws itself on a canvas. Each game's own drawing and keys are a `GameScreen`,
in `games`.
"""
