"""How many players of a leaderboard are in each *band* of ten points.

To find a place on a board, only the players of one band then have to be counted one by one.
"""

from math import floor

from parlour_engine.store.database import Database

_WIDTH = 10


def top_of_band(mu: float) -> int:
    """The lowest rating of the next band up."""
    return (floor(mu) // _WIDTH + 1) * _WIDTH


class RatingBands:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, generation: int, game: str, mu: float, players: int) -> None:
        """`players` is 1 for a rating that has come, and -1 for one that has gone."""
        self._database.write(
            "INSERT INTO rating_bands VALUES (?, ?, ?, ?) ON CONFLICT (generation, game, lowest)"
            " DO UPDATE SET players = rating_bands.players + excluded.players",
            *(generation, game, top_of_band(mu) - _WIDTH, players),
        )

    def players_above(self, generation: int, game: str, top: int) -> int:
        query = "SELECT sum(players) FROM rating_bands WHERE generation = ? AND game = ?"
        return self._database.value(f"{query} AND lowest >= ?", generation, game, top) or 0

    def find(self, generation: int, game: str, skipped: int) -> tuple[int, int] | None:
        """After skipping so many of the best: the top of the next one's band, and how many of
        that band are skipped. None if nobody is left."""
        query = "SELECT lowest, players FROM rating_bands WHERE generation = ? AND game = ?"
        for lowest, players in self._database.rows(
            f"{query} ORDER BY lowest DESC", generation, game
        ):
            if skipped < players:
                return lowest + _WIDTH, skipped
            skipped -= players
        return None

    def delete_before(self, generation: int) -> None:
        self._database.write("DELETE FROM rating_bands WHERE generation < ?", generation)
