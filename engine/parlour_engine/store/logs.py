"""Every table's log.

Writing a move beside its table's other moves would dirty a page of the database for each move. So
a commit's moves, of all tables, go into one row at the end of the journal. Later a table is filed:
its share becomes a chapter of its own log, and a mark in the journal says so. Until then a copy is
kept in memory, so the journal is read only at the start.

Tables are filed a few at a time, oldest first, and the rows that none of them needs any more are
deleted a few at a time. So no commit is much slower than another.
"""

import zlib
from collections.abc import Iterable
from itertools import islice
from typing import Final

import orjson
from attrs import define

from parlour_engine.store.database import Database
from parlour_engine.store.files import damaged
from parlour_protocol.records import Cause, Entry

# Bounds the memory for the copy, and the time to read it at the start.
_MOST_UNFILED = 50_000
_ROWS_DELETED_AT_ONCE = 64

_Step = tuple[Cause, int | None, str | None]
_FILED: Final = None


@define
class _Share:
    """A table's part of the journal."""

    first_row: int
    steps: list[_Step]


class Logs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._uncommitted: list[tuple[str, _Step | None]] = []
        self._unfiled: dict[str, _Share] = {}
        """Oldest first."""
        self._length = 0
        self._next_row = self._first_row = database.value("SELECT min(rowid) FROM journal") or 1
        try:
            for row, entries in database.rows("SELECT rowid, entries FROM journal ORDER BY rowid"):
                for table, step in orjson.loads(entries):
                    self._take_in(table, step, row)
                self._next_row = row + 1
        except (ValueError, TypeError) as error:
            database.close()
            raise damaged(database.path, error) from None

    @property
    def dirty(self) -> bool:
        return bool(self._uncommitted)

    @property
    def needs_filing(self) -> bool:
        return self._length >= _MOST_UNFILED

    def unfiled(self, most: int | None = None) -> list[str]:
        """The tables with a share of the journal, oldest first."""
        return list(islice(self._unfiled, most))

    def has_unfiled(self, table: str) -> bool:
        return table in self._unfiled

    def append(self, table: str, entry: Entry) -> None:
        step = entry.cause, entry.seat, entry.action
        self._uncommitted.append((table, step))
        self._take_in(table, step, self._next_row)

    def read(self, table: str) -> list[Entry]:
        query = "SELECT entries FROM chapters WHERE id = ? ORDER BY rowid"
        chapters = [orjson.loads(zlib.decompress(c)) for c in self._database.column(query, table)]
        if share := self._unfiled.get(table):
            chapters.append(share.steps)
        return [Entry(*step) for chapter in chapters for step in chapter]

    def file(self, tables: Iterable[str], now: float) -> None:
        """Makes a chapter of each table's share, if it has one, and marks its game as changed."""
        for table in filter(self.has_unfiled, tables):
            chapter = zlib.compress(orjson.dumps(self._unfiled[table].steps), 1)
            self._database.write("INSERT INTO chapters VALUES (?, ?)", table, chapter)
            self._database.write("UPDATE unfinished SET changed = ? WHERE id = ?", now, table)
            self._uncommitted.append((table, _FILED))
            self._take_in(table, _FILED, self._next_row)

    def write_journal(self) -> None:
        if not self._uncommitted:
            return
        statement = "INSERT INTO journal (rowid, entries) VALUES (?, ?)"
        self._database.write(statement, self._next_row, orjson.dumps(self._uncommitted).decode())
        self._uncommitted.clear()
        self._next_row += 1
        oldest = next(iter(self._unfiled.values()), None)
        first_needed = oldest.first_row if oldest else self._next_row
        if self._first_row < first_needed:
            self._first_row = min(first_needed, self._first_row + _ROWS_DELETED_AT_ONCE)
            self._database.write("DELETE FROM journal WHERE rowid < ?", self._first_row)

    def _take_in(self, table: str, step: _Step | None, row: int) -> None:
        """Keeps the copy in step with the journal."""
        share = self._unfiled.get(table)
        if step is not _FILED:
            if share is None:
                share = self._unfiled[table] = _Share(row, [])
            share.steps.append(step)
            self._length += 1
        elif share:
            self._length -= len(share.steps)
            del self._unfiled[table]
