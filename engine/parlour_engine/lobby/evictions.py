"""Takes a player out of the server: their connection, their seats and, if need be, their name."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve, frozen

from parlour_engine.lobby.game_runner import GameRunner
from parlour_engine.lobby.handlers.seating import Seating
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.store import Store
from parlour_engine.table_details import Seat, TableDetails
from parlour_protocol.pushes import Bye

NO_NAME = "(removed)"
"""Nobody can take it as a name, since it has brackets."""

Jobs = Iterator[Callable[[], None]]
"""Each is small enough for one transaction."""


@frozen
class Evictions:
    _transaction: Transaction
    _store: Store
    _tables: LiveTables
    _presence: Presence
    _seating: Seating
    _runner: GameRunner

    def disconnect(self, session: Session | None) -> None:
        if session and not session.ended:
            self._transaction.send(session, Bye("removed"))
            self._presence.end(session)

    def end_table(self, id: str) -> None:
        if id in self._tables.held:
            self._tables.held.abandon(id)
        else:
            self._runner.abandon(id)

    def unseat(self, player: int) -> Jobs:
        """So that nobody is left waiting for them."""
        return (partial(self._unseat, player, id) for id in self._store.tables.seated_at(player))

    def _unseat(self, player: int, id: str) -> None:
        if id in self._tables.held:
            self.end_table(id)
            return
        table = self._tables.get(id)
        if table.details.state == "waiting":
            self._seating.free_seats(table, player)
        for seat in table.details.seats_of(player):
            if not table.details.outcome and (running := table.running_game):
                self._runner.resign(table, running, seat)

    def erase_name(self, player: int) -> Jobs:
        """Others' tables keep their moves. A finished table that had nobody else is deleted."""
        return (
            partial(self._erase_name, player, id) for id in self._store.tables.of_member(player)
        )

    def _erase_name(self, player: int, id: str) -> None:
        if id in self._tables.held:
            self.end_table(id)
        table = self._tables.get(id)
        details = table.details
        people = {seat.player for seat in details.original_seats if seat and not seat.house}
        if details.outcome and people | {details.creator} == {player}:
            self._tables.delete_finished(id)
        else:
            self._tables.save(table, _without_name(details, player))
            self._store.reviews.delete(id)  # It has the names, and can be made again.


def _without_name(details: TableDetails, player: int) -> TableDetails:
    def blank(seat: Seat) -> Seat:
        return evolve(seat, name=NO_NAME, label=None) if seat.player == player else seat

    # The house stands in under the name of the player who is absent.
    stood_in = {number for number, seat in details.absent if seat.player == player}
    seats = [
        seat and (evolve(seat, label=NO_NAME) if number in stood_in else blank(seat))
        for number, seat in enumerate(details.seats)
    ]
    return evolve(
        details,
        creator_name=NO_NAME if details.creator == player else details.creator_name,
        seats=seats,
        resigners=[(number, blank(seat)) for number, seat in details.resigners],
        absent=[(number, blank(seat)) for number, seat in details.absent],
    )
