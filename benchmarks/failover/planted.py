"""python -m benchmarks.failover.planted NAME serve ...: a server with a safeguard taken out."""

import runpy
import sys

from parlour_engine.server.loop import ServerLoop
from parlour_engine.store.postgres import database, lease, migrations
from parlour_engine.store.ratings import Ratings


def send_before_commit() -> None:
    commit = ServerLoop._commit
    ServerLoop._commit = lambda loop: (loop._send(loop.now()), commit(loop))


def commit_without_waiting() -> None:
    database._SETTINGS += ", set_config('synchronous_commit', 'off', false)"


def only_the_fence() -> None:
    """This must do no harm. An old holder keeps its connection, and the journal loses its key,
    which would stop an old holder too for the first minute or so."""
    first = min(migrations.MIGRATIONS)
    migrations.MIGRATIONS[first] += "ALTER TABLE journal DROP CONSTRAINT journal_pkey"
    lease._CLOSE_LATE_HOLDER = "SELECT 1"
    lease._FREE_EPOCH += " OR expires < now()"


def no_fence() -> None:
    only_the_fence()
    migrations._LEASE = migrations._LEASE.replace("IF NOT FOUND", "IF false")


def rate_twice() -> None:
    apply = Ratings.apply
    Ratings.apply = lambda ratings, result: (apply(ratings, result), apply(ratings, result))[0]


PLANTED = {
    "send-before-commit": send_before_commit,
    "commit-without-waiting": commit_without_waiting,
    "only-the-fence": only_the_fence,
    "no-fence": no_fence,
    "rate-twice": rate_twice,
}

if __name__ == "__main__":
    PLANTED[sys.argv.pop(1)]()
    runpy.run_module("parlour", run_name="__main__")
