"""The server's loop. One task serves every socket, in rounds:

1. wait until a socket is ready, a deadline comes, or another task posts something;
2. read, and give each connection a turn at the lobby;
3. commit;
4. send.

Nothing is sent except in step 4, so no client hears of a change that is not on disk. What arrives
during a commit waits in the kernel and makes the next round, so batches grow with the load.
Switching to a task for each connection would add much to the cost of a move, so the sockets are in
a selector, and trio waits on the selector. The commit blocks: nothing may be handled or sent until
it is done, so a thread would add only the cost of the hand-over.
"""

import selectors
import time
from collections.abc import Callable
from functools import partial
from math import inf

import trio

from parlour_engine.config import Limits
from parlour_engine.lobby import Lobby
from parlour_engine.server.blocking_jobs import BlockingJobs
from parlour_engine.server.connection import Connection
from parlour_engine.server.dispatcher import Dispatcher
from parlour_engine.server.listener import Listener
from parlour_engine.server.open_connections import LINGER_SECONDS, OpenConnections
from parlour_engine.store import Store
from parlour_protocol.registry import GameRegistry

# A trip through trio's loop costs as much as a move. So the selector is first waited on directly,
# for the shortest time that it can, and a busy server lets the other tasks run only now and then.
_DIRECT_WAIT_SECONDS = 0.001
_YIELD_EVERY_SECONDS = 0.005


class ServerLoop:
    def __init__(
        self,
        store: Store,
        registry: GameRegistry,
        limits: Limits,
        now: float,
        nursery: trio.Nursery,
    ) -> None:
        """`now` is the time of day. Blocking jobs run in the nursery."""
        self._selector = selectors.DefaultSelector()
        self.store = store
        self.lobby = Lobby(store, registry, limits, now)
        self.connections = OpenConnections(self._selector, limits)
        self.listener = Listener(self._selector, self.connections, self.lobby, registry, limits)
        jobs = BlockingJobs(nursery, self._job_done)
        self.dispatcher = Dispatcher(self.lobby, self.connections, jobs.add)
        self.commits = 0
        self.commit_seconds = 0.0
        self._epoch = now - trio.current_time()
        self._posted: list[Callable[[float], None]] = []
        self._waiting = trio.CancelScope()
        self._stop_by = inf
        self._last_yielded = -inf

    def now(self) -> float:
        """The time of day, by a clock that is never set back."""
        return self._epoch + trio.current_time()

    def post(self, callback: Callable[[float], None]) -> None:
        """How another task reaches the lobby: the next round calls the callback with the time."""
        self._posted.append(callback)
        self._waiting.cancel()

    def stop(self, now: float) -> None:
        self._stop_by = min(self._stop_by, now + LINGER_SECONDS)
        self.listener.close_all()
        for connection in list(self.connections.by_session.values()):
            self.connections.say_bye(connection, "shutdown", now)

    async def run(self) -> None:
        """Returns after `stop`. Raises StoreError, having sent nothing more, if a commit fails."""
        try:
            while self._stop_by == inf or (
                self.connections.by_session and self.now() < self._stop_by
            ):
                ready = await self._wait()
                self._work(ready, self.now())
                self._commit()
                self._send(self.now())
        finally:
            self.listener.close_all()
            for connection in self.connections.by_session.values():
                connection.socket.close()
            self._selector.close()

    async def _wait(self) -> list[tuple[selectors.SelectorKey, int]]:
        if time.perf_counter() > self._last_yielded + _YIELD_EVERY_SECONDS:
            await trio.lowlevel.checkpoint()
            self._last_yielded = time.perf_counter()
        connections = self.connections
        if (
            connections.to_serve
            or connections.to_flush
            or connections.to_end
            or self._posted
            or self.dispatcher.leaving
        ):
            return self._selector.select(0)
        if ready := self._selector.select(_DIRECT_WAIT_SECONDS):
            return ready
        deadline = min(connections.timers.earliest(), self.listener.wake_at, self._stop_by)
        if self._stop_by == inf:
            deadline = min(deadline, self.lobby.next_tick, self.now() + self.store.longest_idle)
        with trio.move_on_at(deadline - self._epoch) as self._waiting:
            await trio.lowlevel.wait_readable(self._selector.fileno())
        self._last_yielded = time.perf_counter()
        return self._selector.select(0)

    def _work(self, ready: list[tuple[selectors.SelectorKey, int]], now: float) -> None:
        connections = self.connections
        self.listener.tick(now)
        for key, events in ready:
            if isinstance(key.data, Connection):
                connections.to_serve[key.data] = None
                if events & selectors.EVENT_READ:
                    connections.read(key.data, now)
            else:
                key.data(now)
        connections.tick(now)
        posted, self._posted = self._posted, []
        for callback in posted:
            callback(now)
        self.dispatcher.serve_all(now)
        if self._stop_by == inf:
            connections.deliver(self.lobby.tick(now), now)

    def _commit(self) -> None:
        if self.store.dirty:
            start = time.perf_counter()
            self.store.commit()
            self.commits += 1
            self.commit_seconds += time.perf_counter() - start

    def _send(self, now: float) -> None:
        self.connections.flush(now)
        self.lobby.messages_were_sent(now)

    def _job_done(self, connection: Connection, outcome: Callable[[], object]) -> None:
        self.post(partial(self.dispatcher.finish_job, connection, outcome))
