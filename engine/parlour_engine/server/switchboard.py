"""The server's loop. One task serves every socket, in rounds:

1. wait until a socket is ready, a deadline comes, or another task posts something;
2. read, and give each connection a turn at the lobby;
3. commit;
4. send.

Nothing is sent except in step 4, so no line ever runs ahead of the disk. What arrives during a
commit waits in the kernel and makes the next round, so batches grow with the load.
Switching to a task for each connection would add much to the cost of a move, so the sockets are in
a selector, and trio waits on the selector. The commit blocks: nothing may be handled or sent until
it is done, so a thread would add only the cost of the hand-over.
"""

import selectors
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf

import outcome
import structlog
import trio

from parlour_engine.lobby import Lobby
from parlour_engine.server.connection import CLOSED, FLUSHING, LINGERING, OPEN, Connection
from parlour_engine.server.dialects import TextDialect
from parlour_engine.server.door import Door
from parlour_engine.server.exchange import Exchange
from parlour_engine.timers import Timers

log = structlog.get_logger()

LINGER_SECONDS = 2
# How long a closing connection may take no bytes before its last lines are given up.
FLUSH_SECONDS = 60
# Each password hash takes 64 MiB.
_HASHES_AT_ONCE = 2
# A trip through trio's loop costs as much as a move. So the selector is first waited on directly,
# for the shortest time that it can, and a busy server lets the other tasks run only now and then.
_DOZE_SECONDS = 0.001
_OTHERS_WAIT_SECONDS = 0.005


class Switchboard:
    def __init__(self, lobby: Lobby, nursery: trio.Nursery) -> None:
        """Chores run in the nursery."""
        self.lobby = lobby
        self.exchange = Exchange(lobby, lambda each: nursery.start_soon(self._do_chore, each))
        self.commits = 0
        self.commit_seconds = 0.0
        self._store, self._limits = lobby.hall.store, lobby.hall.limits
        self._selector = selectors.DefaultSelector()
        self.door = Door(self._selector, self.exchange, self._limits)
        self._epoch = lobby.hall.now - trio.current_time()
        self._timers = Timers[Connection]()
        self._posted: list[Callable[[float], None]] = []
        self._nap = trio.CancelScope()
        self._hashing = trio.CapacityLimiter(_HASHES_AT_ONCE)
        self._stop_by = inf
        self._last_yielded = -inf

    def now(self) -> float:
        """The time of day, by a clock that is never set back."""
        return self._epoch + trio.current_time()

    def post(self, job: Callable[[float], None]) -> None:
        """How another task reaches the lobby: the next round calls the job with the time."""
        self._posted.append(job)
        self._nap.cancel()

    def stop(self, now: float) -> None:
        self._stop_by = min(self._stop_by, now + LINGER_SECONDS)
        self.door.shut()
        for connection in list(self.exchange.connections.values()):
            self.exchange.send_away(connection, "shutdown", now)

    async def run(self) -> None:
        """Returns after `stop`. Raises StoreError, having sent nothing more, if a commit fails."""
        try:
            while self._stop_by == inf or (
                self.exchange.connections and self.now() < self._stop_by
            ):
                ready = await self._wait()
                self._work(ready, self.now())
                self._commit()
                self._send(self.now())
        finally:
            self.door.shut()
            for connection in self.exchange.connections.values():
                connection.socket.close()
            self._selector.close()

    async def _wait(self) -> list[tuple[selectors.SelectorKey, int]]:
        if time.perf_counter() > self._last_yielded + _OTHERS_WAIT_SECONDS:
            await trio.lowlevel.checkpoint()
            self._last_yielded = time.perf_counter()
        exchange = self.exchange
        if exchange.to_serve or exchange.to_flush or exchange.to_depart or self._posted:
            return self._selector.select(0)
        if ready := self._selector.select(_DOZE_SECONDS):
            return ready
        deadline = min(self._timers.earliest(), self.door.reopens, self._stop_by)
        if self._stop_by == inf:
            deadline = min(deadline, self.lobby.next_tick)
        with trio.move_on_at(deadline - self._epoch) as self._nap:
            await trio.lowlevel.wait_readable(self._selector.fileno())
        self._last_yielded = time.perf_counter()
        return self._selector.select(0)

    def _work(self, ready: list[tuple[selectors.SelectorKey, int]], now: float) -> None:
        exchange = self.exchange
        self.door.tick(now)
        for key, events in ready:
            if isinstance(key.data, Connection):
                self._attend(key.data, events, now)
            else:
                key.data(now)
        for connection in self._timers.due(now):
            if connection.stage is OPEN:
                exchange.to_serve[connection] = None
            else:
                self._drop(connection, now)
        posted, self._posted = self._posted, []
        for job in posted:
            job(now)
        exchange.serve_all(now)
        exchange.see_off(now)
        if self._stop_by == inf:
            exchange.deliver(self.lobby.tick(now), now)

    def _attend(self, connection: Connection, events: int, now: float) -> None:
        self.exchange.to_serve[connection] = None
        try:
            if events & selectors.EVENT_READ:
                connection.read()
        except OSError:
            self._drop(connection, now)
        except Exception:
            self.exchange.fail(connection, now)

    def _commit(self) -> None:
        if self._store.dirty:
            start = time.perf_counter()
            self._store.commit()
            self.commits += 1
            self.commit_seconds += time.perf_counter() - start

    def _send(self, now: float) -> None:
        waiting, self.exchange.to_flush = self.exchange.to_flush, {}
        for connection in waiting:
            if connection.stage is not CLOSED:
                try:
                    progressed = connection.write()
                    if not connection.is_at_rest:
                        self._follow_up(connection, progressed, now)
                except OSError:
                    self._drop(connection, now)
        self.lobby.mail_was_sent(now)

    def _follow_up(self, connection: Connection, progressed: bool, now: float) -> None:
        if connection.stage is not OPEN:
            self._wind_down(connection, progressed, now)
        elif connection.output or type(connection.dialect) is TextDialect:
            self._keep_pace(connection, now)
        if connection.held_up and not connection.is_congested:
            connection.held_up = False
            self.exchange.to_serve[connection] = None
        if (events := connection.awaited_events) != connection.watched_for:
            self._watch(connection, events)

    def _keep_pace(self, connection: Connection, now: float) -> None:
        waiting = len(connection.output)
        if isinstance(connection.dialect, TextDialect):
            translator = connection.dialect.translator
            waiting += translator.unshown
            if translator.wake_at is not None:
                self._timers.set(connection, translator.wake_at)
        if waiting > self._limits.output_bytes and not connection.visitor.is_house:
            connection.drop_output()
            self.exchange.send_away(connection, "too_slow", now)

    def _wind_down(self, connection: Connection, progressed: bool, now: float) -> None:
        if connection.output:
            if progressed or connection not in self._timers.deadlines:
                self._timers.set(connection, now + FLUSH_SECONDS)
        elif connection.input_ended:
            self._drop(connection, now)
        elif connection.stage is FLUSHING:
            connection.socket.shutdown(socket.SHUT_WR)
            connection.stage = LINGERING
            self._timers.set(connection, now + LINGER_SECONDS)

    def _watch(self, connection: Connection, events: int) -> None:
        if connection.watched_for:
            self._selector.unregister(connection.socket)
        if events:
            self._selector.register(connection.socket, events, connection)
        connection.watched_for = events

    def _drop(self, connection: Connection, now: float) -> None:
        if connection.stage is CLOSED:
            return
        self.exchange.close(connection, now)
        connection.stage = CLOSED
        self._watch(connection, 0)
        self._timers.cancel(connection)
        self.door.forget(connection)
        with suppress(OSError):
            connection.socket.close()

    async def _do_chore(self, connection: Connection) -> None:
        chore = connection.visitor.chore
        async with self._hashing:
            if chore and connection.stage is OPEN:
                result = await trio.to_thread.run_sync(outcome.capture, chore.work)
                self.post(partial(self.exchange.finish_chore, connection, result.unwrap))
