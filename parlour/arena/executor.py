"""Distributes games to the workers in batches, and returns their results in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from typing import Protocol, TypeVar

from attrs import frozen

from parlour.arena.plan import Plan, WorkerConfig
from parlour.arena.results import GameResult
from parlour.arena.worker_pool import WorkerPool
from parlour.failure import Failure

T = TypeVar("T")

# Long enough to make a scheduler's overhead small, and short enough that Ctrl-C loses little work.
_SECONDS_PER_BATCH = 0.2
# Results are collected in order. Queueing this many batches for each worker keeps the others busy
# while one waits for a bot that hangs.
_BATCHES_AHEAD = 50


class Submit(Protocol):
    def __call__(self, task: Callable[[WorkerPool], T], /) -> Callable[[], T]:
        """Queues a task, and returns a function that waits for its result."""


@frozen
class Executor:
    """Runs tasks on worker pools, either on this machine or on a cluster."""

    submit: Submit
    size: int
    """How many tasks it runs at once."""

    def load(self, plan: Plan) -> None:
        """Raises a Failure for the first bot that cannot be loaded."""
        bots = [bot for bot in range(plan.group_size) if not plan.worker_config.is_remote(bot)]
        waits = [self.submit(partial(WorkerPool.load, bot=bot, game=plan.game)) for bot in bots]
        for wait in waits:
            if problem := wait():
                raise Failure(problem.message)

    def play(self, plan: Plan, numbers: Sequence[int]) -> Iterator[GameResult]:
        return self.map(partial(_play, plan), numbers)

    def map(self, task: Callable[[WorkerPool, int], T], numbers: Sequence[int]) -> Iterator[T]:
        """Runs a task for each game's number."""
        waiting: deque[Callable[[], tuple[list[T], float]]] = deque()
        size, batch, ahead = self.size, 1, 2
        while numbers or waiting:
            while numbers and len(waiting) < ahead * size:
                # Batches shrink towards the end, so that all the workers finish together.
                count = max(1, min(batch, len(numbers) // (2 * size)))
                waiting.append(self.submit(partial(_run_batch, task, numbers[:count])))
                numbers = numbers[count:]
            games, seconds = waiting.popleft()()
            batch = min(2 * batch, max(1, round(len(games) * _SECONDS_PER_BATCH / seconds)))
            ahead = min(ahead + 1, _BATCHES_AHEAD)
            yield from games


def _play(plan: Plan, pool: WorkerPool, number: int) -> GameResult:
    return pool.play(plan.scheduled_game(number))


def _run_batch(
    task: Callable[[WorkerPool, int], T], numbers: Sequence[int], pool: WorkerPool
) -> tuple[list[T], float]:
    start = time.perf_counter()
    results = [task(pool, number) for number in numbers]
    return results, time.perf_counter() - start


@contextmanager
def local_executor(worker_config: WorkerConfig, workers: int) -> Iterator[Executor]:
    with ThreadPoolExecutor(workers) as threads, closing(WorkerPool(worker_config)) as pool:

        def submit(task: Callable[[WorkerPool], T]) -> Callable[[], T]:
            return threads.submit(task, pool).result

        yield Executor(submit, workers)
