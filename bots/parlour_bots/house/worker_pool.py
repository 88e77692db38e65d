"""Worker processes that answer one queue of questions, as one level of the house.

The pool starts with no process, and grows to its size while questions are kept waiting. A worker
whose job is overdue does not count toward the size, so a bot that never answers at one table does
not hold up the others. A review only fills the time that the workers have to spare.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import TypeVar

import trio

from parlour_bots.house.effort import effort_for
from parlour_bots.house.error_log import log
from parlour_bots.house.question_queue import (
    REVIEWED,
    Question,
    QuestionQueue,
    Work,
)
from parlour_bots.house.reports import Reports
from parlour_bots.house.worker import NoAnswer, Worker
from parlour_protocol.replies import Advice
from parlour_protocol.reviews import Appraisal
from parlour_protocol.validation import structure

T = TypeVar("T")

# The house's own searches take a second at most, so even on a busy machine this is a hang.
SECONDS_TO_DECIDE = 15
_SECONDS_UNTIL_OVERDUE = 2
# Enough for every seat of one table to hang at once.
_SPARE_WORKERS = 6
# Another worker is worth its memory once questions have been kept waiting for this long.
_SECONDS_BEFORE_GROWING = 0.5
# An idle worker is checked this often, and all but the last end after so many checks.
_SECONDS_BETWEEN_CHECKS, _CHECKS_BEFORE_RETIRING = 5, 60
# After this long, the server has told the asker that there is no hint.
_SECONDS_FOR_A_HINT = 10
_SECONDS_BEFORE_LOADING_AGAIN = 600
_HUNG_TABLES_REMEMBERED = 1000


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
        self._level = level
        self._size = size
        self._command = command
        self._seconds_to_load = seconds_to_load
        self._reports = reports
        self._nursery = nursery
        self._overdue_at: dict[Worker, float] = {}
        """Every worker, and when the job that it is doing will be overdue."""
        self._games_played: dict[str, None] = {}
        """A new worker loads these before it takes a question, so that none waits for that."""
        self._loading = 0
        self._next_load: dict[str, float] = {}
        """For each game that hung while it was loading, when it may be tried again."""
        self._hung: dict[tuple[str, str], None] = {}
        """The tables at which a level gave no answer. It is not asked there again."""
        reports.queues.append(self.queue)
        nursery.start_soon(self._grow_when_needed)

    def put(self, question: Work) -> None:
        self.queue.put(question)
        if not self._overdue_at and self.queue.backlog(REVIEWED):
            self._add(Worker(self._command))

    def adopt(self, worker: Worker) -> bool:
        """Takes over a running worker, if the pool has none."""
        if is_wanted := not self._overdue_at:
            self._add(worker)
        return is_wanted

    def preload(self, games: Sequence[str]) -> None:
        """Starts the first worker, if none has started, with these games ready."""
        if not self._overdue_at:
            self._add(Worker(self._command), games)

    def _add(self, worker: Worker, games: Sequence[str] = ()) -> None:
        self._overdue_at[worker] = inf
        self._nursery.start_soon(self._serve, worker, games)

    def _in_good_order(self) -> int:
        now = trio.current_time()
        return sum(overdue_at > now for overdue_at in self._overdue_at.values())

    async def _grow_when_needed(self) -> None:
        was_waiting = False
        while True:
            await trio.sleep(_SECONDS_BEFORE_GROWING)
            is_waiting = bool(self.queue.backlog()) and not self._loading
            has_room = len(self._overdue_at) < self._size + _SPARE_WORKERS
            if was_waiting and is_waiting and has_room and self._in_good_order() < self._size:
                self._add(Worker(self._command), list(self._games_played))
            was_waiting = is_waiting

    async def _serve(self, worker: Worker, games: Sequence[str]) -> None:
        try:
            for game in games:
                # The first worker must not keep a question waiting for games that nobody plays.
                if game in self._games_played or not self.queue.backlog():
                    await self._load(worker, game)
            checks = 0
            while self._in_good_order() <= self._size:
                with trio.move_on_after(_SECONDS_BETWEEN_CHECKS) as idle:
                    question = await self.queue.take()
                checks = checks + 1 if idle.cancelled_caught else 0
                if not checks:
                    await self._do(worker, question)
                elif checks >= _CHECKS_BEFORE_RETIRING and len(self._overdue_at) > 1:
                    break
                else:
                    with suppress(NoAnswer):
                        await worker.ask(["ping"], SECONDS_TO_DECIDE)
        finally:
            del self._overdue_at[worker]
            await worker.stop()

    async def _load(self, worker: Worker, game: str) -> bool | None:
        """Whether the bot can search less, or None if it does not load."""
        if self._level != "expert":
            return False
        if self._next_load.get(game, -inf) > trio.current_time():
            return None
        self._loading += 1
        try:
            return await worker.load(game, self._seconds_to_load)
        except NoAnswer as failure:
            log("warm_up_failed", game=game, message=str(failure))
            self._next_load[game] = trio.current_time() + _SECONDS_BEFORE_LOADING_AGAIN
            return None
        finally:
            self._loading -= 1

    async def _do(self, worker: Worker, work: Work) -> None:
        if isinstance(work, Question):
            await self._answer(worker, work)
        elif await self._load(worker, work.prompt.game) is None:
            work.reply(None)
        else:
            job = ["appraise", work.prompt, work.action, work.effort]
            work.reply(await self._try(worker, work, self._level, job, Appraisal))

    async def _answer(self, worker: Worker, question: Question) -> None:
        prompt, effort = question.prompt, 1.0
        if question.is_hint and question.waited > _SECONDS_FOR_A_HINT:
            return
        if not (question.fixed or question.is_hint):
            effort = effort_for(question.waited, self.queue.backlog(question.place[0]))
        self._games_played[prompt.game] = None
        can_search_less = await self._load(worker, prompt.game)
        effort = effort if can_search_less else 1
        advice, is_expert = None, self._level == "expert"
        if can_search_less is not None:
            move_job = ["decide", self._level, prompt, effort]
            job = ["advise", prompt, question.about] if question.is_hint else move_job
            advice = await self._try(worker, question, self._level, job, Advice)
        if advice is None:
            self._reports.failures += 1
            if is_expert:
                advice = await self._try(
                    worker, question, "tyro", ["decide", "tyro", prompt, 1], Advice
                )
            move = "what tyro would do" if advice else "the first legal move"
            action = advice.action if advice else prompt.legal[0]
            advice = Advice(action, f"The expert failed here, so this is only {move}.")
        elif is_expert and not question.is_hint:
            self._reports.decisions[effort] += 1
        question.reply(advice)

    async def _try(
        self, worker: Worker, question: Work, level: str, job: Sequence[object], answer: type[T]
    ) -> T | None:
        game, table = question.prompt.game, question.prompt.table
        if (table, level) in self._hung:
            return None
        self._overdue_at[worker] = trio.current_time() + _SECONDS_UNTIL_OVERDUE
        try:
            fields = await worker.ask(job, SECONDS_TO_DECIDE, partial(self._load, worker, game))
        except NoAnswer as failure:
            log("bot_failed", bot=level, game=game, table=table, error=str(failure))
            self._hung[table, level] = None
            if len(self._hung) > _HUNG_TABLES_REMEMBERED:
                del self._hung[next(iter(self._hung))]
            return None
        finally:
            self._overdue_at[worker] = inf
        return structure(fields, answer) if fields else None
