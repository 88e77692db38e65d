"""What the ladder keeps for each game: its latest fit, and its totals of the results so far."""

from collections.abc import Iterable
from typing import NamedTuple

from parlour_engine.store.database import Database
from parlour_protocol.ratings import PROVISIONAL_GAMES, Standing


class Fitted(NamedTuple):
    player: int
    version: str
    """Empty for a level of the house."""
    rating: float
    low: float
    high: float
    games: int


class Checkpoint(NamedTuple):
    """Saves reading every result again at a start. It is stale if `revision` has changed."""

    revision: int
    result: int
    """The number of the last result in `totals`."""
    totals: str


class Ladder:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save_fit(self, game: str, fit: Iterable[Fitted]) -> None:
        """Replaces the game's fit. Players who have been deleted are left out."""
        self._database.write("DELETE FROM ladder_ratings WHERE game = ?", game)
        self._database.write_each(
            "INSERT INTO ladder_ratings SELECT ?, id, ?, ?, ?, ?, ? FROM players WHERE id = ?",
            ((game, *figures, player) for player, *figures in fit),
        )

    def page(self, game: str, start: int, count: int) -> list[Standing]:
        rows = self._database.rows(
            "SELECT name, version, rating, low, high, games FROM (SELECT * FROM ladder_ratings"
            " WHERE game = ? ORDER BY rating DESC, player, version LIMIT ? OFFSET ?) AS page"
            " JOIN players ON id = player ORDER BY rating DESC, player, version",
            *(game, count, start),
        )
        return [
            Standing(
                *(place, name, round(rating), round(low), round(high), games),
                provisional=games < PROVISIONAL_GAMES,
                version=version or None,
            )
            for place, (name, version, rating, low, high, games) in enumerate(rows, start + 1)
        ]

    def checkpoint(self, game: str) -> Checkpoint | None:
        query = "SELECT revision, result, totals FROM ladder_checkpoints WHERE game = ?"
        return next((Checkpoint(*row) for row in self._database.rows(query, game)), None)

    def save_checkpoint(self, game: str, checkpoint: Checkpoint) -> None:
        self._database.write("DELETE FROM ladder_checkpoints WHERE game = ?", game)
        self._database.write(
            "INSERT INTO ladder_checkpoints VALUES (?, ?, ?, ?)", game, *checkpoint
        )

    def forget(self, player: int) -> None:
        self._database.write("DELETE FROM ladder_ratings WHERE player = ?", player)
