"""The index that finds players whose names look alike. `name_rules` defines a name's skeletons.

A player's skeletons are written with their name. Those of players from an older format, or from
older rules, are filled in a few at a time while the server runs, so that it starts at once.
"""

from parlour_engine import name_rules
from parlour_engine.store.database import Database
from parlour_protocol.names import is_reserved

_FILLED_AT_ONCE = 25
# Only names from before the index can share a skeleton, and a login must not read thousands.
_MOST_FOUND = 50


class Skeletons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def players_like(self, name: str) -> list[int]:
        query = "SELECT player FROM skeletons WHERE skeleton = ? LIMIT ?"
        found = (self._database.column(query, s, _MOST_FOUND) for s in name_rules.skeletons(name))
        return sorted(set[int]().union(*found))

    def save(self, player: int, name: str) -> None:
        """A guest needs none, since nobody can take a name that looks like a guest's."""
        self.delete(player)
        if not is_reserved(name):
            rows = [(skeleton, player) for skeleton in name_rules.skeletons(name)]
            self._database.write_each("INSERT INTO skeletons VALUES (?, ?)", rows)

    def delete(self, player: int) -> None:
        self._database.write("DELETE FROM skeletons WHERE player = ?", player)

    def filled_to(self) -> int | None:
        """The id of the last player who has been filled in, or None when all have."""
        query = "SELECT CASE rules WHEN ? THEN player ELSE 0 END FROM skeleton_progress"
        last: int | None = self._database.value(query, name_rules.VERSION)
        return last

    def fill_some(self) -> None:
        query = "SELECT id, name FROM players WHERE id > ? ORDER BY id LIMIT ?"
        players = self._database.rows(query, self.filled_to(), _FILLED_AT_ONCE)
        for id, name in players:
            self.save(id, name)
        last = players[-1][0] if len(players) == _FILLED_AT_ONCE else None
        statement = "UPDATE skeleton_progress SET rules = ?, player = ?"
        self._database.write(statement, name_rules.VERSION, last)
