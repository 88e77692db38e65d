"""Decides which of the servers on one database may serve.

The table `lease` has one row: an *epoch*, the holder's connection, and when the lease runs out. The
holder renews it every second or so. Another server takes it as soon as that connection has closed.
If the lease runs out first, because the holder is frozen or cut off, the other server closes that
connection itself, which also frees whatever rows it had locked. All times are the database's.

None of that is needed for safety. Each taker raises the epoch, and every commit ends by locking
the row and checking that the epoch is still its own. So a commit either comes before the takeover,
and the new holder reads it, or fails.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg
import structlog

from parlour_engine.store.database import StoreError
from parlour_engine.store.postgres.database import PostgresDatabase
from parlour_engine.store.postgres.migrations import MIGRATIONS, format_of, prepare_lease, upgrade
from parlour_engine.store.postgres.url import Connection, DatabaseLost, DatabaseUrl

log = structlog.get_logger()

_SECONDS_BETWEEN_TRIES = 0.25
_SECONDS_TO_UPGRADE = 3600
# A process id can be used again, so the holder is known by its name as well. A backup that is
# restored beside its original has the same row, and must not take that server for its own holder.
_HOLDER = """pg_stat_activity
    WHERE pid = backend AND application_name = holder AND datname = current_database()"""
_CLOSE_LATE_HOLDER = f"SELECT pg_terminate_backend(pid) FROM lease, {_HOLDER} AND expires < now()"
_FREE_EPOCH = f"SELECT epoch FROM lease WHERE NOT EXISTS (SELECT FROM {_HOLDER})"
_TAKE = """
    UPDATE lease SET epoch = epoch + 1, backend = pg_backend_pid(),
        holder = set_config('application_name', 'parlour, epoch ' || (epoch + 1), false),
        expires = now() + make_interval(secs => %s)
    WHERE epoch = %s RETURNING epoch
"""


def take_lease(connection: Connection, seconds: float) -> int | None:
    """The new epoch, or None if another server has the lease.

    There is no transaction, since a standby that froze in one would keep the row from everybody.
    """
    connection.execute(_CLOSE_LATE_HOLDER)
    free = connection.execute(_FREE_EPOCH).fetchone()
    taken = free and connection.execute(_TAKE, [seconds, *free]).fetchone()
    return int(taken[0]) if taken else None


@contextmanager
def connected(url: DatabaseUrl) -> Iterator[Connection]:
    """A new connection, which is closed only if something fails. Raises StoreError."""
    connection = url.connect()
    try:
        prepare_lease(connection, url.name)
        yield connection
    except BaseException as error:
        connection.close()
        if isinstance(error, psycopg.Error):
            raise url.failure("cannot use", error) from None
        raise


class Candidate:
    """A server that wants the lease."""

    def __init__(self, url: DatabaseUrl, seconds: float) -> None:
        self._url = url
        self._seconds = seconds
        self._has_connected = False

    def wait_for_lease(self, standing_by: Callable[[], None]) -> PostgresDatabase:
        """Calls `standing_by` once, if it has to wait. Raises StoreError.

        A database that cannot be used at the first try is an error. Later, it is waited for.
        """
        last_trouble, is_announced = "", False

        def pause() -> None:
            nonlocal is_announced
            if not is_announced:
                is_announced = True
                standing_by()
            time.sleep(_SECONDS_BETWEEN_TRIES)

        if self._has_connected:
            pause()  # It has just failed, so another server should have the first try.
        while True:
            try:
                return self._wait_while_connected(pause)
            except DatabaseLost as trouble:
                if not self._has_connected:
                    raise StoreError(str(trouble)) from None
                if last_trouble != (last_trouble := str(trouble)):
                    log.warning("waiting for the database", cause=last_trouble)
            pause()

    def _wait_while_connected(self, pause: Callable[[], None]) -> PostgresDatabase:
        with connected(self._url) as connection:
            while (epoch := take_lease(connection, self._first_term(connection))) is None:
                self._has_connected = True
                pause()
            upgrade(connection, self._url.name, epoch)
            self._has_connected = True
            log.info("holding the lease", epoch=epoch, database=self._url.name)
            return PostgresDatabase(connection, self._url, epoch, self._seconds)

    def _first_term(self, connection: Connection) -> float:
        is_up_to_date = format_of(connection, self._url.name) == max(MIGRATIONS)
        return self._seconds if is_up_to_date else _SECONDS_TO_UPGRADE
