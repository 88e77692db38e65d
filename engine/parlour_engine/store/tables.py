"""The details of every table, and the queries that find tables."""

from collections.abc import Callable, Iterator, Sequence

import attrs
import orjson

from parlour_engine.running_game import GameConfig
from parlour_engine.store.database import Database
from parlour_engine.table_details import TableDetails
from parlour_protocol.codec import dumps
from parlour_protocol.replies import State
from parlour_protocol.validation import structure

_UNFINISHED_OF_PLAYER = "members JOIN unfinished USING (number) WHERE player = ? AND finished = 0"
_IS_MEMBER = (
    "EXISTS (SELECT 1 FROM members"
    " WHERE player = :player AND finished = 0 AND members.number = unfinished.number)"
)
_EXPIRED = (
    "SELECT id FROM unfinished"
    " WHERE CASE state WHEN 'waiting' THEN changed <= ? "
    "ELSE changed <= ? AND people != 1 AND rated = 0 END"
)
_STALLED = "SELECT id FROM unfinished WHERE state = 'playing' AND rated = 1 AND changed <= ?"
# A search may match nothing among a million tables, so it is made a millisecond or two at a time.
_TABLES_SEARCHED_AT_ONCE = 1000


@attrs.frozen
class TableQuery:
    """A player's tables and, unless `own`, the unfinished public ones."""

    player: int | None
    own: bool
    game: str | None
    state: State | None
    """By default, every table that is not finished."""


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

    def config_with_setup(self, details: TableDetails) -> GameConfig:
        """A setup can be far larger than all of a table's details, so it is stored apart."""
        stored = details.setup_bytes and self._database.value(
            "SELECT setup FROM setups WHERE id = ?", details.id
        )
        return (
            attrs.evolve(details.config, setup=orjson.loads(stored)) if stored else details.config
        )

    def save_setup(self, id: str, setup: bytes) -> None:
        self._database.write("INSERT INTO setups VALUES (?, ?)", id, setup)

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
            write("INSERT INTO finished VALUES (?, ?) ON CONFLICT DO NOTHING", number, now)
        else:
            # A table's wait is counted from its creation, and a game's from its start or last move.
            write(
                "INSERT INTO unfinished VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (number)"
                " DO UPDATE SET state = excluded.state, people = excluded.people,"
                " rated = excluded.rated, changed = CASE unfinished.state"
                " WHEN excluded.state THEN unfinished.changed ELSE excluded.changed END",
                *(number, details.id, state, details.private, details.creator),
                *(details.clock, len(details.people), now, int(details.rated)),
            )
        seats = [*filter(None, details.seats), *dict(details.absent).values()]
        seated = {seat.player for seat in seats}
        by_choice = {details.creator, *(seat.player for seat in seats if not seat.invited)}
        members = seated | by_choice | {seat.player for _, seat in details.resigners}
        write("DELETE FROM members WHERE number = ?", number)
        self._database.write_each(
            "INSERT INTO members VALUES (?, ?, ?, ?, ?)",
            ((p, state == "finished", number, p in seated, p in by_choice) for p in members),
        )

    def seated_at(self, player: int) -> Iterator[str]:
        """The unfinished tables at which the player has a seat, oldest first, read as needed."""
        query = (
            f"SELECT number, id FROM {_UNFINISHED_OF_PLAYER} AND seated = 1 AND number > ?"
            f" ORDER BY number LIMIT {_TABLES_SEARCHED_AT_ONCE}"
        )
        after = 0
        while rows := self._database.rows(query, player, after):
            after = rows[-1][0]
            yield from (id for _, id in rows)

    def first_seats(self, player: int, most: int) -> list[str]:
        query = f"SELECT id FROM {_UNFINISHED_OF_PLAYER} AND seated = 1 ORDER BY number LIMIT ?"
        return self._database.column(query, player, most)

    def has_a_seat(self, player: int) -> bool:
        return bool(self.first_seats(player, 1))

    def of_member(self, player: int) -> Iterator[str]:
        """Every table that names the player, read as needed. The unfinished ones come first."""
        query = (
            "SELECT number, id FROM members JOIN tables USING (number)"
            " WHERE player = ? AND finished = ? AND number > ? ORDER BY number LIMIT 1"
        )
        for finished in 0, 1:
            number = 0
            while rows := self._database.rows(query, player, finished, number):
                [(number, id)] = rows
                yield id

    def count_chosen(self, player: int) -> int:
        """How many unfinished tables the player created or joined."""
        query = "SELECT count(*) FROM members WHERE player = ? AND finished = 0 AND by_choice = 1"
        return int(self._database.value(query, player))

    def count_rated(self, player: int) -> int:
        """How many of those are rated."""
        query = f"SELECT count(*) FROM {_UNFINISHED_OF_PLAYER} AND by_choice = 1 AND rated = 1"
        return int(self._database.value(query, player))

    def count_seated_by(self, creator: int, player: int) -> int:
        """At how many of the creator's unfinished tables the player sits."""
        # The creator has only so many tables, while a bot on offer may sit at any number.
        query = (
            f"SELECT count(*) FROM {_UNFINISHED_OF_PLAYER} AND creator = player AND EXISTS"
            " (SELECT 1 FROM members AS other"
            " WHERE other.player = ? AND other.finished = 0 AND other.number = members.number"
            " AND other.seated = 1)"
        )
        return int(self._database.value(query, creator, player))

    def running_unattended(self) -> list[str]:
        """The games that go on with nobody there: those on a clock, or of the house alone."""
        query = "SELECT id FROM unfinished WHERE state = 'playing' AND (clock > 0 OR people = 0)"
        return self._database.column(query)

    def unfinished_except(
        self, games: Sequence[str], wanted: Callable[[str, int, str | None], bool]
    ) -> Iterator[TableDetails]:
        """Those of other games that are wanted, given their game, version and fingerprint."""
        query = (
            "SELECT game, booking FROM unfinished CROSS JOIN tables USING (number)"
            f" WHERE game NOT IN ({', '.join('?' * len(games))}) ORDER BY number"
        )
        for game, stored in self._database.rows(query, *games):
            fields = orjson.loads(stored)
            if wanted(game, fields["rules"], fields.get("fingerprint")):
                yield _decode(stored)

    def keep_from_expiring(self, id: str, now: float) -> None:
        query = "UPDATE unfinished SET changed = ? WHERE number = ?"
        self._database.write(query, now, self.number(id))

    def expired(self, waiting_since: float, idle_since: float) -> list[str]:
        return self._database.column(_EXPIRED, waiting_since, idle_since)

    def is_expired(self, id: str, waiting_since: float, idle_since: float) -> bool:
        return bool(self._database.rows(f"{_EXPIRED} AND id = ?", waiting_since, idle_since, id))

    def stalled(self, idle_since: float) -> list[str]:
        """The rated games in which nobody has moved. They do not expire, but are forfeited."""
        return self._database.column(_STALLED, idle_since)

    def is_stalled(self, id: str, idle_since: float) -> bool:
        return bool(self._database.rows(f"{_STALLED} AND id = ?", idle_since, id))

    def ended(self, id: str) -> float:
        """When a finished table ended, or 0 if it has just been deleted."""
        query = "SELECT ended FROM tables JOIN finished USING (number) WHERE id = ?"
        return float(self._database.value(query, id) or 0)

    def oldest_finished(self, ended_by: float) -> str | None:
        query = "SELECT id FROM finished CROSS JOIN tables USING (number) WHERE ended <= ?"
        id: str | None = self._database.value(f"{query} ORDER BY ended, number LIMIT 1", ended_by)
        return id

    def first_finished_of(self, player: int, ended_by: float) -> str | None:
        """The oldest of the player's finished tables, if it had ended by then."""
        id: str | None = self._database.value(
            "SELECT id FROM finished JOIN tables USING (number) WHERE ended <= ? AND number ="
            " (SELECT min(number) FROM members WHERE player = ? AND members.finished = 1)",
            *(ended_by, player),
        )
        return id

    def delete_finished(self, id: str) -> None:
        number = self.number(id)
        for rows in ("setups", "reviews"):
            self._database.write(f"DELETE FROM {rows} WHERE id = ?", id)
        for rows in ("finished", "members", "tables"):
            self._database.write(f"DELETE FROM {rows} WHERE number = ?", number)

    def search(
        self, query: TableQuery, before: int, most: int
    ) -> tuple[list[TableDetails], int | None]:
        """Looks through the next few tables below the number `before`, newest first.

        Returns at most `most` that match, and the `before` to go on from if there are others.
        """
        is_finished = query.state == "finished"
        if query.own or is_finished:
            source, scope = "members", f"player = :player AND finished = {is_finished:d}"
        else:
            source, scope = "unfinished", "TRUE"
        scope += " AND number < :before"
        values = attrs.asdict(query) | {"before": before, "most": most}
        last: int | None = self._database.value(
            f"SELECT number FROM {source} WHERE {scope}"
            f" ORDER BY number DESC LIMIT 1 OFFSET {_TABLES_SEARCHED_AT_ONCE - 1}",
            values,
        )
        if source == "unfinished":
            scope += f" AND (private = 0 OR {_IS_MEMBER})"
        elif not is_finished:
            source += " CROSS JOIN unfinished USING (number)"
        if not is_finished:
            scope += " AND state = coalesce(:state, state)"
        stored = self._database.column(
            f"SELECT booking FROM {source} CROSS JOIN tables USING (number) WHERE {scope}"
            " AND number >= :last AND game = coalesce(:game, game)"
            " ORDER BY number DESC LIMIT :most",
            values | {"last": last or 0},
        )
        return list(map(_decode, stored)), last
