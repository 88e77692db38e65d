"""Players: their names, credentials, settings and running totals."""

import sys
from collections import Counter

import orjson
from attrs import evolve, frozen

from parlour_engine.player_capabilities import Capabilities, capabilities_of
from parlour_engine.random_ids import token_hash
from parlour_engine.store.database import Database
from parlour_engine.store.ignores import Ignores
from parlour_engine.store.skeletons import Skeletons
from parlour_protocol.codec import dumps
from parlour_protocol.names import name_key
from parlour_protocol.settings import Settings
from parlour_protocol.validation import structure

_EXPIRED = "SELECT id FROM players WHERE password_hash IS NULL AND visited <= ?"


@frozen
class Player:
    id: int
    name: str
    house: bool
    key: str
    """The name as it is compared."""

    @property
    def capabilities(self) -> Capabilities:
        return capabilities_of(self.name, self.house)


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.skeletons = Skeletons(database)
        self.ignores = Ignores(database)

    def named(self, name: str) -> Player | None:
        return self._find("name_key = ?", name_key(name))

    def named_like(self, name: str) -> list[Player]:
        """The player who has this name, and then those whose names look like it."""
        alike = (self._find("id = ?", id) for id in self.skeletons.players_like(name))
        return [player for player in dict.fromkeys((self.named(name), *alike)) if player]

    def starting_with(self, start: str, after: str, most: int) -> list[Player]:
        """In order of `key`, which both strings are compared with. The house is left out."""
        rows = self._database.rows(
            "SELECT id, name, name_key FROM players WHERE visited IS NOT NULL"
            " AND name_key >= ? AND name_key != ? AND name_key < ? ORDER BY name_key LIMIT ?",
            *(max(start, after), after, start + chr(sys.maxunicode), most),
        )
        return [Player(id, name, house=False, key=key) for id, name, key in rows]

    def with_token(self, token: str) -> Player | None:
        return self._find("id = (SELECT player FROM tokens WHERE hash = ?)", token_hash(token))

    def _find(self, condition: str, value: object) -> Player | None:
        query = f"SELECT id, name, visited, name_key FROM players WHERE {condition}"
        for id, name, visited, key in self._database.rows(query, value):
            return Player(id, name, house=visited is None, key=key)
        return None

    def add(self, name: str, now: float) -> Player:
        statement = "INSERT INTO players (name, name_key, visited) VALUES (?, ?, ?)"
        self._database.write(statement, name, key := name_key(name), now)
        id = self._database.value("SELECT id FROM players WHERE name_key = ?", key)
        self.skeletons.save(id, name)
        return Player(id, name, house=False, key=key)

    def rename(self, player: Player, name: str) -> Player:
        statement = "UPDATE players SET name = ?, name_key = ? WHERE id = ?"
        self._database.write(statement, name, key := name_key(name), player.id)
        self.skeletons.save(player.id, name)
        return evolve(player, name=name, key=key)

    def last_visit(self, player: int) -> float:
        return float(self._database.value("SELECT visited FROM players WHERE id = ?", player))

    def note_visit(self, player: int, now: float) -> None:
        self._database.write("UPDATE players SET visited = ? WHERE id = ?", now, player)

    def password_hash(self, player: int) -> str | None:
        query = "SELECT password_hash FROM players WHERE id = ?"
        hashed: str | None = self._database.value(query, player)
        return hashed

    def set_password_hash(self, player: int, hashed: str) -> None:
        """Also revokes the player's tokens."""
        self._database.write("UPDATE players SET password_hash = ? WHERE id = ?", hashed, player)
        self._database.write("DELETE FROM tokens WHERE player = ?", player)

    def use_token(self, player: int, token: str, most: int) -> None:
        """Makes a token, new or old, the last used. Only the `most` last used are kept."""
        self._database.write("DELETE FROM tokens WHERE hash = ?", hashed := token_hash(token))
        self._database.write("INSERT INTO tokens VALUES (?, ?)", hashed, player)
        self._database.write(
            "DELETE FROM tokens WHERE player = ? AND rowid NOT IN"
            " (SELECT rowid FROM tokens WHERE player = ? ORDER BY rowid DESC LIMIT ?)",
            *(player, player, most),
        )

    def settings(self, player: int) -> Settings:
        stored = self._database.value("SELECT settings FROM players WHERE id = ?", player)
        return structure(orjson.loads(stored), Settings)

    def set_settings(self, player: int, settings: Settings) -> None:
        statement = "UPDATE players SET settings = ? WHERE id = ?"
        self._database.write(statement, dumps(settings).decode(), player)

    def totals(self, player: int) -> dict[str, Counter[str]]:
        """By game. A deleted player has none."""
        stored = self._database.value("SELECT totals FROM players WHERE id = ?", player) or "{}"
        return {game: Counter(totals) for game, totals in orjson.loads(stored).items()}

    def set_totals(self, player: int, totals: dict[str, Counter[str]]) -> None:
        statement = "UPDATE players SET totals = ? WHERE id = ?"
        self._database.write(statement, dumps(totals).decode(), player)

    def expired(self, last_visit: float) -> list[int]:
        """The players with no password who have not come since `last_visit`."""
        return self._database.column(_EXPIRED, last_visit)

    def is_expired(self, player: int, last_visit: float) -> bool:
        return bool(self._database.rows(f"{_EXPIRED} AND id = ?", last_visit, player))

    def delete(self, player: int) -> None:
        self._database.write("DELETE FROM players WHERE id = ?", player)
        self._database.write("DELETE FROM tokens WHERE player = ?", player)
        self._database.write("DELETE FROM members WHERE player = ?", player)
        self.skeletons.delete(player)
        self.ignores.delete(player)
