"""Every table's log.

Writing a move beside its table's other moves would dirty a page of the database for each move. So
a commit's moves, of all tables, go into one row at the end of the journal. Now and then the journal
is filed: each table's share becomes a chapter of its own log. Until then a copy is kept in memory,
so the journal is read only at the start.
"""

import zlib
from collections import defaultdict

import orjson

from parlour_engine.store.database import Database
from parlour_engine.store.files import damaged
from parlour_protocol.records import Cause, Entry

# Bounds both the memory for the copy, and the pause while it is filed.
_LONGEST_JOURNAL = 50_000

_Step = tuple[Cause, int | None, str | None]


class Logs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._uncommitted: list[tuple[str, _Step]] = []
        self._unfiled = defaultdict[str, list[_Step]](list)
        self._length = 0
        try:
            for entries in database.column("SELECT entries FROM journal ORDER BY rowid"):
                for table, step in orjson.loads(entries):
                    self._unfiled[table].append(step)
                    self._length += 1
        except ValueError as error:
            database.close()
            raise damaged(database.path, error) from None

    @property
    def dirty(self) -> bool:
        return bool(self._uncommitted)

    @property
    def needs_filing(self) -> bool:
        return self._length >= _LONGEST_JOURNAL

    def has_unfiled(self, table: str) -> bool:
        return table in self._unfiled

    def append(self, table: str, entry: Entry) -> None:
        step = entry.cause, entry.seat, entry.action
        self._uncommitted.append((table, step))
        self._unfiled[table].append(step)
        self._length += 1

    def read(self, table: str) -> list[Entry]:
        query = "SELECT entries FROM chapters WHERE id = ? ORDER BY rowid"
        chapters = [orjson.loads(zlib.decompress(c)) for c in self._database.column(query, table)]
        chapters.append(self._unfiled.get(table, ()))
        return [Entry(*step) for chapter in chapters for step in chapter]

    def write_journal(self) -> None:
        if self._uncommitted:
            entries = orjson.dumps(self._uncommitted).decode()
            self._database.write("INSERT INTO journal VALUES (?)", entries)
            self._uncommitted.clear()

    def file(self, now: float) -> None:
        """Empties the journal, and marks its games as changed."""
        if not self._unfiled:
            return
        self._database.write_each(
            "INSERT INTO chapters VALUES (?, ?)",
            ((id, zlib.compress(orjson.dumps(steps), 1)) for id, steps in self._unfiled.items()),
        )
        self._database.write_each(
            "UPDATE unfinished SET changed = ? WHERE id = ?", ((now, id) for id in self._unfiled)
        )
        self._database.write("DELETE FROM journal")
        self._uncommitted.clear()
        self._unfiled.clear()
        self._length = 0
