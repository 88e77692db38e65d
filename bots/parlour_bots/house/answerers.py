"""Where each question is answered: in the house's own process, or in which pool of workers.

| | `beginner` and `tyro` | `expert` |
|---|---|---|
| the built-in games | here, since they are quick | one pool for all five |
| an outside game, whose code may do anything | a pool for each level | a pool |

While a Dask cluster has a worker ready, all of `expert`'s questions go to one pool there instead.
"""

from collections.abc import Sequence

import trio
from attrs import frozen

from parlour_bots.house import safe_calls
from parlour_bots.house.cluster_pool import ClusterPool
from parlour_bots.house.compiler import SECONDS_TO_COMPILE, Compiler
from parlour_bots.house.question_queue import Question, QuestionQueue, Work
from parlour_bots.house.reports import Reports
from parlour_bots.house.worker_pool import WorkerPool
from parlour_protocol.codec import plain
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Advice

# Moves made in a row share one write, and keep the other levels waiting a few milliseconds.
_MOVES_IN_A_ROW = 16
_SECONDS_TO_LOAD_AN_OUTSIDE_GAME = 60


@frozen
class Resources:
    """What the three levels share."""

    games: GameRegistry
    built_in: Sequence[str]
    worker_command: Sequence[str]
    workers: int
    scheduler: str | None
    reports: Reports
    nursery: trio.Nursery


class Answerers:
    """Those of one level."""

    def __init__(self, level: str, resources: Resources) -> None:
        self._level = level
        self._resources = resources
        self._pools: dict[str, WorkerPool] = {}
        self._compiler: Compiler | None = None
        self._cluster: ClusterPool | None = None
        built_in, nursery = resources.built_in, resources.nursery
        if level == "expert":
            pool = self._new_pool(SECONDS_TO_COMPILE, built_in)
            self._pools = dict.fromkeys(built_in, pool)
            self._compiler = Compiler(built_in, pool, resources.worker_command, nursery)
            self.queues = [pool.queue]
            if resources.scheduler:
                self._cluster = ClusterPool(
                    resources.scheduler,
                    resources.worker_command,
                    built_in,
                    resources.reports,
                    self._put_here,
                )
                self.queues.append(self._cluster.queue)
                nursery.start_soon(self._cluster.run)
        else:
            self.queues = [QuestionQueue()]
            resources.reports.queues += self.queues
            nursery.start_soon(self._answer_here)

    def put(self, question: Work) -> None:
        cluster = self._cluster
        if cluster and cluster.is_ready and cluster.queue.has_room_for(question.place):
            cluster.queue.put(question)
        else:
            self._put_here(question)

    def _put_here(self, question: Work) -> None:
        game = question.prompt.game
        is_built_in = game in self._resources.built_in
        if not is_built_in and game not in self._pools:
            self._pools[game] = self._new_pool(_SECONDS_TO_LOAD_AN_OUTSIDE_GAME)
            self.queues.append(self._pools[game].queue)
        if is_built_in and self._compiler:
            self._compiler.want(game)
        pool = self._pools.get(game)
        queue = pool.queue if pool else self.queues[0]
        if (
            not isinstance(question, Question)
            or question.fixed
            or queue.has_room_for(question.place)
        ):
            (pool or queue).put(question)
        elif not question.is_hint:
            if self._level == "expert":
                self._resources.reports.decisions[0] += 1
            self._answer_now(question, "tyro" if self._level == "expert" else self._level)

    def _new_pool(self, seconds_to_load: float, held_games: Sequence[str] = ()) -> WorkerPool:
        shared = self._resources
        return WorkerPool(
            self._level,
            shared.workers,
            shared.worker_command,
            seconds_to_load,
            shared.reports,
            shared.nursery,
            held_games,
        )

    async def _answer_here(self) -> None:
        while True:
            for _ in range(_MOVES_IN_A_ROW):
                question = await self.queues[0].take()
                assert isinstance(question, Question), "only expert appraises moves"
                self._answer_now(question, self._level)
            await trio.lowlevel.checkpoint()

    def _answer_now(self, question: Question, level: str) -> None:
        prompt, shared, advice = question.prompt, self._resources, None
        if prompt.game in shared.built_in:
            advice = safe_calls.decide(shared.games, level, plain(prompt))
        shared.reports.failures += advice is None
        question.reply(advice or Advice(prompt.legal[0], ""))
