"""Runs the lobby's blocking jobs, which are password hashes, in threads and in a fair order."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

import outcome
import trio

from parlour_engine.server.connection import Connection

K = TypeVar("K")
V = TypeVar("V")

# Each password hash takes 64 MiB.
_THREADS = 2


class BlockingJobs:
    """Addresses take turns, and so do the kinds of job from one address.

    Within a kind, the oldest and the newest job are taken alternately. So somebody who comes just
    after a burst from their own address does not wait for all of it, and nobody waits for ever.
    """

    def __init__(
        self, nursery: trio.Nursery, done: Callable[[Connection, Callable[[], object]], None]
    ) -> None:
        """`done` is given a function that returns what the job returned, or raises."""
        self._nursery = nursery
        self._done = done
        self._waiting: dict[str, dict[str, deque[Connection]]] = {}
        self._threads = 0

    def add(self, connection: Connection) -> None:
        session = connection.session
        assert session.job
        kinds = self._waiting.setdefault(session.address, {})
        kinds.setdefault(session.job.kind, deque()).append(connection)
        if self._threads < _THREADS:
            self._threads += 1
            self._nursery.start_soon(self._work)

    async def _work(self) -> None:
        take_oldest = False
        while self._waiting:
            take_oldest = not take_oldest
            connection = self._next(take_oldest)
            if (job := connection.session.job) and connection.state.is_served:
                result = await trio.to_thread.run_sync(outcome.capture, job.work)
                self._done(connection, result.unwrap)
        self._threads -= 1

    def _next(self, take_oldest: bool) -> Connection:
        address, kinds = _take_first(self._waiting)
        kind, queue = _take_first(kinds)
        connection = queue.popleft() if take_oldest else queue.pop()
        if queue:
            kinds[kind] = queue
        if kinds:
            self._waiting[address] = kinds
        return connection


def _take_first(queues: dict[K, V]) -> tuple[K, V]:
    key = next(iter(queues))
    return key, queues.pop(key)
