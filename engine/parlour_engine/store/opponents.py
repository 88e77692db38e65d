"""Each player's record against each opponent: running totals of the results that are not void."""

from collections.abc import Iterator

from parlour_engine.game_results import GameResult
from parlour_engine.rating_model import HOUSE_PLAYERS
from parlour_engine.store.database import Database
from parlour_protocol.ratings import RecordAgainst

_MOST_LISTED = 50
_ROW = "player = ? AND game = ? AND opponent = ?"


class Opponents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, result: GameResult) -> None:
        self._database.write_each(
            "INSERT INTO opponents VALUES (?, ?, ?, 1, ?, ?) ON CONFLICT (player, game, opponent)"
            " DO UPDATE SET games = opponents.games + 1, won = opponents.won + excluded.won,"
            " lost = opponents.lost + excluded.lost",
            _meetings(result),
        )

    def take_back(self, result: GameResult) -> None:
        change = "UPDATE opponents SET games = games - 1, won = won - ?, lost = lost - ?"
        for *row, won, lost in _meetings(result):
            self._database.write(f"{change} WHERE {_ROW}", won, lost, *row)
            self._database.write(f"DELETE FROM opponents WHERE {_ROW} AND games = 0", *row)

    def most_met(self, player: int, game: str) -> list[RecordAgainst]:
        rows = self._database.rows(
            "SELECT name, won, games - won - lost, lost FROM"
            " (SELECT * FROM opponents WHERE player = ? AND game = ? ORDER BY games DESC LIMIT ?)"
            " AS met JOIN players ON id = opponent ORDER BY games DESC, name_key",
            *(player, game, _MOST_LISTED),
        )
        return [RecordAgainst(*row) for row in rows]

    def forget(self, player: int) -> None:
        self._database.write(
            "DELETE FROM opponents WHERE (player, game, opponent) IN"
            " (SELECT opponent, game, player FROM opponents WHERE player = ?)",
            player,
        )
        self._database.write("DELETE FROM opponents WHERE player = ?", player)


def _meetings(result: GameResult) -> Iterator[tuple[int, str, int, int, int]]:
    """Player, game, opponent, won and lost. A player's worst seat meets the opponent's best."""
    if result.fixed or result.ladder or result.had_stand_in:
        return
    best_first = sorted(result.placings, key=lambda placing: placing.rank)
    worst = {each.player: each.rank for each in best_first if each.player not in HOUSE_PLAYERS}
    best = {each.player: each.rank for each in reversed(best_first)}
    for player, own in worst.items():
        for opponent, theirs in best.items():
            if opponent != player:
                yield player, result.game, opponent, int(own < theirs), int(own > theirs)
