"""The data folder as files: locking it, checking the database before use, and copying it."""

import fcntl
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import IO

from parlour_engine.store.migrations import APPLICATION_ID, MIGRATIONS

DATABASE_NAME = "parlour.db"

# Reading every page of a larger file would hold up the start.
_LARGEST_CHECKED_WHOLE = 64 * 2**20
_READ_AT_THE_START = ("journal", "unfinished")


class StoreError(Exception):
    """The data cannot be opened or written. The message is for the operator."""


def lock(folder: Path) -> IO[bytes]:
    """Makes the folder if need be. The lock lasts until the file is closed, or the process ends."""
    try:
        # The seeds of running games are in here, so it is for its owner alone.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        holder = (folder / "lock").open("ab")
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
                raise StoreError(
                    f"{path} was written by a newer Parlour (format {version}; this one reads up to"
                    f" {len(MIGRATIONS)}). It was left untouched: upgrade Parlour to open it."
                )
            whole = path.stat().st_size <= _LARGEST_CHECKED_WHOLE
            for scope in ("1",) if whole else _READ_AT_THE_START:
                _check(connection, scope)
            return version
    except sqlite3.OperationalError as error:
        raise StoreError(f"cannot open {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise damaged(path, error) from None


def damaged(path: Path, cause: Exception) -> StoreError:
    return StoreError(f"{path} is damaged ({cause}). It was left untouched: restore a backup.")


def _check(connection: sqlite3.Connection, scope: str) -> None:
    """`scope` is a table's name, or the number of faults at which to stop checking them all."""
    verdict = connection.execute(f"PRAGMA quick_check({scope})").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def back_up(folder: Path, target: Path) -> None:
    """Copies the database as of its last commit. `target` appears whole, or not at all."""
    source = folder / DATABASE_NAME
    if not format_version(source):
        raise StoreError(f"there is nothing to back up in {folder}: name the folder with --data.")
    if target.resolve().parent == folder.resolve() and target.name.startswith(DATABASE_NAME):
        raise StoreError(f"{target} belongs to the live database: choose another file.")
    if target.exists() and not _is_replaceable(target):
        raise StoreError(f"{target} exists and is not an earlier backup: choose another file.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".parlour-") as scratch:
            copy = Path(scratch, DATABASE_NAME)
            copy.touch(mode=0o600)
            with _read_only(source) as connection:
                connection.execute("VACUUM INTO ?", (str(copy),))
            with copy.open("rb") as file:
                os.fsync(file.fileno())
            copy.replace(target)
    except OSError as error:
        raise StoreError(f"cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise StoreError(f"cannot copy {source} to {target}: {error}.") from None


def _is_replaceable(target: Path) -> bool:
    try:
        return target.is_file() and (not target.stat().st_size or format_version(target) > 0)
    except StoreError:
        return False
