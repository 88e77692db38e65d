"""The result of every finished game. Results can be voided, but only the ladder's are deleted.

A result names its players by id alone. So it outlives its table, and says nothing of a player who
has been deleted.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from parlour_engine.game_results import GameResult, Placing, result_of
from parlour_engine.store.database import Database
from parlour_engine.store.entrants import Entrants
from parlour_engine.store.opponents import Opponents
from parlour_engine.store.tables import Tables

# This takes a millisecond or two.
_FILLED_AT_ONCE = 8


class Results:
    def __init__(
        self, database: Database, tables: Tables, opponents: Opponents, entrants: Entrants
    ) -> None:
        self._database = database
        self._tables = tables
        self._opponents = opponents
        self._entrants = entrants

    def add(self, result: GameResult) -> None:
        number = self.latest() + 1
        flags = result.fixed, result.rated, result.ladder, result.played_out, result.had_stand_in
        self._database.write(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
            *(number, result.table, result.game, result.rules, result.ended, *map(int, flags)),
        )
        self._database.write_each(
            "INSERT INTO placings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (number, seat, player, version, rank, _storable(score), int(won), int(resigned))
                for seat, (player, version, rank, score, won, resigned) in enumerate(
                    result.placings
                )
            ),
        )
        self._opponents.count(result)
        self._count_on_the_ladder(result, 1)

    def _count_on_the_ladder(self, result: GameResult, times: int) -> None:
        if result.ladder and len(result.placings) > 1:
            self._entrants.count([result], times)
        elif result.ladder:
            details = self._tables.details(result.table)
            if details and details.twin and (twin := self.of_table(details.twin)):
                self._entrants.count([result, twin], times)

    def delete_from_the_ladder(self, table: str) -> None:
        """If the table was the ladder's. The ladder's totals go on counting it."""
        query = "SELECT number FROM results WHERE table_id = ? AND ladder = 1"
        for number in self._database.column(query, table):
            self._database.write("DELETE FROM placings WHERE result = ?", number)
            self._database.write("DELETE FROM results WHERE number = ?", number)

    def latest(self) -> int:
        """The number of the last result, or 0."""
        return self._database.value("SELECT max(number) FROM results") or 0

    def has_table(self, id: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM results WHERE table_id = ?", id))

    def of_table(self, id: str) -> GameResult | None:
        """None if the table has no result, or a void one."""
        return next(iter(self._read("table_id = ?", id, most=1)), None)

    def rated_after(self, number: int, most: int) -> list[GameResult]:
        return self._read("rated = 1 AND number > ?", number, most=most)

    def _read(self, condition: str, *values: object, most: int) -> list[GameResult]:
        """The first that fit and are not void, in order."""
        rows = self._database.rows(
            "SELECT number, table_id, game, rules, ended, fixed, rated, ladder, played_out,"
            " had_stand_in, player, version, rank, score, won, resigned FROM"
            f" (SELECT * FROM results WHERE voided = 0 AND {condition} ORDER BY number LIMIT ?)"
            " AS chosen JOIN placings ON result = number ORDER BY number, seat",
            *values,
            most,
        )
        results = []
        for head, seats in groupby(rows, itemgetter(slice(10))):
            number, table, game, rules, ended, *flags = head
            fixed, rated, ladder, played_out, had_stand_in = map(bool, flags)
            placings = [
                Placing(player, version, rank, score, bool(won), bool(resigned))
                for *_, player, version, rank, score, won, resigned in seats
            ]
            facts = table, game, rules, ended, fixed, rated, ladder, played_out, had_stand_in
            results.append(GameResult(*facts, placings, number))
        return results

    def numbered(self, number: int) -> GameResult | None:
        """None if it is void."""
        return next(iter(self._read("number = ?", number, most=1)), None)

    def numbers_of(self, player: int) -> Iterator[int]:
        """Those of the player's results, read as needed."""
        query = "SELECT min(result) FROM placings WHERE player = ? AND result > ?"
        number = 0
        while number := self._database.value(query, player, number):
            yield number

    def mark_void(self, result: GameResult) -> None:
        """`Store.void` also has the ratings rebuilt."""
        self._database.write("UPDATE results SET voided = 1 WHERE number = ?", result.number)
        self._opponents.take_back(result)
        self._count_on_the_ladder(result, -1)

    def unfilled(self) -> int | None:
        """Finished tables up to this number may be from a format that had no results."""
        number: int | None = self._database.value("SELECT unfilled FROM result_progress")
        return number

    def fill_some(self, lowest_wins: Callable[[str], bool | None]) -> None:
        """Makes the results of a few of those tables, newest first."""
        rows = self._database.rows(
            "SELECT number, id, ended FROM finished JOIN tables USING (number)"
            " WHERE number <= ? ORDER BY number DESC LIMIT ?",
            *(self.unfilled(), _FILLED_AT_ONCE),
        )
        for _, id, ended in rows:
            details = None if self.has_table(id) else self._tables.details(id)
            if details and (result := result_of(details, lowest_wins(details.config.game), ended)):
                self.add(result)
        rest = rows[-1][0] - 1 if len(rows) == _FILLED_AT_ONCE else None
        self._database.write("UPDATE result_progress SET unfilled = ?", rest)


def _storable(score: int) -> int:
    """An added game's score may be any whole number. Its rank is exact, whatever its size."""
    return max(-(2**63), min(score, 2**63 - 1))
