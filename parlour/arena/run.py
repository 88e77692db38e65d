"""Runs an arena: reads the games that the journal already holds, and then plays the rest."""

import sys
from collections import Counter
from collections.abc import Generator
from contextlib import AbstractContextManager, closing
from functools import partial
from hashlib import sha256
from itertools import islice
from pathlib import Path

from parlour.arena.executor import Executor
from parlour.arena.journal import Journal
from parlour.arena.plan import Plan
from parlour.arena.progress import leader_so_far, progress
from parlour.arena.results import GameResult
from parlour.arena.standings import Standings
from parlour_protocol.codec import dumps, parse
from parlour_protocol.wording import counted


def run(
    standings: Standings,
    total: int,
    journal: Journal,
    executor: AbstractContextManager[Executor],
    records: Path | None,
) -> None:
    """Adds `total` games to the standings, or fewer if a sequential run can stop early."""
    plan = standings.plan
    written: Counter[int] = Counter()

    def games() -> Generator[GameResult, None, None]:
        yield from islice(journal.resume(plan), total)
        if journal.games == total:
            return
        with executor as workers:
            workers.load(plan)
            for result in workers.play(plan, range(journal.games, total)):
                if records:
                    (records / _record_name(plan, result)).write_text(f"{result.record}\n", "utf-8")
                    written[_identity(result)] += 1
                journal.add(plan, result)
                yield result

    news = partial(leader_so_far, standings)
    with progress(total, "games", news) as advance, closing(games()) as results:
        for done, result in enumerate(results, 1):
            standings.add(result)
            advance(done)
            if standings.can_stop_early():
                break
    if len(written) < written.total():
        print(
            f"The {written.total():,} records hold only {counted(len(written), 'different game')}. "
            "Bots that play alike repeat a game when they change seats.",
            file=sys.stderr,
        )


def _identity(result: GameResult) -> int:
    """The same for two games with the same deals and moves, whoever made them."""
    record = parse((result.record or "").encode())
    return hash(dumps([record["seed"], record["log"]]))


def _record_name(plan: Plan, result: GameResult) -> str:
    """The name includes a hash of the settings, so different runs can share a folder."""
    run = sha256(dumps(plan.defining_settings())).hexdigest()[:6]
    return f"{plan.game}-{run}-{result.id:0>5}.json"
