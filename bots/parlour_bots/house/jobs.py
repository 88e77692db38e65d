"""Has a worker do one piece of work. If the bot fails or hangs, there is still an answer."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import TypeVar

import trio

from parlour_bots.house.effort import effort_for
from parlour_bots.house.error_log import log
from parlour_bots.house.question_queue import Question, QuestionQueue, Work
from parlour_bots.house.reports import Reports
from parlour_bots.house.worker import NoAnswer, Worker
from parlour_protocol.replies import Advice
from parlour_protocol.reviews import Appraisal
from parlour_protocol.validation import structure

T = TypeVar("T")

# The house's own searches take a second at most, so even on a busy machine this is a hang.
SECONDS_TO_DECIDE = 15
_SECONDS_UNTIL_OVERDUE = 2
# After this long, the server has told the asker that there is no hint.
_SECONDS_FOR_A_HINT = 10
_SECONDS_BEFORE_LOADING_AGAIN = 600
_HUNG_TABLES_REMEMBERED = 1000


class Jobs:
    """Those of one level, from one queue."""

    def __init__(
        self, level: str, queue: QuestionQueue, seconds_to_load: float, reports: Reports
    ) -> None:
        self.games_played: dict[str, None] = {}
        self.loading = 0
        """How many workers are loading a game."""
        self._level = level
        self._queue = queue
        self._seconds_to_load = seconds_to_load
        self._reports = reports
        self._overdue_at: dict[Worker, float] = {}
        self._next_load: dict[str, float] = {}
        """For each game that hung while it was loading, when it may be tried again."""
        self._hung: dict[tuple[str, str], None] = {}
        """The tables at which a level gave no answer. It is not asked there again."""

    def overdue(self) -> int:
        """How many workers have taken so long that they may never answer."""
        now = trio.current_time()
        return sum(overdue_at <= now for overdue_at in self._overdue_at.values())

    async def load(self, worker: Worker, game: str) -> bool | None:
        """Whether the bot can search less, or None if it does not load."""
        if self._level != "expert":
            return False
        if self._next_load.get(game, -inf) > trio.current_time():
            return None
        self.loading += 1
        try:
            return await worker.load(game, self._seconds_to_load)
        except NoAnswer as failure:
            log("warm_up_failed", game=game, message=str(failure))
            self._next_load[game] = trio.current_time() + _SECONDS_BEFORE_LOADING_AGAIN
            return None
        finally:
            self.loading -= 1

    async def do(self, worker: Worker, work: Work) -> None:
        if isinstance(work, Question):
            await self._answer(worker, work)
        elif await self.load(worker, work.prompt.game) is None:
            work.reply(None)
        else:
            job = ["appraise", work.prompt, work.action, work.effort]
            work.reply(await self._try(worker, work, self._level, job, Appraisal))

    async def _answer(self, worker: Worker, question: Question) -> None:
        prompt, effort = question.prompt, 1.0
        if question.is_hint and question.waited > _SECONDS_FOR_A_HINT:
            return
        if not (question.fixed or question.is_hint):
            effort = effort_for(question.waited, self._queue.backlog(question.place[0]))
        self.games_played[prompt.game] = None
        can_search_less = await self.load(worker, prompt.game)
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
            fields = await worker.ask(job, SECONDS_TO_DECIDE, partial(self.load, worker, game))
        except NoAnswer as failure:
            log("bot_failed", bot=level, game=game, table=table, error=str(failure))
            self._hung[table, level] = None
            if len(self._hung) > _HUNG_TABLES_REMEMBERED:
                del self._hung[next(iter(self._hung))]
            return None
        finally:
            del self._overdue_at[worker]
        return structure(fields, answer) if fields else None
