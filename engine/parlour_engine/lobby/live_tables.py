"""The tables that are in memory, and who is at each of them.

A table is *live* while it is in play: its clocks run, and the house is at its seats. Otherwise it
is *asleep*, and costs nothing but its rows in the store. So memory follows the tables in play.
Looking a table up changes neither state. `settle` does that, as the last step of each transaction,
for the tables that the transaction changed.
"""

from collections import deque
from weakref import WeakSet, WeakValueDictionary

from parlour_engine.config import Limits
from parlour_engine.lobby.held_tables import HeldTables
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.live_table_quota import LiveTableQuota
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.rollback import UndoableDict
from parlour_engine.store import Store
from parlour_engine.table_details import TableDetails
from parlour_protocol.errors import Refusal
from parlour_protocol.wording import quoted

# A game that has just ended or been looked at is likely to be looked at again.
_RECENT_TABLES = 100
# Watchers can go on talking after the result, until this many other watched games have ended.
_TABLES_WITH_LAST_WATCHERS = 1000


class LiveTables:
    def __init__(
        self,
        transaction: Transaction,
        store: Store,
        limits: Limits,
        sessions: Sessions,
        notifier: Notifier,
        held: HeldTables,
    ) -> None:
        self._transaction = transaction
        self._store = store
        self.held = held
        self._sessions = sessions
        self._notifier = notifier
        self.live = UndoableDict[str, LiveTable](transaction.undo)
        self._quota = LiveTableQuota(transaction.undo, limits)
        self._in_memory = WeakValueDictionary[str, LiveTable]()
        """Every table that anything refers to, so that no table ever has two objects."""
        self._recent = deque[LiveTable](maxlen=_RECENT_TABLES)
        self._changed: list[LiveTable] = []
        self._last_watchers = UndoableDict[str, WeakSet[Session]](transaction.undo)

    def get(self, id: str) -> LiveTable:
        """Raises a Refusal if the table is unknown or held. Its game may not be loaded."""
        table = self.live.get(id) or self._in_memory.get(id)
        if table is None:
            details = self._store.tables.details(id)
            if details is None:
                raise Refusal("unknown_table", f"There is no table {quoted(id)}.")
            if id in self.held:
                raise self.held.refusal(details)
            game = self.held.name_of_rules(details) or details.config.game
            table = self._in_memory[id] = LiveTable(self._transaction.undo, details, game)
        return table

    def add(self, details: TableDetails) -> LiveTable:
        """A new table, which the caller must `save`."""
        self._transaction.undo.record(self._in_memory.pop, details.id, None)
        table = LiveTable(self._transaction.undo, details, details.config.game)
        self._in_memory[details.id] = table
        return table

    def save(self, table: LiveTable, details: TableDetails) -> None:
        self._store.tables.save(details, self._transaction.now)
        table.details = details
        self.mark_changed(table)

    def delete_finished(self, id: str) -> None:
        self._store.logs.delete(id, self._transaction.now)
        self._store.tables.delete_finished(id)
        self._store.results.delete_from_the_ladder(id)
        if table := self._in_memory.pop(id, None):
            self._transaction.undo.record(self._in_memory.__setitem__, id, table)

    def admit(self, table: LiveTable, session: Session) -> None:
        """From now on, the session gets the table's events."""
        newcomer = None if session in table.audience else session
        table.audience.add(session)
        session.tables.add(table.id)
        self._notifier.tell_the_house_who_waits(table, newcomer)
        self.mark_changed(table)

    def dismiss(self, table: LiveTable, session: Session) -> None:
        if session in table.audience:
            _part(table, session)
            self._notifier.tell_the_house_who_waits(table)
            self.mark_changed(table)

    def last_watchers(self, id: str) -> list[Session]:
        """Those who saw the game end as watchers, and are still connected."""
        return [session for session in self._last_watchers.get(id, ()) if not session.ended]

    def mark_changed(self, table: LiveTable) -> None:
        if not self._changed:
            self._transaction.undo.record(self._changed.clear)
        self._changed.append(table)

    def unload(self, game: str) -> None:
        """Drops this game's tables' games from memory, so that each must be loaded to be used."""
        for table in list(self._in_memory.values()):
            if table.details.config.game == game:
                table.loaded_game = None

    def keep_for_a_while(self, table: LiveTable) -> None:
        self._recent.append(table)

    def settle(self, cause: Session | None) -> None:
        """Wakes the changed tables that are now in play, and puts the others to sleep."""
        for table in self._changed[:]:
            if not table.is_in_play:
                self._put_to_sleep(table)
            elif table.id not in self.live:
                self._wake(table, cause)
        self._changed.clear()

    def _wake(self, table: LiveTable, cause: Session | None) -> None:
        table.woken_from = cause.address if cause and not cause.is_local else None
        self._quota.take(table)
        self.live[table.id] = table
        self._notifier.start_missing_clocks(table)
        for seat in table.details.house_seats:
            house = self._sessions.of(table.details.occupant(seat).player)
            if house and house not in table.audience:
                self.admit(table, house)
                self._notifier.catch_up(table, house)

    def _put_to_sleep(self, table: LiveTable) -> None:
        if table.id in self.live:
            self.live.discard(table.id)
            self._quota.give_back(table)
            self.keep_for_a_while(table)
        if watchers := [each for each in table.audience if table.id in each.watching]:
            self._last_watchers[table.id] = WeakSet(watchers)
            if len(self._last_watchers) > _TABLES_WITH_LAST_WATCHERS:
                self._last_watchers.discard(next(iter(self._last_watchers)))
        for session in list(table.audience):
            _part(table, session)


def _part(table: LiveTable, session: Session) -> None:
    table.audience.discard(session)
    session.tables.discard(table.id)
    session.watching.discard(table.id)
