"""The one connection to SQLite. A round of requests is a transaction, and a request a savepoint.

When a statement meets a damaged page, SQLite lets its transaction neither write nor commit. So the
round's writes are remembered, and are made again in a new transaction. Only that statement fails.
"""

import shutil
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import structlog

from parlour_engine.store.database import Database, StoreError, low_disk
from parlour_engine.store.files import DATABASE_NAME, format_version, lock
from parlour_engine.store.migrations import APPLICATION_ID, MIGRATIONS

log = structlog.get_logger()


class SqliteDatabase(Database):
    def __init__(self, folder: Path, free_bytes: int) -> None:
        self.path = folder / DATABASE_NAME
        super().__init__(str(self.path))
        self.dirty = False
        self._written: list[tuple[str, Sequence[object]]] = []
        """Each statement of the open transaction, with its values."""
        self._in_savepoint = False
        self._folder = str(folder)
        self._free_bytes = free_bytes
        self._space_is_known = False
        self._was_low = False
        self._lock = lock(folder)
        try:
            self._connection = open_file(self.path)
        except BaseException:
            self._lock.close()
            raise

    def rows(self, query: str, *values: Any) -> list[Any]:
        named = len(values) == 1 and isinstance(values[0], dict)
        try:
            return self._connection.execute(query, values[0] if named else values).fetchall()
        except sqlite3.DatabaseError as error:
            self._survive_damage(error)
            raise

    def write_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self.require_space()
        if not self._in_savepoint:
            self.write_unchecked("SAVEPOINT request")
            self._in_savepoint = True
        try:
            for values in rows:
                self._execute(statement, values)
        except sqlite3.Error as error:
            if self._survive_damage(error):
                raise
            raise self._failure(error) from error

    def write_unchecked(self, statement: str, *values: object) -> None:
        try:
            if not self.dirty:
                self._execute("BEGIN", ())
                self.dirty = True
            self._execute(statement, values)
        except sqlite3.Error as error:
            raise self._failure(error) from error

    def _execute(self, statement: str, values: Sequence[object]) -> None:
        self._connection.execute(statement, values)
        self._written.append((statement, values))

    def _survive_damage(self, error: sqlite3.Error) -> bool:
        """If the error is a damaged page, restores the transaction and returns True."""
        if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
            return False
        try:
            self._connection.rollback()
            for statement, values in self._written:
                self._connection.execute(statement, values)
        except sqlite3.Error as another:
            raise self._failure(another) from another
        return True

    def keep_changes(self) -> None:
        self.undo.clear()
        if self._in_savepoint:
            self._in_savepoint = False
            self.write_unchecked("RELEASE request")

    def undo_changes(self) -> None:
        self.undo.roll_back()
        self._space_is_known = False
        if self._in_savepoint:
            self.write_unchecked("ROLLBACK TO request")
            self.keep_changes()

    def commit(self) -> None:
        if self.dirty:
            self.write_unchecked("COMMIT")
            self._written.clear()
        self.dirty = self._space_is_known = False

    def has_space(self) -> bool:
        if self._space_is_known:
            return True
        free = shutil.disk_usage(self._folder).free
        is_low = free < self._free_bytes
        if is_low != self._was_low:
            news = "disk low: changes are refused" if is_low else "disk has room again"
            log.warning(news, free=free, free_disk_bytes=self._free_bytes)
        self._was_low = is_low
        return not is_low

    def require_space(self) -> None:
        """The disk is not asked again until that is committed."""
        if not self._space_is_known:
            if not self.has_space():
                raise low_disk()
            self._space_is_known = True

    def close(self) -> None:
        self._connection.close()
        self._lock.close()

    def _failure(self, error: sqlite3.Error) -> StoreError:
        return StoreError(f"cannot write to {self.path}: {error}. Nothing acknowledged is lost.")


def open_file(path: Path) -> sqlite3.Connection:
    """Makes the database, or brings it up to date."""
    version = format_version(path)
    try:
        if not path.exists():
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"cannot open {path}: {error}.") from None
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # macOS leaves a plain fsync in the drive's cache. Other systems ignore this.
        connection.execute("PRAGMA fullfsync = ON")
        if version < len(MIGRATIONS):
            connection.executescript(
                f"BEGIN; {';'.join(MIGRATIONS[version:])}; PRAGMA user_version = {len(MIGRATIONS)};"
                f" PRAGMA application_id = {APPLICATION_ID}; COMMIT"
            )
    except sqlite3.Error as error:
        connection.close()
        raise StoreError(f"cannot bring {path} up to date: {error}. It is as it was.") from None
    return connection
