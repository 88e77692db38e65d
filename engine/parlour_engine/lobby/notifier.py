"""Sends a table's events and prompts to the sessions that may see them."""

from collections.abc import Sequence

from attrs import frozen

from parlour_engine.lobby.clocks import Clocks
from parlour_engine.lobby.frames import Frames
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.running_game import RunningGame
from parlour_protocol.events import Event, PrivateEvent
from parlour_protocol.pushes import Attendance, TableEvent, TableNotice


@frozen
class Notifier:
    _transaction: Transaction
    _sessions: Sessions
    _clocks: Clocks
    _frames: Frames

    def session_in(self, table: LiveTable, seat: int) -> Session | None:
        """The session of the seat's player, if it is at the table."""
        session = self._sessions.of(table.details.occupant(seat).player)
        return session if session in table.audience else None

    def announce(
        self, table: LiveTable, events: Sequence[Event], but: Session | None = None
    ) -> None:
        """A private event goes to its own seat alone."""
        everyone = tuple(table.audience if but is None else table.audience.keys() - {but})
        id, game = table.details.id, table.game
        for event in events:
            push = TableEvent(id, game, event)
            if not isinstance(event, PrivateEvent):
                self._transaction.send_to_all(everyone, push)
            elif session := self.session_in(table, event.seat):
                self._transaction.send(session, push)
        for session in everyone:
            if session.wants_frames:
                self._frames.send(table, everyone, events)
                break

    def show(self, table: LiveTable, session: Session) -> None:
        """Sends a session that has just come to the table its first frame, if it wants frames."""
        if session.wants_frames:
            self._frames.greet(table, session)

    def prompt(self, table: LiveTable, running: RunningGame, seat: int) -> None:
        """Sends a prompt that has just opened, and gives the seat a fresh clock."""
        time = self._clocks.restart(table.details, seat) if table.details.clock else None
        if session := self.session_in(table, seat):
            self._transaction.send(session, running.prompt(seat, time))

    def catch_up(self, table: LiveTable, session: Session) -> None:
        """Sends a returning player their seats and their open prompts."""
        seats, running = table.details.seats_of(session.player_id), table.running_game
        self.start_missing_clocks(table)
        for seat in seats:
            self._transaction.send(session, table.seated(seat))
        self.show(table, session)
        if table.details.rules_changed:
            text = f"The rules have changed since table {table.id} began. It uses the new ones."
            self._transaction.send(session, TableNotice([table.id], text))
        for seat in seats:
            if running and seat in running.turns:
                time = self._clocks.left(table.id, seat, self._transaction.now)
                self._transaction.send(session, running.prompt(seat, time))

    def tell_the_house_who_waits(self, table: LiveTable, newcomer: Session | None = None) -> None:
        """Call this when somebody has come or gone. The house serves first those who are there."""
        house: list[Session] = []
        players: list[Session] = []
        for seat in filter(None, table.details.seats):
            session = self._sessions.of(seat.player)
            if session and session in table.audience and session not in house:
                (house if seat.house else players).append(session)
        if not house:
            return
        first = next((each for each in players or table.audience if each not in house), None)
        if table.details.ladder:  # The ladder's games go last, with those that nobody is at.
            players, first = [], None
        attendance = Attendance(table.id, bool(players), first.share if first else ())
        if attendance != table.attendance:
            table.attendance = attendance
            self._transaction.send_to_all(house, attendance)
        elif newcomer and newcomer in house:
            self._transaction.send(newcomer, attendance)

    def start_missing_clocks(self, table: LiveTable) -> None:
        """Clocks are not stored, so after a restart each open prompt gets a fresh one."""
        if table.details.clock and (running := table.running_game):
            for seat in running.turns:
                if self._clocks.left(table.id, seat, self._transaction.now) is None:
                    self._clocks.restart(table.details, seat)
