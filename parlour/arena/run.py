"""A whole run: what the journal already holds, and then the rest."""

from collections.abc import Generator
from contextlib import AbstractContextManager, closing
from hashlib import sha256
from itertools import islice
from pathlib import Path

from parlour.arena.journal import Journal
from parlour.arena.plan import Plan
from parlour.arena.progress import progress
from parlour.arena.results import Played
from parlour.arena.standings import Standings
from parlour.arena.venue import Venue
from parlour_protocol.codec import dumps


def run(
    standings: Standings,
    total: int,
    journal: Journal,
    venue: AbstractContextManager[Venue],
    records: Path | None,
) -> None:
    """Adds `total` games to the standings, or fewer if they are settled sooner."""
    plan = standings.plan

    def games() -> Generator[Played, None, None]:
        yield from islice(journal.resume(plan), total)
        if journal.games == total:
            return
        with venue as workers:
            workers.load(plan)
            for played in workers.play(plan, range(journal.games, total)):
                if records:
                    (records / _record_name(plan, played)).write_text(f"{played.record}\n", "utf-8")
                journal.add(plan, played)
                yield played

    with progress(standings, total) as advance, closing(games()) as results:
        for done, played in enumerate(results, 1):
            standings.add(played)
            advance(done)
            if standings.is_settled():
                break


def _record_name(plan: Plan, played: Played) -> str:
    """Different runs can share a folder, and lose nothing."""
    run = sha256(dumps(plan.essentials())).hexdigest()[:6]
    return f"{plan.game}-{run}-{played.id:0>5}.json"
