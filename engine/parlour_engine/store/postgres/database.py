"""The lease holder's one connection to PostgreSQL.

Writes wait in memory, and go with the next read or with the commit. So a round of moves is one trip
to the database, and a request needs a savepoint only if it reads after it has written.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from psycopg.pq.abc import PGresult

from parlour_engine.store.database import Database
from parlour_engine.store.postgres.pipeline import Pipeline, Statement, StatementFailed
from parlour_engine.store.postgres.url import Connection, DatabaseUrl

T = TypeVar("T")

_RENEW = "UPDATE lease SET expires = clock_timestamp() + make_interval(secs => ?)"
_RENEWALS_IN_A_LEASE = 8

# Every query has an index, but a plan that was made while a table was small would not use it.
_SETTINGS = """
    SELECT set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
        set_config('statement_timeout', %s, false),
        set_config('synchronous_commit',
            coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), false)
"""


def _statements(*sql: str) -> list[Statement]:
    return [(each, ()) for each in sql]


class PostgresDatabase(Database):
    def __init__(
        self, connection: Connection, url: DatabaseUrl, epoch: int, lease_seconds: float
    ) -> None:
        super().__init__(url.name)
        connection.execute(_SETTINGS, [f"{round(1000 * lease_seconds / 2)}ms"])
        self.longest_idle = lease_seconds / _RENEWALS_IN_A_LEASE
        self._url = url
        self._pipeline = Pipeline(connection, lease_seconds)
        self._fence: Statement = "SELECT require_epoch(?)", [epoch]
        self._renewal: Statement = _RENEW, [lease_seconds]
        self._renew_at = 0.0
        self._kept: list[Statement] = []
        """Unsent writes of earlier requests."""
        self._recent: list[Statement] = []
        """Unsent writes of this request."""
        self._in_transaction = self._in_savepoint = False

    @property
    def dirty(self) -> bool:  # type: ignore[override]
        """A server that was frozen is due to renew, so it finds out before it sends anything."""
        has_changes = self._kept or self._recent or self._in_transaction
        return bool(has_changes) or time.monotonic() >= self._renew_at

    def rows(self, query: str, *values: Any) -> list[Any]:
        read = query, values[0] if len(values) == 1 and isinstance(values[0], dict) else values
        outcome = self._or_lost(partial(self._read, read))
        if isinstance(outcome, StatementFailed):
            raise outcome
        return self._pipeline.rows(outcome)

    def _read(self, read: Statement) -> PGresult | StatementFailed:
        if self._recent and not self._in_savepoint:
            self._kept += _statements("SAVEPOINT request")
            self._in_savepoint = True
        before = self._take_writes()
        # A read that fails must not take the round's writes with it.
        guard = _statements("SAVEPOINT reading", "RELEASE reading") * self._in_transaction
        before += guard[:1]
        try:
            return self._pipeline.run([*before, read, *guard[1:]])[len(before)]
        except StatementFailed as failure:
            if failure.place != len(before):
                raise
            if guard:
                self._pipeline.run(_statements("ROLLBACK TO reading", "RELEASE reading"))
            return failure

    def write_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        for values in rows:
            self._recent.append((statement, values))

    def write_unchecked(self, statement: str, *values: object) -> None:
        self._kept.append((statement, values))

    def keep_changes(self) -> None:
        self.undo.clear()
        if self._recent:
            self._kept += self._recent
            self._recent.clear()
        if self._in_savepoint:
            self._in_savepoint = False
            self._kept += _statements("RELEASE request")

    def undo_changes(self) -> None:
        self.undo.roll_back()
        self._recent.clear()
        if self._in_savepoint:
            self._kept += _statements("ROLLBACK TO request")
            self.keep_changes()

    def commit(self) -> None:
        # The fence goes with the COMMIT, so a server that freezes never holds the lease's row.
        self._kept.append(self._fence)
        if (now := time.monotonic()) >= self._renew_at:
            self._kept.append(self._renewal)
            self._renew_at = now + self.longest_idle
        self._or_lost(lambda: self._pipeline.run([*self._take_writes(), ("COMMIT", ())]))
        self._in_transaction = False

    def close(self) -> None:
        """This also gives up the lease."""
        self._pipeline.close()

    def _take_writes(self) -> list[Statement]:
        writes, self._kept, self._recent = self._kept + self._recent, [], []
        if writes and not self._in_transaction:
            self._in_transaction = True
            writes.insert(0, ("BEGIN", ()))
        return writes

    def _or_lost(self, trip: Callable[[], T]) -> T:
        """After any fault in a trip, some writes may not have gone, and answers may yet come.

        So the connection is closed, and no later commit can seem to succeed.
        """
        try:
            return trip()
        except Exception as cause:
            self.close()
            raise self._url.failure("lost", cause) from None
