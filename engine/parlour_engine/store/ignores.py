"""Whom each player ignores. It goes by player, so a change of name makes no difference."""

from parlour_engine.store.database import Database


class Ignores:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player: int) -> dict[int, str]:
        """The ids and names of those whom the player ignores, in order of name."""
        query = (
            "SELECT id, name FROM ignores JOIN players ON id = ignored"
            " WHERE player = ? ORDER BY name_key"
        )
        return dict(self._database.rows(query, player))

    def add(self, player: int, ignored: int) -> None:
        statement = "INSERT INTO ignores VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._database.write(statement, player, ignored)

    def remove(self, player: int, ignored: int) -> None:
        statement = "DELETE FROM ignores WHERE player = ? AND ignored = ?"
        self._database.write(statement, player, ignored)

    def delete(self, player: int) -> None:
        """Forgets the player's list, and takes them off everybody else's."""
        self._database.write("DELETE FROM ignores WHERE player = ? OR ignored = ?", player, player)
