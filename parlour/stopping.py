"""Letting a command tidy up when it is told to end."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def stopping_in_order() -> Iterator[None]:
    """Makes SIGTERM unwind as Ctrl-C does, so that no child process is left behind."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
