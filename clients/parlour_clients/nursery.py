"""A nursery whose failure can be caught with a plain `except`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio


@asynccontextmanager
async def open_nursery() -> AsyncIterator[trio.Nursery]:
    """Like trio's, but raises the first task's exception itself, not an exception group.

    The other exceptions are usually duplicates: when a connection drops, every task that uses it
    fails.
    """
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
        return
    except BaseExceptionGroup as group:
        first = (group.subgroup(KeyboardInterrupt) or group).exceptions[0]
    while isinstance(first, BaseExceptionGroup):
        first = first.exceptions[0]
    raise first
