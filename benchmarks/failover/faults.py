"""The faults. Each is done to the processes from outside, with signals and with table locks.

To catch a server at an exact point, a lock is taken that it will run into there. Once the fault is
done the lock is freed, so PostgreSQL goes on with whatever it had been sent.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from random import Random

import psycopg

from benchmarks.failover.deployment import Deployment, Server, wait_until
from benchmarks.failover.players import Pair

_LOCKS = {
    # The last write of a commit, which has been sent whole. It will succeed, and nobody will hear.
    "in mid-commit": "LOCK journal IN EXCLUSIVE MODE",
    # A game's end reads the ratings after it has written the result, and before it commits.
    "in mid-transaction": "LOCK ratings",
}
# The session that is waiting must already have written, or be about to write the journal.
_BLOCKED_WRITER = """
    SELECT 1 FROM pg_locks waiting JOIN pg_locks writing USING (pid)
    WHERE NOT waiting.granted AND writing.mode = 'RowExclusiveLock'
"""
FAULTS = [
    *(f"{kind} {when}".strip() for kind in ("kill", "freeze", "crash") for when in ("", *_LOCKS)),
    "restart",
    "freeze standby",
]
"""`kill` and `freeze` are done to the server that is serving, and the next two to PostgreSQL."""
THAWS = "early", "as the lease ends", "at the takeover", "once play goes on", "a game later"


class Faults:
    def __init__(self, deployment: Deployment, pairs: list[Pair], random: Random) -> None:
        self._deployment, self._pairs, self._random = deployment, pairs, random
        self.seconds: dict[str, list[tuple[float, float]]] = defaultdict(list)
        """For each kind of outage, the times until a server listened, and every table had moved."""

    def do(self, fault: str, thaw: str) -> None:
        self._await_play(time.monotonic())
        time.sleep(self._random.uniform(0, 0.3))
        serving, standby = self._deployment.settle()
        kind, _, when = fault.partition(" ")
        postgres = self._deployment.postgres
        if when == "standby":
            self._freeze_standby(standby)
        elif kind == "kill":
            start = self._at(when, serving.kill)
            self._time(kind, start)
            serving.start()
        elif kind == "freeze":
            self._thaw(serving, thaw, start=self._at(when, serving.freeze))
        else:
            start = self._at(when, postgres.crash if kind == "crash" else postgres.stop)
            time.sleep(self._random.uniform(0, 1))
            postgres.start()
            self._time("database", start, counted_from=time.monotonic())

    def _freeze_standby(self, standby: Server) -> None:
        """Play must go on, wherever in its loop the standby is caught."""
        for _ in range(5):
            standby.freeze()
            self._await_play(time.monotonic())
            standby.thaw()
            time.sleep(self._random.uniform(0, 0.3))

    def _thaw(self, frozen: Server, when: str, start: float) -> None:
        lease = self._deployment.lease
        if when == "early":
            time.sleep(lease * self._random.uniform(0, 0.8))
        elif when == "as the lease ends":
            time.sleep(lease * self._random.uniform(0.85, 1) + self._random.uniform(0, 0.25))
        elif when == "at the takeover":
            self._await_server(start)
        else:
            self._time("freeze", start)
        if when == "a game later":
            games = {pair: len(pair.ledger.tables) for pair in self._pairs}
            wait_until(lambda: all(len(p.ledger.tables) > n for p, n in games.items()), "new games")
        frozen.thaw()
        time.sleep(0.2)

    def _at(self, when: str, fault: Callable[[], None]) -> float:
        with self._held_up(when):
            start = time.monotonic()
            fault()
        return start

    @contextmanager
    def _held_up(self, when: str) -> Iterator[None]:
        if not when:
            yield
            return
        with closing(psycopg.connect(self._deployment.postgres.url)) as locker:
            locker.execute(_LOCKS[when])
            wait_until(lambda: locker.execute(_BLOCKED_WRITER).fetchall(), f"a server {when}")
            yield
            with suppress(psycopg.OperationalError):  # The database itself may have gone.
                locker.rollback()

    def _time(self, kind: str, start: float, counted_from: float | None = None) -> None:
        listening = self._await_server(start)
        self._await_play(listening)
        zero = counted_from or start
        self.seconds[kind].append((max(0, listening - zero), time.monotonic() - zero))

    def _await_server(self, start: float) -> float:
        def times() -> list[float]:
            servers = self._deployment.servers
            return [s.since for s in servers if s.state == "listening" and s.since > start]

        wait_until(times, "a server to take over")
        return min(times(), default=time.monotonic())

    def _await_play(self, since: float) -> None:
        wait_until(lambda: all(pair.last_move > since for pair in self._pairs), "moves everywhere")
