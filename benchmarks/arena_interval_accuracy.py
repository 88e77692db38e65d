"""How often the arena's 95% intervals contain the true value.

A bot that moves at random plays itself. Runs of each size are drawn, with replacement, from one
large pool of its groups, so the true values are known exactly: they are the pool's.

    python benchmarks/arena_interval_accuracy.py
"""

import math
import random
from collections.abc import Iterable
from contextlib import closing
from itertools import chain
from statistics import fmean

from parlour.arena.confidence_intervals import Confidence, Interval
from parlour.arena.plan import Plan, WorkerConfig
from parlour.arena.results import GameResult
from parlour.arena.standings import Standings
from parlour.arena.worker_pool import WorkerPool
from parlour.bot_runner.spec import BotSpec
from parlour.installed_games import installed_games

SIZES = (3, 10, 30, 100, 300)
RUNS = 1000
POOL = 1500
SEQUENTIAL_RUNS, SEQUENTIAL_GROUPS = 400, 3000
SOURCE = b"import random\ndef decide(prompt): return random.choice(prompt.legal)"
AT_RANDOM = BotSpec("python", "random.py", ["random.py"], "random", SOURCE)

rng = random.Random(1)
registry = installed_games()


def self_play(game: str, seats: int) -> tuple[Plan, list[list[GameResult]]]:
    worker_config = WorkerConfig([AT_RANDOM] * 2, ".", None)
    options = {"hands": 1} if seats > 1 else {}
    plan = Plan(game, registry[game].rules.version, options, seats, "coverage", worker_config)
    with closing(WorkerPool(worker_config)) as pool:
        groups = [
            [pool.play(plan.scheduled_game(2 * g + turn)) for turn in (0, 1)] for g in range(POOL)
        ]
    return plan, groups


def measure(plan: Plan, groups: list[list[GameResult]]) -> dict[str, Interval]:
    standings = Standings(plan, registry[plan.game], "wins", sequential=False)
    for result in chain(*groups):
        standings.add(result)
    estimates, lead = standings.estimates(0), standings.difference(0, 1)
    return {"wins": estimates.wins, "score": estimates.score, "difference in score": lead.score}


def show(title: str, shares: Iterable[float]) -> None:
    print(f"{title:<32}", *(f"{share:7.1%}" for share in shares), flush=True)


def report_on(game: str, seats: int) -> None:
    plan, pool = self_play(game, seats)
    runs = [[measure(plan, rng.choices(pool, k=size)) for _ in range(RUNS)] for size in SIZES]
    for name, truth in measure(plan, pool).items():
        held = ([run[name].low <= truth.mean <= run[name].high for run in each] for each in runs)
        show(f"{game}, {name}", map(fmean, held))


def worst_for_a_proportion(size: int) -> float:
    """The lowest exact coverage for won-or-lost groups, over true shares from 0.1% to 99.9%."""
    found = [Confidence().bounded([1] * k + [0] * (size - k), 0, 1) for k in range(size + 1)]
    return min(
        sum(
            math.comb(size, k) * share**k * (1 - share) ** (size - k)
            for k, each in enumerate(found)
            if each.low <= share <= each.high
        )
        for share in (step / 1000 for step in range(1, 1000))
    )


def stops_falsely() -> bool:
    """Whether a sequential run between equals ever declares one of them the better."""
    values = rng.choices((-1, 0, 0, 1), k=SEQUENTIAL_GROUPS)
    look = 1
    while look <= SEQUENTIAL_GROUPS:
        lead = Confidence(sequential=True).bounded(values[:look], -1, 1)
        if not lead.low <= 0 <= lead.high:
            return True
        look = math.ceil(look * 1.02)
    return False


def main() -> None:
    print(f"{'groups':<32}", *(f"{size:7}" for size in SIZES))
    report_on("cribbage", 2)
    report_on("hearts", 4)
    report_on("pairs", 1)
    show("a proportion, at its worst", map(worst_for_a_proportion, SIZES))
    share = fmean(stops_falsely() for _ in range(SEQUENTIAL_RUNS))
    print(
        f"Sequential runs between equals that stop within {SEQUENTIAL_GROUPS} groups: {share:.1%}"
    )


if __name__ == "__main__":
    main()
