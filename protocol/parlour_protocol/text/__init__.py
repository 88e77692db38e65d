"""The text dialect: turns typed lines into requests, and replies and pushes into text.

It does no I/O. `translator` is the entry point. It runs each line as one of the `commands`, keeps
what is known of the user in `user_state`, and queues the text in `paced_output`. Each game supplies
a `Renderer`, which words its events and reads its moves.
"""
