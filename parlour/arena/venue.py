"""Sharing the games out, and taking their results back in order."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from typing import Protocol, TypeVar

from attrs import frozen

from parlour.arena.crew import Crew
from parlour.arena.plan import Field, Plan
from parlour.arena.results import Played

T = TypeVar("T")

# Long enough to hide a scheduler's cost for each task, and short enough to lose to an interrupt.
_SECONDS_PER_BATCH = 0.2
# Results are taken in order, so this much work keeps the rest busy while one waits out a hang.
_BATCHES_AHEAD = 50


class Submit(Protocol):
    def __call__(self, task: Callable[[Crew], T], /) -> Callable[[], T]:
        """Queues a task, and returns a function that waits for its result."""


@frozen
class Venue:
    """Somewhere that has workers."""

    submit: Submit
    size: int
    """How many tasks it runs at once."""

    def load(self, plan: Plan) -> None:
        """Raises a Failure for the first bot that cannot be loaded."""
        bots = [bot for bot in range(plan.group_size) if not plan.field.is_remote(bot)]
        for wait in [self.submit(partial(Crew.load, bot=bot, game=plan.game)) for bot in bots]:
            wait()

    def play(self, plan: Plan, numbers: range) -> Iterator[Played]:
        waiting: deque[Callable[[], tuple[list[Played], float]]] = deque()
        size, batch, ahead = self.size, 1, 2
        while numbers or waiting:
            while numbers and len(waiting) < ahead * size:
                # Batches shrink towards the end, so that all the workers finish together.
                count = max(1, min(batch, len(numbers) // (2 * size)))
                waiting.append(self.submit(partial(_play_batch, plan, numbers[:count])))
                numbers = numbers[count:]
            games, seconds = waiting.popleft()()
            batch = min(2 * batch, max(1, round(len(games) * _SECONDS_PER_BATCH / seconds)))
            ahead = min(ahead + 1, _BATCHES_AHEAD)
            yield from games


def _play_batch(plan: Plan, numbers: range, crew: Crew) -> tuple[list[Played], float]:
    start = time.perf_counter()
    return [crew.play(plan.fixture(number)) for number in numbers], time.perf_counter() - start


@contextmanager
def this_machine(field: Field, workers: int) -> Iterator[Venue]:
    with ThreadPoolExecutor(workers) as threads, closing(Crew(field)) as crew:

        def submit(task: Callable[[Crew], T]) -> Callable[[], T]:
            return threads.submit(task, crew).result

        yield Venue(submit, workers)


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
