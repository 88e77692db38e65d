"""The ladder's entrants, and the running totals of their games.

The totals change in the commit that stores or voids a result. They outlive the ladder's results,
which are deleted when they are old. So a fit reads no results, and the ladder's size on disk does
not follow the number of its games.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parlour_engine.game_results import GameResult, Placing
from parlour_engine.ladder.head_to_head import Finisher, head_to_heads
from parlour_engine.ladder.matches import twin_ranks
from parlour_engine.ladder.pairing import Estimate
from parlour_engine.store.database import Database

_ONE = "ladder_entrants WHERE player = ? AND game = ? AND version = ?"


class Entrant(NamedTuple):
    id: int
    player: int
    version: str
    """Empty for a level of the house, and for a bot that names none."""
    games: int
    estimate: Estimate | None


class Entrants:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_game(self, game: str) -> list[Entrant]:
        """The one that was offered longest ago comes first."""
        rows = self._database.rows(
            "SELECT id, player, version, games, strength, variance FROM ladder_entrants"
            " WHERE game = ? ORDER BY offered, id",
            game,
        )
        return [
            Entrant(id, player, version, games, None if mean is None else Estimate(mean, variance))
            for id, player, version, games, mean, variance in rows
        ]

    def has(self, game: str, player: int, version: str) -> bool:
        return bool(self._database.rows(f"SELECT 1 FROM {_ONE}", player, game, version))

    def open(self, game: str, seats: int, lowest_wins: bool) -> None:
        self._database.write(
            "INSERT INTO ladder_games VALUES (?, ?, ?, 0, 0) ON CONFLICT (game)"
            " DO UPDATE SET seats = excluded.seats, lowest_wins = excluded.lowest_wins",
            *(game, seats, int(lowest_wins)),
        )

    def enter(self, game: str, player: int, version: str, now: float) -> None:
        """Adds an entrant, or notes that it has been offered again."""
        self._database.write(
            "INSERT INTO ladder_entrants (player, game, version, entered, offered, games)"
            " VALUES (?, ?, ?, ?, ?, 0)"
            " ON CONFLICT (player, game, version) DO UPDATE SET offered = excluded.offered",
            *(player, game, version, now, now),
        )

    def remove(self, game: str, entrant: int) -> None:
        """Its opponents lose their meetings with it. In a match of two, that is the whole game."""
        write = self._database.write
        if self._database.value("SELECT seats FROM ladder_games WHERE game = ?", game) == 2:
            self._database.write_each(
                "UPDATE ladder_entrants SET games = games - ? WHERE id = ?",
                ((meetings, opponent) for _, opponent, meetings, *_ in self.totals_of(entrant)),
            )
        write(
            "DELETE FROM head_to_heads WHERE opponent = ?"
            " AND entrant IN (SELECT opponent FROM head_to_heads WHERE entrant = ?)",
            *(entrant, entrant),
        )
        write("DELETE FROM head_to_heads WHERE entrant = ?", entrant)
        write("DELETE FROM ladder_entrants WHERE id = ?", entrant)
        self._note_change(game)

    def forget(self, player: int) -> None:
        query = "SELECT game, id FROM ladder_entrants WHERE player = ?"
        for game, entrant in self._database.rows(query, player):
            self.remove(game, entrant)

    def count(self, match: Sequence[GameResult], times: int) -> None:
        """Adds a match, or with -1 takes it back. It is one result, or those of twin tables."""
        game, ended = match[0].game, max(result.ended for result in match)
        played_out = len(match) > 1 or match[0].played_out
        seats = [
            Finisher(entrant, placing.rank, played_out or placing.resigned)
            for placing in self._placings(match)
            if (entrant := self._entrant_at(ended, game, placing))
        ]
        totals = head_to_heads(seats)
        self._database.write_each(
            "INSERT INTO head_to_heads AS old VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (entrant, opponent) DO UPDATE SET"
            " meetings = old.meetings + excluded.meetings,"
            " results = old.results + excluded.results,"
            " nets = old.nets + excluded.nets, products = old.products + excluded.products",
            ((a, b, *(times * total for total in rest)) for a, b, *rest in totals),
        )
        self._database.write_each(
            "UPDATE ladder_entrants SET games = games + ? WHERE id = ?",
            ((times, entrant) for entrant in {each.entrant for each in totals}),
        )
        self._note_change(game)

    def _placings(self, match: Sequence[GameResult]) -> Sequence[Placing]:
        if len(match) == 1:
            return match[0].placings
        first, second = (result.placings[0] for result in match)
        query = "SELECT lowest_wins FROM ladder_games WHERE game = ?"
        ranks = twin_ranks(first, second, bool(self._database.value(query, match[0].game)))
        return first._replace(rank=ranks[0]), second._replace(rank=ranks[1])

    def _entrant_at(self, time: float, game: str, placing: Placing) -> int | None:
        """One that was removed, and has entered again since, does not have that game."""
        query = f"SELECT id FROM {_ONE} AND entered <= ?"
        id: int | None = self._database.value(
            query, placing.player, game, placing.version or "", time
        )
        return id

    def totals_of(self, entrant: int) -> list[Sequence[int]]:
        """Its HeadToHeads."""
        return self._database.rows("SELECT * FROM head_to_heads WHERE entrant = ?", entrant)

    def _note_change(self, game: str) -> None:
        self._database.write("UPDATE ladder_games SET changes = changes + 1 WHERE game = ?", game)

    def unfitted(self) -> dict[str, int]:
        """The games whose totals have changed since their last fit, each with its `changes`."""
        query = "SELECT game, changes FROM ladder_games WHERE changes != fitted"
        return dict(self._database.rows(query))

    def save_estimates(
        self, game: str, changes: int, estimates: Iterable[tuple[int, Estimate]]
    ) -> None:
        self._database.write("UPDATE ladder_games SET fitted = ? WHERE game = ?", changes, game)
        self._database.write_each(
            "UPDATE ladder_entrants SET strength = ?, variance = ? WHERE id = ?",
            ((*estimate, entrant) for entrant, estimate in estimates),
        )
