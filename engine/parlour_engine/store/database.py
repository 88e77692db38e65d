"""What the store's parts need of a database. Their SQL is the same for SQLite and for PostgreSQL.

A round of requests is one transaction. Within it, each request's writes are kept or undone whole.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from parlour_engine.rollback import UndoLog
from parlour_protocol.errors import Refusal


class StoreError(Exception):
    """The data cannot be opened or written. The message is for the operator."""


class Database(ABC):
    dirty: bool
    """Whether there is something to commit."""
    longest_idle = inf
    """It may become dirty by itself, so `dirty` must be looked at within this many seconds."""

    def __init__(self, name: str) -> None:
        self.name = name
        """Where it is, for messages."""
        self.undo = UndoLog()
        """For what the store keeps in memory."""

    @abstractmethod
    def rows(self, query: str, *values: Any) -> list[Any]:
        """The values fill the query's `?`s. Or one dict fills its `:name`s."""

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        return next(iter(self.column(query, *values)), None)

    def write(self, statement: str, *values: object) -> None:
        self.write_each(statement, [values])

    @abstractmethod
    def write_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None: ...

    @abstractmethod
    def write_unchecked(self, statement: str, *values: object) -> None:
        """For a write that belongs to changes which have been accepted already."""

    @abstractmethod
    def keep_changes(self) -> None: ...

    @abstractmethod
    def undo_changes(self) -> None: ...

    @abstractmethod
    def commit(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def has_space(self) -> bool:
        return True

    def require_space(self) -> None:  # noqa: B027
        """Called just before a change. Raises a Refusal if the disk is known to be low."""


def low_disk() -> Refusal:
    return Refusal("unavailable", "The server's disk is nearly full. Try again later.")


def damaged(name: object, cause: Exception) -> StoreError:
    return StoreError(f"{name} is damaged ({cause}). It was left untouched: restore a backup.")


def too_new(name: object, version: int, newest_known: int) -> StoreError:
    return StoreError(
        f"{name} was written by a newer Parlour (format {version}; this one reads up to"
        f" {newest_known}). It was left untouched: upgrade Parlour to open it."
    )
