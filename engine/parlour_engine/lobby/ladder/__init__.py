"""The ladder: who is on it (`entries`), starting its games (`matchmaker`), and its `standings`.

The server decides when to start a game and when to fit: see `server/ladder_tasks.py`.
"""
