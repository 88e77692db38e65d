"""The full-screen client.

    keys and clicks -> terminal -> the top page -> client -> link -> server
    the screen      <- terminal <- picture <- the pages <- client <- link

Only `terminal` and `link` wait. All else is synchronous: a page takes a key or a push, and draws
itself afresh on a picture. A game's own drawing and keys are a stage, in `games`.
"""
