"""The latest fit of each game's ladder, as `leaderboard` shows it."""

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

    def games_counted(self, game: str) -> dict[tuple[int, str], int]:
        """By player and version."""
        query = "SELECT player, version, games FROM ladder_ratings WHERE game = ?"
        return {(row[0], row[1]): row[2] for row in self._database.rows(query, game)}

    def forget(self, player: int) -> None:
        self._database.write("DELETE FROM ladder_ratings WHERE player = ?", player)
