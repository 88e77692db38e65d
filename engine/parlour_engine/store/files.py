"""The data folder as files: locking it, checking the database before use, and copying it."""

import fcntl
import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from parlour_engine.store.database import StoreError, damaged, too_new
from parlour_engine.store.migrations import APPLICATION_ID, MIGRATIONS

DATABASE_NAME = "parlour.db"
_LOCK_NAME = "lock"
_COMPANIONS = (_LOCK_NAME, *(f"{DATABASE_NAME}-{kind}" for kind in ("wal", "shm", "journal")))
# Bytes 18 and 19 of the header of an SQLite database that is in WAL mode.
_WAL_VERSIONS = b"\2\2"

# Reading every page of a larger file would hold up the start.
_LARGEST_CHECKED_WHOLE = 64 * 2**20
_READ_AT_THE_START = ("journal", "unfinished")


def lock(folder: Path) -> IO[bytes]:
    """Makes the folder if need be. The lock lasts until the file is closed, or the process ends."""
    try:
        # The seeds of running games are in here, so it is for its owner alone.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        holder = (folder / _LOCK_NAME).open("ab")
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StoreError(f"cannot use {folder} as the data folder: {cause}.") from None
    try:
        fcntl.flock(holder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        holder.close()
        message = f"another server is using {folder}: stop it, or choose a folder with --data."
        raise StoreError(message) from None
    return holder


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def format_version(path: Path) -> int:
    """0 for a database yet to be made. Raises StoreError, having written nothing, for a bad one."""
    if not path.exists():
        return 0
    try:
        with _read_only(path) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                return 0
            if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise StoreError(f"{path} is not a Parlour database. It was left untouched.")
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(MIGRATIONS):
                raise too_new(path, version, len(MIGRATIONS))
            whole = path.stat().st_size <= _LARGEST_CHECKED_WHOLE
            for scope in ("1",) if whole else _READ_AT_THE_START:
                _check(connection, scope)
            return version
    except sqlite3.OperationalError as error:
        raise StoreError(f"cannot open {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise damaged(path, error) from None


def _check(connection: sqlite3.Connection, scope: str) -> None:
    """`scope` is a table's name, or the number of faults at which to stop checking them all."""
    verdict = connection.execute(f"PRAGMA quick_check({scope})").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def back_up(folder: Path, target: Path) -> None:
    """Copies the database as of its last commit. `target` appears whole, or not at all."""
    source = folder / DATABASE_NAME
    try:
        if not format_version(source):
            message = f"there is nothing to back up in {folder}: name the folder with --data."
            raise StoreError(message)
        _check_target(target)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".parlour-") as scratch:
            copy = Path(scratch, DATABASE_NAME)
            _copy(source, copy)
            _sync(copy)
            copy.replace(target)
        with suppress(OSError):  # Some file systems cannot sync a folder.
            _sync(target.parent)
    except OSError as error:
        raise StoreError(f"cannot copy {source} to {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise StoreError(f"cannot copy {source} to {target}: {error}.") from None


def _copy(source: Path, copy: Path) -> None:
    copy.touch(mode=0o600)
    with _read_only(source) as original, closing(sqlite3.connect(copy)) as connection:
        original.backup(connection)
        # This makes it one file, and tells it from a server's own database.
        connection.execute("PRAGMA journal_mode = DELETE")
        # Pages are copied unread, and a damaged copy must not replace a sound one.
        _check(connection, "1")


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _check_target(target: Path) -> None:
    is_companion = target.name in _COMPANIONS and (target.parent / DATABASE_NAME).exists()
    if is_companion or _has_a_write_ahead_log(target):
        raise StoreError(f"{target} is part of a server's data: choose another file.")
    if target.exists() and not _is_replaceable(target):
        raise StoreError(f"{target} exists and is not an earlier backup: choose another file.")


def _has_a_write_ahead_log(path: Path) -> bool:
    """A server's database has, even while it is stopped. A backup never has."""
    if Path(f"{path}-wal").exists():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(20)[18:] == _WAL_VERSIONS


def _is_replaceable(target: Path) -> bool:
    try:
        return target.is_file() and (not target.stat().st_size or format_version(target) > 0)
    except StoreError:
        return False
