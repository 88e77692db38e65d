"""Worker processes that answer one queue of questions, as one level of the house.

The pool starts with no process, and grows to its size while questions are kept waiting. A worker
whose job is overdue does not count toward the size, so a bot that never answers at one table does
not hold up the others. A review only fills the time that the workers have to spare.
"""

from collections.abc import Sequence
from contextlib import suppress

import trio

from parlour_bots.house.jobs import SECONDS_TO_DECIDE, Jobs
from parlour_bots.house.question_queue import REVIEWED, QuestionQueue, Work
from parlour_bots.house.reports import Reports
from parlour_bots.house.worker import NoAnswer, Worker

# Enough for every seat of one table to hang at once.
_SPARE_WORKERS = 6
# Another worker is worth its memory once questions have been kept waiting for this long.
_SECONDS_BEFORE_GROWING = 0.5
# An idle worker is checked this often, and all but the last end after so many checks.
_SECONDS_BETWEEN_CHECKS, _CHECKS_BEFORE_RETIRING = 5, 60


class WorkerPool:
    def __init__(
        self,
        level: str,
        size: int,
        command: Sequence[str],
        seconds_to_load: float,
        reports: Reports,
        nursery: trio.Nursery,
        held_games: Sequence[str] = (),
    ) -> None:
        self.queue = QuestionQueue(held_games)
        self._size = size
        self._command = command
        self._nursery = nursery
        self._jobs = Jobs(level, self.queue, seconds_to_load, reports)
        self._workers: set[Worker] = set()
        reports.queues.append(self.queue)
        nursery.start_soon(self._grow_when_needed)

    def put(self, question: Work) -> None:
        self.queue.put(question)
        if not self._workers and self.queue.backlog(REVIEWED):
            self._add(Worker(self._command))

    def adopt(self, worker: Worker) -> bool:
        """Takes over a running worker, if the pool has none."""
        if is_wanted := not self._workers:
            self._add(worker)
        return is_wanted

    def preload(self, games: Sequence[str]) -> None:
        """Starts the first worker, if none has started, with these games ready."""
        if not self._workers:
            self._add(Worker(self._command), games)

    def _add(self, worker: Worker, games: Sequence[str] = ()) -> None:
        self._workers.add(worker)
        self._nursery.start_soon(self._serve, worker, games)

    def _in_good_order(self) -> int:
        return len(self._workers) - self._jobs.overdue()

    async def _grow_when_needed(self) -> None:
        was_waiting = False
        while True:
            await trio.sleep(_SECONDS_BEFORE_GROWING)
            is_waiting = bool(self.queue.backlog()) and not self._jobs.loading
            has_room = len(self._workers) < self._size + _SPARE_WORKERS
            if was_waiting and is_waiting and has_room and self._in_good_order() < self._size:
                # It loads these before it takes a question, so that none waits for that.
                self._add(Worker(self._command), list(self._jobs.games_played))
            was_waiting = is_waiting

    async def _serve(self, worker: Worker, games: Sequence[str]) -> None:
        try:
            for game in games:
                # The first worker must not keep a question waiting for games that nobody plays.
                if game in self._jobs.games_played or not self.queue.backlog():
                    await self._jobs.load(worker, game)
            checks = 0
            while self._in_good_order() <= self._size:
                with trio.move_on_after(_SECONDS_BETWEEN_CHECKS) as idle:
                    question = await self.queue.take()
                checks = checks + 1 if idle.cancelled_caught else 0
                if not checks:
                    await self._jobs.do(worker, question)
                elif checks >= _CHECKS_BEFORE_RETIRING and len(self._workers) > 1:
                    break
                else:
                    with suppress(NoAnswer):
                        await worker.ask(["ping"], SECONDS_TO_DECIDE)
        finally:
            self._workers.remove(worker)
            await worker.stop()
