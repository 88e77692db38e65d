"""How a contest came out, and its standings as rows and as text."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from parlour.arena import report
from parlour.arena.results import GameResult
from parlour.arena.spreadsheet import Row, standings_rows
from parlour.arena.standings import Standings
from parlour.contest.journal import Dropped
from parlour_protocol.wording import counted


@frozen
class Outcome:
    standings: Standings
    results: Sequence[GameResult]
    dropped: Sequence[Dropped]

    @property
    def last_rank(self) -> int:
        """The rank that the dropped entrants share."""
        return len(self.standings.tallies) + 1

    def rows(self) -> Iterator[Row]:
        yield from standings_rows(self.standings)
        for each in self.dropped:
            counts = {"games": each.forfeits, "wins": 0, "forfeits": each.forfeits}
            yield {"rank": self.last_rank, "name": each.name, "problem": each.problem, **counts}

    def show(self) -> None:
        if self.results:
            report.show_table(self.standings)
            print(*report.verdict(self.standings), sep="\n")
        if self.dropped:
            print(f"\nLast, and dropped from the contest: {counted(len(self.dropped), 'entrant')}")
            print(*(f"  {each.name}: {each.problem}" for each in self.dropped), sep="\n")
