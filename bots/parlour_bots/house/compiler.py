"""Fills numba's cache on disk, so that a worker that searches need never stop to compile.

A background worker compiles the games one by one at the lowest priority. If a game is needed before
its turn, a new worker compiles it at normal priority, and the background worker is stopped until
that is done.
"""

from collections.abc import Sequence
from contextlib import suppress

import trio

from parlour_bots.house.worker import NoAnswer, Worker
from parlour_bots.house.worker_pool import WorkerPool

# The delay lets the server start first, and spares a short-lived server from compiling at all.
_SECONDS_BEFORE_WARM_UP = 2
# A third would take the house past 500 MB, and slow the other two.
_COMPILES_AT_ONCE = 2
SECONDS_TO_COMPILE = 900
"""A compile can take minutes on a busy machine."""


class Compiler:
    """Releases each of the games that the pool's queue holds back, once it is compiled."""

    def __init__(
        self, games: Sequence[str], pool: WorkerPool, command: Sequence[str], nursery: trio.Nursery
    ) -> None:
        self._pool = pool
        self._command = command
        self._nursery = nursery
        self._compiled = {game: trio.Event() for game in games}
        self._wanted: set[str] = set()
        self._compiling = trio.CapacityLimiter(_COMPILES_AT_ONCE)
        self._background_compile = trio.CancelScope()
        nursery.start_soon(self._compile_in_background)

    def want(self, game: str) -> None:
        """Has the game compiled at once, if it is not compiled yet."""
        if not self._compiled[game].is_set() and game not in self._wanted:
            self._wanted.add(game)
            self._background_compile.cancel()
            self._nursery.start_soon(self._compile_now, game)

    async def _compile_in_background(self) -> None:
        await trio.sleep(_SECONDS_BEFORE_WARM_UP)
        worker = Worker([*self._command, "--background"])
        try:
            while to_do := [game for game, done in self._compiled.items() if not done.is_set()]:
                if wanted := self._wanted.intersection(to_do):
                    await worker.stop()
                    await self._compiled[wanted.pop()].wait()
                    continue
                with trio.CancelScope() as self._background_compile:
                    await self._compile(worker, to_do[0])
        finally:
            await worker.stop()
        self._pool.preload(list(self._compiled))

    async def _compile_now(self, game: str) -> None:
        async with self._compiling:
            worker, adopted = Worker(self._command), False
            try:
                await self._compile(worker, game)
                # This worker has done its imports, so it can save the pool that time.
                adopted = self._pool.adopt(worker)
            finally:
                if not adopted:
                    await worker.stop()

    async def _compile(self, worker: Worker, game: str) -> None:
        # The pool finds out for itself if a game does not load.
        with suppress(NoAnswer):
            await worker.load(game, SECONDS_TO_COMPILE)
        if not self._compiled[game].is_set():
            self._compiled[game].set()
            self._pool.queue.release(game)
