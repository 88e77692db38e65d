"""Background work, done a little at a time: recovery after a restart, compaction and expiry."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf
from typing import TypeVar

import structlog

from parlour_engine.config import Limits
from parlour_engine.ladder.matches import CREATOR
from parlour_engine.lobby.game_runner import GameRunner
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.session import Step
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.store import Store, StoreError
from parlour_protocol.registry import GameRegistry

log = structlog.get_logger()

# Each step may replay a piece of a log, and no request is handled in the meantime.
_STEPS_A_ROUND = 4
_TABLES_COMPACTED_AT_ONCE = 4
_MOST_SECONDS_BETWEEN_SWEEPS = 60

_Job = Callable[[], None]
T = TypeVar("T")


def _while_advancing(position: Callable[[], T | None]) -> Iterator[T]:
    """Each position until there is none. One that a failed job left unchanged ends the series."""
    last = None
    while (current := position()) is not None and current != last:
        yield (last := current)


class Maintenance:
    def __init__(
        self,
        transaction: Transaction,
        store: Store,
        registry: GameRegistry,
        limits: Limits,
        sessions: Sessions,
        tables: LiveTables,
        runner: GameRunner,
    ) -> None:
        self._transaction = transaction
        self._store = store
        self._registry = registry
        self._limits = limits
        self._sessions = sessions
        self._tables = tables
        self._runner = runner
        periods = [
            limits.waiting_table_seconds,
            limits.idle_game_seconds,
            limits.idle_rated_game_seconds,
            limits.idle_player_seconds,
            limits.finished_game_seconds or inf,
            limits.ladder_game_seconds,
        ]
        self._interval = min(_MOST_SECONDS_BETWEEN_SWEEPS, max(min(periods), 0.01) / 10)
        self.pending_steps: list[Step] = []
        """Background steps that are waiting for a game to be loaded."""
        recoveries = (partial(self._recover, id) for id in store.tables.running_unattended())
        self._jobs: Iterator[_Job] = chain(recoveries, self._fill_in())
        self._next_job_at = transaction.now

    @property
    def due(self) -> float:
        is_busy = self.pending_steps or self._store.ratings.may_need_rebuilding
        return self._transaction.now if is_busy else self._next_job_at

    def steps(self, now: float) -> Iterator[Step]:
        """This round's steps. Each must be taken before the next is asked for."""
        if self._store.logs.needs_compacting:
            yield Step(self._compact_overflow)
        if self._store.ratings.may_need_rebuilding:
            yield Step(self._store.ratings.rebuild_some)
        for _ in range(_STEPS_A_ROUND):
            if self.pending_steps:
                yield self.pending_steps.pop()
            elif self._next_job_at > now:
                return
            elif job := self._next_job():
                yield Step(job)
            else:
                self._jobs, self._next_job_at = self._sweep(), now + self._interval

    def _next_job(self) -> _Job | None:
        """Finding a job reads the store, outside any step, and may meet a damaged page."""
        try:
            return next(self._jobs, None)
        except StoreError:
            raise
        except Exception:
            log.exception("fault in maintenance")
            return None

    def _recover(self, id: str) -> None:
        """Loads a game that goes on with nobody there, so that it wakes."""
        table = self._tables.get(id)
        if table.details.ladder and not table.details.outcome:
            # Its clock could run out before its bots have found that the server is back.
            self._runner.abandon(id)
        elif table.running_game:
            self._tables.mark_changed(table)

    def _compact_overflow(self) -> None:
        logs = self._store.logs
        while logs.needs_compacting:
            self._compact(logs.next_to_compact(_TABLES_COMPACTED_AT_ONCE))

    def _compact(self, tables: Sequence[str]) -> None:
        self._store.logs.compact(tables, self._transaction.now)

    def _sweep(self) -> Iterator[_Job]:
        store = self._store
        for rate_limit in self._transaction.rate_limits:
            yield partial(rate_limit.forget_idle, self._transaction.now)
        if not store.has_space:
            return
        yield store.ratings.rebuild_some
        tables = store.logs.uncompacted()
        for start in range(0, len(tables), _TABLES_COMPACTED_AT_ONCE):
            yield partial(self._compact, tables[start : start + _TABLES_COMPACTED_AT_ONCE])
        for id in store.tables.expired(*self._table_deadlines()):
            yield partial(self._expire_table, id)
        for id in store.tables.stalled(self._rated_deadline()):
            yield partial(self._forfeit, id)
        last_visit = self._transaction.now - self._limits.idle_player_seconds
        for player in store.players.expired(last_visit):
            for id in store.tables.seated_at(player):
                yield partial(self._abandon_for, player, last_visit, id)
            yield partial(self._expire_player, player, last_visit)
        yield from self._fill_in()
        ended_by = self._transaction.now - self._limits.ladder_game_seconds
        for id in _while_advancing(partial(store.tables.first_finished_of, CREATOR, ended_by)):
            yield partial(self._tables.delete_finished, id)
        if kept_for := self._limits.finished_game_seconds:
            oldest = partial(store.tables.oldest_finished, self._transaction.now - kept_for)
            for id in _while_advancing(oldest):
                yield partial(self._tables.delete_finished, id)

    def _fill_in(self) -> Iterator[_Job]:
        """Adds what older formats of the store lacked."""
        skeletons, results = self._store.players.skeletons, self._store.results
        for _ in _while_advancing(skeletons.filled_to):
            yield skeletons.fill_some
        lowest_wins = {name: game.rules.lowest_wins for name, game in self._registry.items()}
        for _ in _while_advancing(results.unfilled):
            yield partial(results.fill_some, lowest_wins.get)

    def _table_deadlines(self) -> tuple[float, float]:
        now, limits = self._transaction.now, self._limits
        return now - limits.waiting_table_seconds, now - limits.idle_game_seconds

    def _rated_deadline(self) -> float:
        limits = self._limits
        return self._transaction.now - min(limits.idle_rated_game_seconds, limits.idle_game_seconds)

    # Requests have been handled since the sweep began, so each of these checks its facts again.

    def _expire_table(self, id: str) -> None:
        store = self._store
        if id in self._tables.held:
            store.tables.keep_from_expiring(id, self._transaction.now)
        elif store.logs.is_compacted(id) and store.tables.is_expired(id, *self._table_deadlines()):
            self._runner.abandon(id)

    def _forfeit(self, id: str) -> None:
        store = self._store
        if id in self._tables.held:
            store.tables.keep_from_expiring(id, self._transaction.now)
        elif store.logs.is_compacted(id) and store.tables.is_stalled(id, self._rated_deadline()):
            self._runner.forfeit(id)

    def _abandon_for(self, player: int, last_visit: float, id: str) -> None:
        if self._is_gone(player, last_visit) and id in self._store.tables.seated_at(player):
            self._runner.abandon(id)

    def _expire_player(self, player: int, last_visit: float) -> None:
        if self._sessions.of(player):
            self._store.players.note_visit(player, self._transaction.now)
        elif self._is_gone(player, last_visit) and not self._store.tables.has_a_seat(player):
            self._store.delete_player(player)

    def _is_gone(self, player: int, last_visit: float) -> bool:
        return not self._sessions.of(player) and self._store.players.is_expired(player, last_visit)
