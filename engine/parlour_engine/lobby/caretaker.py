"""What is done unasked, a little at a time: waking games after a restart, filing, and expiry."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.umpire import Umpire
from parlour_engine.rates import Rate

# Each may mean running a log again, which takes some milliseconds that nobody else gets.
_JOBS_A_ROUND = 4
_TABLES_FILED_AT_ONCE = 4
_LONGEST_REST = 60

Job = Callable[[], object]


class Caretaker:
    def __init__(self, hall: Hall, umpire: Umpire, rates: Sequence[Rate]) -> None:
        self._hall = hall
        self._umpire = umpire
        self._rates = rates
        limits = hall.limits
        shortest = min(
            limits.waiting_table_seconds, limits.idle_game_seconds, limits.idle_player_seconds
        )
        self._rest = min(_LONGEST_REST, shortest / 10)
        self._jobs: Iterator[Job] = (partial(hall.find, id) for id in hall.store.tables.restless())
        self.due = hall.now

    def jobs(self) -> Iterator[Job]:
        """The next few things to do, each to be done before the one after is asked for."""
        hall, logs = self._hall, self._hall.store.logs
        while logs.needs_filing:
            logs.file(logs.unfiled(_TABLES_FILED_AT_ONCE), hall.now)
        if self.due > hall.now:
            return
        for _ in range(_JOBS_A_ROUND):
            job = next(self._jobs, None)
            if job is None:
                self._jobs, self.due = self._sweep(), hall.now + self._rest
                return
            yield job

    def _sweep(self) -> Iterator[Job]:
        hall, store, limits = self._hall, self._hall.store, self._hall.limits
        for rate in self._rates:
            rate.forget_idle(hall.now)
        if not store.has_space:
            return
        unfiled = store.logs.unfiled()
        for start in range(0, len(unfiled), _TABLES_FILED_AT_ONCE):
            yield partial(store.logs.file, unfiled[start : start + _TABLES_FILED_AT_ONCE], hall.now)
        for id in store.tables.expired(*self._deadlines()):
            yield partial(self._expire, id)
        last_visit = hall.now - limits.idle_player_seconds
        for player in store.players.forgettable(last_visit):
            yield partial(self._forget, player, last_visit)

    def _deadlines(self) -> tuple[float, float]:
        now, limits = self._hall.now, self._hall.limits
        return now - limits.waiting_table_seconds, now - limits.idle_game_seconds

    def _expire(self, id: str) -> None:
        # Requests have been handled since the sweep began, and may have saved the table.
        store = self._hall.store
        if not store.logs.has_unfiled(id) and store.tables.is_expired(id, *self._deadlines()):
            self._umpire.abandon(id)

    def _forget(self, player: int, last_visit: float) -> None:
        store = self._hall.store
        if player in self._hall.online:
            store.players.note_visit(player, self._hall.now)
        elif store.players.is_forgettable(player, last_visit):
            for id in store.tables.seating(player):
                self._umpire.abandon(id)
            store.players.forget(player)
