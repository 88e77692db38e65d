"""Every table's log of moves.

Writing a move beside its table's other moves would dirty a page of the database for each move. So
all the moves of one commit, from all tables, are appended as one row: a *batch*. Later a table is
*compacted*: its entries in the batches are copied into one *segment* of its own log, and a mark in
the next batch says so. Until then a copy of those entries is kept in memory, so the batches are
read only when the server starts.

Tables are compacted a few at a time, oldest first, and the batches that none of them needs any more
are deleted a few at a time. So no commit is much slower than another.

In the stored format, the batches are the table `journal`, and the segments are `chapters`.
"""

import zlib
from collections.abc import Iterable, Iterator
from itertools import islice, starmap
from typing import Final

import orjson
from attrs import define

from parlour_engine.store.database import Database, damaged
from parlour_protocol.records import Cause, Entry

# Bounds the memory for the copy, and the time to read it at the start.
_MOST_UNCOMPACTED = 50_000
# Bounds the time to write or read one segment.
_LONGEST_TAIL = 4000
_BATCHES_DELETED_AT_ONCE = 64

_StoredEntry = tuple[Cause, int | None, str | None]
_COMPACTED: Final = None


@define
class _Tail:
    """The entries of one table that are not in a segment yet."""

    first_batch: int
    entries: list[_StoredEntry]


class MoveLogs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batch: list[tuple[str, _StoredEntry | None]] = []
        """What the next commit will write."""
        self._tails: dict[str, _Tail] = {}
        """By table, oldest first."""
        self._uncompacted = 0
        self._long_tails: set[str] = set()
        first = database.value("SELECT min(rowid) FROM journal") or 1
        self._next_batch = self._first_batch = first
        try:
            for number, batch in database.rows("SELECT rowid, entries FROM journal ORDER BY rowid"):
                for table, entry in orjson.loads(batch):
                    self._update_tail(table, entry, number)
                self._next_batch = number + 1
        except (ValueError, TypeError) as error:
            database.close()
            raise damaged(database.name, error) from None

    @property
    def dirty(self) -> bool:
        return bool(self._batch)

    @property
    def needs_compacting(self) -> bool:
        return self._uncompacted >= _MOST_UNCOMPACTED or bool(self._long_tails)

    def uncompacted(self) -> list[str]:
        """The tables that have entries which are in no segment, oldest first."""
        return list(self._tails)

    def next_to_compact(self, most: int) -> list[str]:
        return list(islice(self._long_tails or self._tails, most))

    def is_compacted(self, table: str) -> bool:
        return table not in self._tails

    def append(self, table: str, entry: Entry) -> None:
        self._database.require_space()
        self._add(table, (entry.cause, entry.seat, entry.action))
        self._database.undo.record(self._undo_append)

    def read(self, table: str) -> Iterator[Entry]:
        """The log as it is now. Segments are loaded one by one, as the iterator reaches them."""
        query = "SELECT rowid FROM chapters WHERE id = ? ORDER BY rowid"
        tail = self._tails.get(table)
        return self._entries(self._database.column(query, table), tail.entries[:] if tail else [])

    def _entries(self, segments: list[int], tail: list[_StoredEntry]) -> Iterator[Entry]:
        for segment in segments:
            stored = self._database.value("SELECT entries FROM chapters WHERE rowid = ?", segment)
            yield from starmap(Entry, orjson.loads(zlib.decompress(stored)))
        yield from starmap(Entry, tail)

    def compact(self, tables: Iterable[str], now: float) -> None:
        """Makes a segment of each table's tail, if it has one, and marks its game as changed."""
        for table in tables:
            if tail := self._tails.get(table):
                segment = zlib.compress(orjson.dumps(tail.entries), 1)
                self._database.write("INSERT INTO chapters VALUES (?, ?)", table, segment)
                self._database.write("UPDATE unfinished SET changed = ? WHERE id = ?", now, table)
                self._add(table, _COMPACTED)
                self._database.undo.record(self._undo_compaction, tail)

    def delete(self, table: str, now: float) -> None:
        # The mark that compacting leaves keeps the table's last moves from being read at a restart.
        self.compact([table], now)
        self._database.write("DELETE FROM chapters WHERE id = ?", table)

    def write_batch(self) -> None:
        """The first step of a commit."""
        if not self._batch:
            return
        write = self._database.write_unchecked
        batch = orjson.dumps(self._batch).decode()
        write("INSERT INTO journal (rowid, entries) VALUES (?, ?)", self._next_batch, batch)
        self._batch.clear()
        self._next_batch += 1
        oldest = next(iter(self._tails.values()), None)
        first_needed = oldest.first_batch if oldest else self._next_batch
        if self._first_batch < first_needed:
            self._first_batch = min(first_needed, self._first_batch + _BATCHES_DELETED_AT_ONCE)
            write("DELETE FROM journal WHERE rowid < ?", self._first_batch)

    def _add(self, table: str, entry: _StoredEntry | None) -> None:
        self._update_tail(table, entry, self._next_batch)
        self._batch.append((table, entry))

    def _update_tail(self, table: str, entry: _StoredEntry | None, batch: int) -> None:
        tail = self._tails.get(table)
        if entry is not _COMPACTED:
            if tail is None:
                tail = self._tails[table] = _Tail(batch, [])
            tail.entries.append(entry)
            self._uncompacted += 1
            if len(tail.entries) >= _LONGEST_TAIL:
                self._long_tails.add(table)
        elif tail:
            self._long_tails.discard(table)
            self._uncompacted -= len(tail.entries)
            del self._tails[table]

    def _undo_append(self) -> None:
        table, _ = self._batch.pop()
        entries = self._tails[table].entries
        entries.pop()
        self._long_tails.discard(table)
        self._uncompacted -= 1
        if not entries:
            del self._tails[table]

    def _undo_compaction(self, tail: _Tail) -> None:
        table, _ = self._batch.pop()
        tails = [(table, tail), *self._tails.items()]
        self._tails = dict(sorted(tails, key=lambda item: item[1].first_batch))
        self._uncompacted += len(tail.entries)
