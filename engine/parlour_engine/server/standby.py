"""A server on PostgreSQL: it stands by, serves while it holds the lease, and stands by again."""

import signal
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial

import structlog

from parlour_engine.store import Store
from parlour_engine.store.postgres import Candidate, DatabaseLost, DatabaseUrl

log = structlog.get_logger()


def serve_in_turn(
    url: str,
    lease_seconds: float,
    serve_from: Callable[[Callable[[], Store]], None],
    standing_by: Callable[[], None],
    stopping: threading.Event,
) -> None:
    """Returns after SIGINT or SIGTERM. Raises StoreError if waiting would not help.

    Whatever was in memory may not have been committed, so each turn begins from the database alone.
    `serve_from` sets `stopping` at a signal, since the database may yet be lost before it returns.
    """
    candidate = Candidate(DatabaseUrl(url), lease_seconds)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    while not stopping.is_set():
        try:
            with closing(candidate.wait_for_lease(standing_by)) as database:
                serve_from(partial(Store, database))
        except DatabaseLost as cause:
            log.error("stopped serving. Nothing acknowledged is lost", cause=str(cause))
        except KeyboardInterrupt:
            return
