"""Shows a run's progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)

from parlour.arena.standings import Standings

# Computing the leader's estimates is slow, so they are refreshed only this often.
_SECONDS_BETWEEN_ESTIMATES = 1
# When standard error is not a terminal, each update is a new line, so there are fewer.
_SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress(
    total: int, things: str, news: Callable[[], str] = str
) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the number done so far. `news` is shown beside it."""
    console = Console(stderr=True)
    on_terminal = sys.stderr.isatty()
    pause = _SECONDS_BETWEEN_ESTIMATES if on_terminal else _SECONDS_BETWEEN_LINES
    columns = BarColumn(20), MofNCompleteColumn(), TimeRemainingColumn()
    estimates = TextColumn("{task.description}", markup=False)
    bar = Progress(*columns, estimates, console=console, transient=True, refresh_per_second=4)
    task = bar.add_task("", total=total)
    due = time.monotonic() + pause

    def advance(done: int) -> None:
        nonlocal due
        if on_terminal:
            bar.update(task, completed=done)
        if time.monotonic() >= due:
            due = time.monotonic() + pause
            bar.update(task, description=(so_far := news()))
            if not on_terminal:
                print(
                    f"{done:,} of {total:,} {things}: {so_far}".removesuffix(": "), file=sys.stderr
                )

    if on_terminal:
        with bar:
            yield advance
    else:
        yield advance


def leader_so_far(standings: Standings) -> str:
    if not standings.groups:
        return ""
    leader = standings.ranking()[0]
    estimates, name = standings.estimates(leader), standings.plan.worker_config.label(leader)
    forfeits = sum(tally.forfeits.total() for tally in standings.tallies)
    warning = f", {forfeits:,} forfeited" if forfeits else ""
    return f"{name} wins {estimates.wins.mean:.1%}, scores {estimates.score.mean:.2f}{warning}"
