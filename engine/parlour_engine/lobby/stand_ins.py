"""The house plays the seat of a player who has gone, and gives it back when they return.

Meanwhile the seat is the house's, under its player's name, so moves, prompts and recovery work as
they do for any seat of the house. The table's details say who is `absent`, and for which moves.
"""

from math import ceil

from attrs import frozen

from parlour_engine.lobby.clocks import Clocks
from parlour_engine.lobby.game_runner import SUCCESSOR
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.store.players import Players
from parlour_engine.table_details import Seat, TableDetails
from parlour_protocol.errors import Refusal
from parlour_protocol.events import StoodIn
from parlour_protocol.pushes import TableNotice
from parlour_protocol.wording import counted, listed

# Each is stored with the table, whose details must stay small.
_MOST_AT_A_TABLE = 100
# Or a player who is losing could unrate the game whenever the other's phone went to sleep.
_SECONDS_TO_COME_BACK = 120


@frozen
class StandIns:
    _transaction: Transaction
    _sessions: Sessions
    _tables: LiveTables
    _notifier: Notifier
    _clocks: Clocks
    _players: Players
    _server_started: float

    def call(self, table: LiveTable, caller: Session, seat: int | None) -> None:
        """For every player who has gone, or only for the one who has this seat."""
        table.own_seats(caller)
        if table.details.ladder:
            raise Refusal("not_allowed", "On the ladder, a bot that has gone loses on time.")
        running = None if table.details.outcome else table.running_game
        if running is None:
            cause = "is over" if table.details.outcome else "has not started"
            raise Refusal("not_allowed", f"The game {cause}.")
        seats, house = self._deserted(table, caller, seat), self._sessions.house(SUCCESSOR)
        if not (house and house.player):
            raise Refusal("unavailable", "The house is not running, so it cannot stand in.")
        details = table.details
        if len(details.stand_ins) >= _MOST_AT_A_TABLE:
            raise Refusal("limit", "The house has stood in at this table too often.")
        for number in seats:
            if table.details.rated:
                self._check_long_gone(details.occupant(number))
            name = details.occupant(number).display_name
            stand_in = Seat(house.player.id, SUCCESSOR, house=True, label=name, invited=True)
            details = details.with_stand_in(number, stand_in, running.entries)
            self._clocks.stop(table.id, number)
        self._tables.save(table, details)
        self._notifier.announce(table, [StoodIn(number, SUCCESSOR) for number in seats])
        self._tables.admit(table, house)
        for number in seats:
            self._transaction.send(house, table.seated(number))
            if number in running.turns:
                self._notifier.prompt(table, running, number)

    def give_back(self, table: LiveTable, session: Session) -> None:
        """Returns any seats that the house is playing for the session's player."""
        details = table.details
        seats = [number for number, seat in details.absent if seat.player == session.player_id]
        if not (seats and (running := table.running_game)):
            return
        house = self._notifier.session_in(table, seats[0])
        try:
            self._tables.save(table, details.with_players_back(seats, running.entries))
        except Refusal as low_disk:
            text = f"Log in again to get your seat at table {table.id} back. {low_disk.message}"
            self._transaction.send(session, TableNotice([table.id], text))
            return
        if house and not table.details.seats_of(house.player_id):
            self._tables.dismiss(table, house)
        text = f"The house played for you at table {table.id}, so that game is not rated."
        self._transaction.send(session, TableNotice([table.id], text))

    def gone(self, details: TableDetails) -> list[int]:
        """In a running game, the seats of the people who are not connected."""
        if details.state != "playing":
            return []
        seats = dict([*enumerate(details.seats), *details.absent]).items()
        return [n for n, s in seats if s and not (s.house or self._sessions.of(s.player))]

    def _check_long_gone(self, seat: Seat) -> None:
        left = max(self._players.last_visit(seat.player), self._server_started)
        if (wait := ceil(left + _SECONDS_TO_COME_BACK - self._transaction.now)) > 0:
            time = counted(wait, "more second")
            raise Refusal("not_allowed", f"The game is rated, so {seat.name} has {time} to return.")

    def _deserted(self, table: LiveTable, caller: Session, wanted: int | None) -> list[int]:
        """The seats to take over. A player who is connected keeps theirs, however slow they are."""
        details = table.details
        others = {
            number: seat
            for number, seat in enumerate(details.seats)
            if seat and not seat.house and seat.player != caller.player_id
        }
        if wanted is not None:
            if wanted not in others:
                raise Refusal("not_allowed", f"No other person is playing seat {wanted}.")
            others = {n: seat for n, seat in others.items() if seat.player == others[wanted].player}
        if gone := [number for number in self.gone(details) if number in others]:
            return gone
        if not others:
            raise Refusal("not_allowed", "The house plays all the other seats already.")
        names = [seat.display_name for seat in others.values()]
        here = f"{listed(names)} {'are' if len(names) > 1 else 'is'} still connected"
        raise Refusal("not_allowed", f"{here}. The house stands in only for somebody who has gone.")
