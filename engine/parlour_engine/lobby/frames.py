"""Sends the table as it now stands, after each change, to the sessions that asked for frames."""

from collections.abc import Sequence

from attrs import frozen

from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Transaction
from parlour_protocol.events import Event
from parlour_protocol.pushes import Frame
from parlour_protocol.registry import GameRegistry
from parlour_protocol.text.narrator import Narrator
from parlour_protocol.text.table_state import told_apart


@frozen
class Frames:
    _transaction: Transaction
    _registry: GameRegistry

    def send(self, table: LiveTable, sessions: Sequence[Session], events: Sequence[Event]) -> None:
        """All the watchers share one frame, so a crowd costs no more than one."""
        if table.loaded_game is None and all(table.details.seats):
            return  # The game is about to start, or to be loaded, and a frame will follow.
        by_seats: dict[tuple[int, ...], list[Session]] = {}
        for session in sessions:
            if session.wants_frames:
                seats = tuple(table.details.seats_of(session.player_id))
                by_seats.setdefault(seats, []).append(session)
        # If the work is undone, the narrators will have heard of events that did not happen.
        self._transaction.undo.record(table.narrators.clear)
        for seats, readers in by_seats.items():
            words = self._narrator(table, seats).words(events)
            self._transaction.send_to_all(readers, _frame(table, seats, words))

    def _narrator(self, table: LiveTable, seats: tuple[int, ...]) -> Narrator:
        if seats not in table.narrators:
            table.narrators[seats] = self._new_narrator(table, seats)
        return table.narrators[seats]

    def _new_narrator(self, table: LiveTable, seats: tuple[int, ...]) -> Narrator:
        narrator = Narrator(table.id, self._registry[table.game], table.details.players, seats)
        if table.loaded_game:
            narrator.catch_up(table.loaded_game.game.view(None))
        return narrator

    def greet(self, table: LiveTable, session: Session) -> None:
        """For one who has just come. Any narrator of theirs may have missed events."""
        seats = tuple(table.details.seats_of(session.player_id))
        if table.running_game or not all(table.details.seats):
            self._transaction.undo.record(table.narrators.clear)
            table.narrators[seats] = self._new_narrator(table, seats)
            self._transaction.send(session, _frame(table, seats, []))


def _frame(table: LiveTable, seats: Sequence[int], words: Sequence[str]) -> Frame:
    running = table.loaded_game
    to_act = sorted(running.turns) if running else []
    seat = min(set(seats) & set(to_act) or seats, default=None)
    view = running.game.view(seat) if running else None
    players = table.details.players
    names = [player and name for player, name in zip(players, told_apart(players), strict=True)]
    return Frame(table.id, table.game, seat, names, view, to_act, words)
