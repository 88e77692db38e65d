"""The operator's mutes and bans. Each is of a player, by id, or of an address."""

from math import inf

from parlour_engine.store.database import Database
from parlour_protocol.admin import Sanction, SanctionKind

Subject = int | str
"""A player's id, or an address."""


class Sanctions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def impose(self, kind: SanctionKind, subject: Subject, until: float) -> None:
        self._database.write(
            "INSERT INTO sanctions VALUES (?, ?, ?, ?)"
            " ON CONFLICT (player, address, kind) DO UPDATE SET until = excluded.until",
            *(*_columns(subject), kind, until),
        )

    def lift(self, kind: SanctionKind, subject: Subject) -> None:
        statement = "DELETE FROM sanctions WHERE player = ? AND address = ? AND kind = ?"
        self._database.write(statement, *_columns(subject), kind)

    def end_of(self, kind: SanctionKind, subject: Subject, now: float) -> float | None:
        """When the sanction ends, which may be never. None if there is none."""
        until: float | None = self._database.value(
            "SELECT until FROM sanctions"
            " WHERE player = ? AND address = ? AND kind = ? AND until > ?",
            *(*_columns(subject), kind, now),
        )
        return until

    def in_force(self, now: float) -> list[Sanction]:
        rows = self._database.rows(
            "SELECT kind, coalesce(name, address) AS subject, until"
            " FROM sanctions LEFT JOIN players ON id = player WHERE until > ?"
            " ORDER BY subject, kind",
            now,
        )
        return [Sanction(kind, who, None if until == inf else until) for kind, who, until in rows]

    def forget(self, player: int) -> None:
        self._database.write("DELETE FROM sanctions WHERE player = ?", player)


def _columns(subject: Subject) -> tuple[int, str]:
    return (subject, "") if isinstance(subject, int) else (0, subject)
