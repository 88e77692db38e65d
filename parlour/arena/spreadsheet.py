"""Writes the standings as a CSV file that a spreadsheet opens properly."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from parlour.arena.standings import Standings

Row: TypeAlias = Mapping[str, str | float]

COLUMNS = (
    "rank", "name", "games", "wins", "wins_low", "wins_high", "score", "score_low", "score_high",
    "forfeits", "clearly_behind", "problem",
)  # fmt: skip
# Where a spreadsheet would see the start of a formula. In many countries a cell ends at a `;`.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@\uff0b\uff0d\uff1d\uff20])""")


def standings_rows(standings: Standings) -> Iterator[Row]:
    """A row for each bot, best first."""
    for bot, rank in standings.ranks().items():
        tally, estimates = standings.tallies[bot], standings.estimates(bot)
        faults = [each for _, each in standings.first_forfeits.values() if each.bot == bot]
        figures = (
            round(figure, 4)
            for interval in (estimates.wins, estimates.score)
            for figure in (interval.mean, interval.low, interval.high)
        )
        values: tuple[str | float, ...] = (
            rank, standings.plan.worker_config.label(bot), tally.games, *figures,
            tally.forfeits.total(), len(standings.clearly_ahead_of(bot)),
            faults[0].message if faults else "",
        )  # fmt: skip
        yield dict(zip(COLUMNS, values, strict=True))


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    # Excel reads a file as UTF-8 only if it begins with a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        for row in rows:
            writer.writerow({column: _as_text(value) for column, value in row.items()})


def _as_text(value: str | float) -> str | float:
    """An apostrophe stops a spreadsheet from running text as a formula."""
    return _FORMULA.sub("'", value) if isinstance(value, str) else value
