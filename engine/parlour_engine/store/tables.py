"""The details of every table, and the queries that find tables."""

import attrs
import orjson

from parlour_engine.store.database import Database
from parlour_engine.table_details import TableDetails
from parlour_protocol.codec import dumps
from parlour_protocol.replies import State
from parlour_protocol.validation import LARGEST_INTEGER, structure

_UNFINISHED_OF_PLAYER = "members JOIN unfinished USING (number) WHERE player = ? AND finished = 0"
_EXPIRED = (
    "SELECT id FROM unfinished"
    " WHERE CASE state WHEN 'waiting' THEN changed <= ? ELSE changed <= ? AND people != 1 END"
)


# In the stored format, the column `booking` holds the details, with `config` called `terms`.
def _decode(stored: str) -> TableDetails:
    fields = orjson.loads(stored)
    fields["config"] = fields.pop("terms")
    return structure(fields, TableDetails)


def _encode(details: TableDetails) -> str:
    fields = attrs.asdict(details, recurse=False)
    fields["terms"] = fields.pop("config")
    return dumps(fields).decode()


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database

    def number(self, id: str) -> int | None:
        """The table's place in the order of creation."""
        number: int | None = self._database.value("SELECT number FROM tables WHERE id = ?", id)
        return number

    def details(self, id: str) -> TableDetails | None:
        stored = self._database.value("SELECT booking FROM tables WHERE id = ?", id)
        return _decode(stored) if stored else None

    def save(self, details: TableDetails, now: float) -> None:
        write = self._database.write
        write(
            "INSERT INTO tables (id, game, booking) VALUES (?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET booking = excluded.booking",
            *(details.id, details.config.game, _encode(details)),
        )
        number, state = self.number(details.id), details.state
        if state == "finished":
            write("DELETE FROM unfinished WHERE number = ?", number)
            write("INSERT OR IGNORE INTO finished VALUES (?, ?)", number, now)
        else:
            # A table's wait is counted from its creation, and a game's from its start or last move.
            write(
                "INSERT INTO unfinished VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (number)"
                " DO UPDATE SET state = excluded.state, people = excluded.people,"
                " changed = CASE state WHEN excluded.state THEN changed ELSE excluded.changed END",
                *(number, details.id, state, details.private, details.creator),
                *(details.clock, len(details.people), now),
            )
        seats = [seat for seat in details.seats if seat]
        seated = {seat.player for seat in seats}
        by_choice = {details.creator, *(seat.player for seat in seats if not seat.invited)}
        members = seated | by_choice | {seat.player for _, seat in details.resigners}
        write("DELETE FROM members WHERE number = ?", number)
        self._database.write_each(
            "INSERT INTO members VALUES (?, ?, ?, ?, ?)",
            ((p, state == "finished", number, p in seated, p in by_choice) for p in members),
        )

    def seated_at(self, player: int) -> list[str]:
        """The unfinished tables at which the player has a seat, oldest first."""
        query = f"SELECT id FROM {_UNFINISHED_OF_PLAYER} AND seated ORDER BY number"
        return self._database.column(query, player)

    def count_chosen(self, player: int) -> int:
        """How many unfinished tables the player created or joined."""
        query = "SELECT count(*) FROM members WHERE player = ? AND finished = 0 AND by_choice"
        return int(self._database.value(query, player))

    def count_seated_by(self, creator: int, player: int) -> int:
        """At how many of the creator's unfinished tables the player sits."""
        query = f"SELECT count(*) FROM {_UNFINISHED_OF_PLAYER} AND seated AND creator = ?"
        return int(self._database.value(query, player, creator))

    def running_unattended(self) -> list[str]:
        """The games that go on with nobody there: those on a clock, or of the house alone."""
        query = "SELECT id FROM unfinished WHERE state = 'playing' AND (clock OR NOT people)"
        return self._database.column(query)

    def expired(self, waiting_since: float, idle_since: float) -> list[str]:
        return self._database.column(_EXPIRED, waiting_since, idle_since)

    def is_expired(self, id: str, waiting_since: float, idle_since: float) -> bool:
        return bool(self._database.rows(f"{_EXPIRED} AND id = ?", waiting_since, idle_since, id))

    def oldest_finished(self, ended_by: float) -> str | None:
        query = "SELECT id FROM finished CROSS JOIN tables USING (number) WHERE ended <= ?"
        id: str | None = self._database.value(f"{query} ORDER BY ended, number LIMIT 1", ended_by)
        return id

    def delete_finished(self, id: str) -> None:
        number = self.number(id)
        for rows in ("finished", "members", "tables"):
            self._database.write(f"DELETE FROM {rows} WHERE number = ?", number)

    def listing(
        self,
        asker: int | None,
        *,
        own: bool,
        game: str | None,
        state: State | None,
        before: int | None,
        most: int,
    ) -> list[TableDetails]:
        """Newest first: the asker's tables and, unless `own`, the unfinished public ones."""
        if state == "finished":
            source = "members CROSS JOIN tables USING (number) WHERE player = ?1 AND finished = 1"
        else:
            source = (
                "unfinished CROSS JOIN tables USING (number) WHERE state = coalesce(?2, state)"
                " AND (NOT (?3 OR private)"
                " OR number IN (SELECT number FROM members WHERE player = ?1 AND finished = 0))"
            )
        stored = self._database.column(
            f"SELECT booking FROM {source} AND game = coalesce(?4, game) AND number < ?5"
            " ORDER BY number DESC LIMIT ?6",
            *(asker, state, own, game, before or LARGEST_INTEGER, most),
        )
        return list(map(_decode, stored))
