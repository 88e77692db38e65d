"""Sends several statements to PostgreSQL at once, and waits for all their results, for a while.

It uses libpq's pipeline mode through psycopg's thin wrapper, which costs about half the CPU of a
cursor. Each statement is prepared the first time that it is used.
"""

import re
import select
import time
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import psycopg
from psycopg.adapt import Transformer
from psycopg.pq import ExecStatus, Format
from psycopg.pq.abc import PGresult

from parlour_engine.store.postgres.url import Connection

Statement: TypeAlias = tuple[str, Sequence[object] | Mapping[str, object]]
"""SQL as the store writes it, and its values."""

_PLACEHOLDER = re.compile(r"\?|:(\w+)")
# SQLite is told the order of a join in this way, which PostgreSQL does not allow.
_ORDERED_JOIN = re.compile(r"CROSS (?=JOIN \w+ USING)")
_SUCCESSES = ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK


class StatementFailed(Exception):
    """The connection is sound. The statements after the one at `place` were not run."""

    def __init__(self, message: str, place: int) -> None:
        super().__init__(message)
        self.place = place


class _Prepared(NamedTuple):
    name: bytes
    value_names: list[str]
    """Empty unless the statement's values are named."""


class Pipeline:
    def __init__(self, connection: Connection, seconds: float) -> None:
        self._connection = connection
        self._libpq = connection.pgconn
        self._seconds = seconds
        self._loader = Transformer(connection)
        self._prepared: dict[str, _Prepared] = {}
        self._names = count()
        self._libpq.enter_pipeline_mode()

    def run(self, statements: Sequence[Statement]) -> list[PGresult]:
        """One trip. Raises StatementFailed, or psycopg.Error if the connection is lost."""
        new: dict[str, _Prepared] = {}
        # For each result to come: its statement's place, and the SQL that it prepares, if it does.
        expected: list[tuple[int, str | None]] = []
        for place, (sql, values) in enumerate(statements):
            if not (prepared := self._prepared.get(sql) or new.get(sql)):
                prepared = new[sql] = self._prepare(sql)
                expected.append((place, sql))
            if isinstance(values, Mapping):
                values = [values[name] for name in prepared.value_names]
            formats = [isinstance(value, bytes) for value in values]
            self._libpq.send_query_prepared(
                prepared.name, list(map(_encoded, values)), formats, Format.BINARY
            )
            expected.append((place, None))
        self._libpq.pipeline_sync()

        results, received = [], self._receive()
        for (place, preparing), result in zip(expected, received, strict=False):
            if result.status not in _SUCCESSES:
                raise StatementFailed(result.get_error_message(), place)
            if preparing:
                self._prepared[preparing] = new[preparing]
            else:
                results.append(result)
        return results

    def rows(self, result: PGresult) -> list[Any]:
        self._loader.set_pgresult(result)
        return self._loader.load_rows(0, result.ntuples, tuple)

    def close(self) -> None:
        self._connection.close()

    def _prepare(self, sql: str) -> _Prepared:
        names: list[str] = []

        def numbered(placeholder: re.Match[str]) -> str:
            names.append(placeholder[1])
            return f"${len(names)}"

        translated = _PLACEHOLDER.sub(numbered, _ORDERED_JOIN.sub("", sql))
        name = b"s%d" % next(self._names)
        self._libpq.send_prepare(name, translated.encode())
        return _Prepared(name, list(filter(None, names)))

    def _receive(self) -> list[PGresult]:
        libpq, deadline = self._libpq, time.monotonic() + self._seconds
        results: list[PGresult] = []
        while libpq.flush():
            self._wait(select.POLLIN | select.POLLOUT, deadline)
        while True:
            while libpq.is_busy():
                self._wait(select.POLLIN, deadline)
            if result := libpq.get_result():
                if result.status == ExecStatus.PIPELINE_SYNC:
                    return results
                results.append(result)
            elif libpq.status != psycopg.pq.ConnStatus.OK:
                raise psycopg.OperationalError(libpq.get_error_message())

    def _wait(self, events: int, deadline: float) -> None:
        poll = select.poll()
        poll.register(self._libpq.socket, events)
        if not poll.poll(1000 * max(0, deadline - time.monotonic())):
            raise psycopg.OperationalError(f"no answer in {self._seconds:g} s")
        self._libpq.consume_input()


def _encoded(value: object) -> bytes | None:
    """PostgreSQL's text cannot hold NUL. Nothing that is stored has one, but a search may."""
    if isinstance(value, str):
        return value.replace("\0", "\ufffd").encode(errors="replace")
    if value is None or isinstance(value, bytes):
        return value
    return b"%d" % value if isinstance(value, int) else repr(value).encode()
