"""Copies a data folder into an empty PostgreSQL database, and checks the copy row by row."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour_engine.store.database import StoreError
from parlour_engine.store.files import DATABASE_NAME, back_up, lock
from parlour_engine.store.postgres.lease import connected, take_lease
from parlour_engine.store.postgres.migrations import format_of, upgrade
from parlour_engine.store.postgres.url import Connection, DatabaseUrl
from parlour_engine.store.sqlite import open_file

# A server that starts meanwhile stands by for this long.
_LONGEST_IMPORT_SECONDS = 24 * 3600
_COLUMNS = """
    SELECT attname, attidentity != '' FROM pg_attribute
    WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
"""
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
_GO_ON_FROM = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"


def import_folder(folder: Path, url: DatabaseUrl) -> dict[str, int]:
    """Returns the number of rows in each table. Raises StoreError, having changed nothing.

    The folder is left in its own format: it is a copy that is brought up to date.
    """
    if not (folder / DATABASE_NAME).exists():
        raise StoreError(f"there is no {DATABASE_NAME} in {folder}: name the folder with --data.")
    with lock(folder), connected(url) as target, closing(target), TemporaryDirectory() as scratch:
        epoch = take_lease(target, _LONGEST_IMPORT_SECONDS)
        if epoch is None:
            raise StoreError(f"a server is using {url.name}. Import into an empty one.")
        if format_of(target, url.name) and _has_been_used(target):
            raise StoreError(f"{url.name} has players already. Import into an empty one.")
        back_up(folder, copy := Path(scratch, "copy.db"))
        with closing(open_file(copy)) as source, target.transaction():
            upgrade(target, url.name, epoch)
            return {name: _copy(name, source, target) for (name,) in source.execute(_TABLES)}


def _has_been_used(target: Connection) -> bool:
    query = "SELECT 1 FROM players WHERE visited IS NOT NULL UNION SELECT 1 FROM tables"
    return bool(target.execute(query).fetchall())


def _copy(table: str, source: sqlite3.Connection, target: Connection) -> int:
    columns = target.execute(_COLUMNS, [table]).fetchall()
    names = ", ".join(name for name, _ in columns)
    everything = f"SELECT {names} FROM {table}"
    target.execute(f"DELETE FROM {table}".encode())
    with target.cursor().copy(f"COPY {table} ({names}) FROM STDIN".encode()) as copy:
        for row in source.execute(everything):
            copy.write_row(row)
    for name, is_generated in columns:
        if is_generated:
            # SQLite also remembers the highest id of a player who has been deleted.
            ever = f"SELECT seq FROM sqlite_sequence WHERE name = '{table}'"
            used = source.execute(f"SELECT max({name}) FROM {table} UNION {ever}")
            target.execute(_GO_ON_FROM, [table, name, max(last or 1 for (last,) in used)])
    target.execute(f"ANALYZE {table}".encode())
    with target.cursor("copied", binary=True) as copied:
        count, digest = _summary(copied.execute(everything.encode()))
    if (count, digest) != _summary(source.execute(everything)):
        raise StoreError(f"the copy of the table {table} differs, so nothing was imported.")
    return count


def _summary(rows: Iterable[object]) -> tuple[int, int]:
    """How many there are, and a hash of them all that does not depend on their order."""
    count = digest = 0
    for row in rows:
        count += 1
        digest += int.from_bytes(sha256(repr(row).encode()).digest())
    return count, digest
