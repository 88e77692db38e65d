"""People's ratings, which are what `rating_model` makes of the rated results, taken in order.

A *rebuild* works them out again, a few results at a time, as a new *generation* of rows. Meanwhile
the old generation is shown, and is still changed by each new result. When the rebuild has caught
up, its generation is shown instead, and the older rows are deleted a few at a time. All of its
progress is stored, so it goes on after a restart.
"""

from typing import NamedTuple

import orjson

from parlour_engine.game_results import GameResult
from parlour_engine.rating_model import HOUSE_PLAYERS, METHOD, NEWCOMER, Rating, rate
from parlour_engine.store.database import Database
from parlour_engine.store.rating_bands import RatingBands, top_of_band
from parlour_engine.store.results import Results
from parlour_protocol.ratings import PROVISIONAL_GAMES, PlayerRating, RatingChange, Standing

_GAMES_IN_A_COURSE = 20
# Each takes a millisecond or two.
_RATED_AT_ONCE = 8
_DELETED_AT_ONCE = 100

_BOARD = "ratings WHERE generation = ? AND game = ? AND listed = 1"


class _Stored(NamedTuple):
    rating: Rating
    course: list[int]
    """The rating before each of the last games."""
    listed: bool
    """False for a deleted player."""


class Ratings:
    def __init__(self, database: Database, results: Results) -> None:
        self._database = database
        self._results = results
        self._bands = RatingBands(database)
        self.may_need_rebuilding = True
        """While it is false, there is no need to call `rebuild_some`."""

    def of(self, player: int, game: str) -> PlayerRating | None:
        """None until the player has finished a rated game."""
        rating, course, _ = self._read(self._shown(), player, game)
        if not rating.games:
            return None
        return PlayerRating(*_figures(rating), course=[*course, round(rating.mu)])

    def page(self, game: str, start: int, count: int) -> list[Standing]:
        shown = self._shown()
        if (found := self._bands.find(shown, game, start)) is None:
            return []
        top, skipped = found
        # CROSS JOIN keeps SQLite from reading the whole board to find the rows of the page.
        rows = self._database.rows(
            "SELECT name, mu, sigma, games FROM"
            f" (SELECT player FROM {_BOARD} AND mu < ? ORDER BY mu DESC, player LIMIT ? OFFSET ?)"
            " AS page CROSS JOIN ratings CROSS JOIN players WHERE ratings.player = page.player"
            " AND generation = ? AND game = ? AND id = page.player ORDER BY mu DESC, id",
            *(shown, game, top, count, skipped, shown, game),
        )
        return [
            Standing(place, name, *_figures(Rating(*rating)))
            for place, (name, *rating) in enumerate(rows, start + 1)
        ]

    def standing(self, player: int, name: str, game: str) -> Standing | None:
        shown = self._shown()
        rating = self._read(shown, player, game).rating
        if not rating.games:
            return None
        count, top = f"SELECT count(*) FROM {_BOARD}", top_of_band(rating.mu)
        ahead = self._bands.players_above(shown, game, top)
        for condition, bound in ("mu > ? AND mu < ?", top), ("mu = ? AND player < ?", player):
            ahead += self._database.value(f"{count} AND {condition}", shown, game, rating.mu, bound)
        return Standing(ahead + 1, name, *_figures(rating))

    def apply(self, result: GameResult) -> list[RatingChange | None]:
        """Rates a result that has just been added. Returns the change for each seat."""
        changes = self._rate(self._shown(), result)
        return [changes.get(placing.player) for placing in result.placings]

    def unlist(self, player: int) -> None:
        """For a deleted player, whose number is still needed to rate the others' games."""
        query = "SELECT generation, game, mu FROM ratings WHERE player = ? AND listed = 1"
        for generation, game, mu in self._database.rows(query, player):
            self._bands.count(generation, game, mu, -1)
        self._database.write("UPDATE ratings SET listed = 0 WHERE player = ?", player)

    def start_rebuild(self) -> None:
        """One that is under way starts again."""
        statement = "UPDATE rating_progress SET method = ?, newest = newest + 1, result = 0"
        self._database.write(statement, METHOD)
        self.may_need_rebuilding = True

    def is_rebuilding(self) -> bool:
        query = "SELECT 1 FROM rating_progress WHERE shown != newest OR method != ?"
        return bool(self._database.rows(query, METHOD))

    def rebuild_some(self) -> None:
        # If this piece fails, it is not tried again in every round, but at the next sweep.
        self.may_need_rebuilding = False
        query = "SELECT method, shown, newest, result FROM rating_progress"
        [(method, shown, newest, last)] = self._database.rows(query)
        if method != METHOD:
            self.start_rebuild()
        elif shown != newest:
            self._catch_up(newest, last)
        elif not self._delete_some_before(shown):
            return
        self.may_need_rebuilding = True

    def _catch_up(self, generation: int, last: int) -> None:
        results = self._results.rated_after(last, _RATED_AT_ONCE)
        for result in results:
            self._rate(generation, result)
        if len(results) == _RATED_AT_ONCE:
            self._database.write("UPDATE rating_progress SET result = ?", results[-1].number)
        else:
            self._database.write("UPDATE rating_progress SET shown = newest")
            self._bands.delete_before(generation)

    def _delete_some_before(self, generation: int) -> bool:
        query = "SELECT player, generation, game FROM ratings WHERE generation < ? LIMIT ?"
        if rows := self._database.rows(query, generation, _DELETED_AT_ONCE):
            statement = "DELETE FROM ratings WHERE player = ? AND generation = ? AND game = ?"
            self._database.write_each(statement, rows)
        return bool(rows)

    def _shown(self) -> int:
        return int(self._database.value("SELECT shown FROM rating_progress"))

    def _read(self, generation: int, player: int, game: str) -> _Stored:
        for *rating, course, listed in self._database.rows(
            "SELECT mu, sigma, games, course, listed FROM ratings"
            " WHERE player = ? AND generation = ? AND game = ?",
            *(player, generation, game),
        ):
            return _Stored(Rating(*rating), orjson.loads(course), bool(listed))
        exists = self._database.rows("SELECT 1 FROM players WHERE id = ?", player)
        return _Stored(NEWCOMER, [], listed=bool(exists))

    def _rate(self, generation: int, result: GameResult) -> dict[int, RatingChange]:
        people = [each.player for each in result.placings if each.player not in HOUSE_PLAYERS]
        stored = {player: self._read(generation, player, result.game) for player in people}
        changes = {}
        for player, new in rate(result, {id: old.rating for id, old in stored.items()}).items():
            self._replace(generation, player, result.game, stored[player], new)
            before = round(stored[player].rating.mu)
            changes[player] = RatingChange(before, round(new.mu), new.games < PROVISIONAL_GAMES)
        return changes

    def _replace(self, generation: int, player: int, game: str, old: _Stored, new: Rating) -> None:
        course = [*old.course, round(old.rating.mu)][-_GAMES_IN_A_COURSE:]
        self._database.write(
            "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (player, generation, game) DO UPDATE SET mu = excluded.mu,"
            " sigma = excluded.sigma, games = excluded.games, course = excluded.course",
            *(player, generation, game, *new, orjson.dumps(course).decode(), int(old.listed)),
        )
        if old.listed:
            self._bands.count(generation, game, new.mu, 1)
            if old.rating.games:
                self._bands.count(generation, game, old.rating.mu, -1)


def _figures(rating: Rating) -> tuple[int, int, int, int, bool]:
    """The rating, its interval, its games, and whether it is provisional."""
    low, high = rating.interval
    return round(rating.mu), round(low), round(high), rating.games, rating.games < PROVISIONAL_GAMES
