"""Moving games on: each change is applied, logged and told, in that order."""

from collections import Counter
from collections.abc import Sequence

from parlour_engine.booking import Seat
from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.roll import Roll
from parlour_engine.lobby.room import Room
from parlour_engine.running_game import TIMEOUTS_TO_RESIGN, RunningGame
from parlour_protocol.events import Event, Resigned, Start, TimedOut
from parlour_protocol.records import Entry, Outcome

SUCCESSOR = "tyro"
# With two seats, the one who is left has simply won.
_FEWEST_SEATS_TO_PLAY_ON = 3


class Umpire:
    def __init__(self, hall: Hall, roll: Roll) -> None:
        self._hall = hall
        self._roll = roll

    def start(self, room: Room, table: RunningGame) -> None:
        room.table = table
        players = [seat.shown for seat in room.booking.seats if seat]
        self._tell(room, table, [Start(players), *table.opening], since_turn=0)

    def enter(self, room: Room, table: RunningGame, entry: Entry, *first: Event) -> None:
        """Makes a valid change. The events in `first` are told before those that it causes."""
        since_turn = table.latest_turn
        try:
            events = table.enter(entry)
        except Exception:
            # A bug in the rules has left the game half changed, but its log is sound.
            room.table = self._hall.replayed(room.booking)
            raise
        self._hall.store.logs.append(room.id, entry)
        if room.booking.clock and entry.seat is not None:
            self._hall.clocks.stop(room.id, entry.seat)
        self._tell(room, table, [*first, *events], since_turn)

    def time_out(self, id: str, seat: int) -> None:
        room = self._hall.find(id)
        table = room.table
        assert table, "only a running game has clocks"
        if not self._hall.store.has_space:
            # The seat could not have moved either.
            self._hall.set_clock(room, seat)
        elif table.timeouts[seat] + 1 < TIMEOUTS_TO_RESIGN:
            entry = Entry("timeout", seat, table.game.legal(seat)[0])
            self.enter(room, table, entry, TimedOut(seat))
        else:
            self._hall.announce(room, [TimedOut(seat)])
            self.resign(room, table, seat)

    def resign(self, room: Room, table: RunningGame, seat: int) -> None:
        hall, booking = self._hall, room.booking
        resigner, house = booking.sitter(seat), self._roll.house(SUCCESSOR)
        others = booking.people - {resigner.player}
        if not (
            house and house.player and others and len(booking.seats) >= _FEWEST_SEATS_TO_PLAY_ON
        ):
            self.enter(room, table, Entry("resign", seat), Resigned(seat))
            return
        hall.announce(room, [Resigned(seat, SUCCESSOR)])
        if watcher := hall.sitting_in(room, seat):
            watcher.watching.add(room.id)
        booking.resigners = [*booking.resigners, (seat, resigner)]
        booking.put(seat, Seat(house.player.id, SUCCESSOR, house=True, invited=True))
        hall.save(booking)
        hall.admit(room, house)
        hall.send(house, room.seated(seat))
        self.enter(room, table, Entry("hand_over", seat))

    def abandon(self, id: str) -> None:
        room = self._hall.find(id)
        if room.table:
            self.enter(room, room.table, Entry("abandon"))
        else:
            self._hall.store.logs.append(id, Entry("abandon"))
            self._finish(room, Outcome("abandoned", [0] * len(room.booking.seats), (), (), {}))

    def _tell(
        self, room: Room, table: RunningGame, events: Sequence[Event], since_turn: int
    ) -> None:
        """Sends the events, and then the prompts that are new or the result."""
        hall = self._hall
        hall.announce(room, events)
        for seat, turn in table.turns.items():
            if turn > since_turn:
                time = hall.set_clock(room, seat)
                if visitor := hall.sitting_in(room, seat):
                    hall.send(visitor, table.prompt(seat, time))
        if table.outcome:
            self._finish(room, table.outcome)
            if not room.booking.fixed and table.outcome.reason != "abandoned":
                self._count(room, table, table.outcome)

    def _finish(self, room: Room, outcome: Outcome) -> None:
        room.booking.outcome = outcome
        self._hall.save(room.booking)
        for seat in range(len(room.booking.seats)):
            self._hall.clocks.stop(room.id, seat)
        for visitor in room.audience:
            self._hall.send(visitor, room.result(visitor))

    def _count(self, room: Room, table: RunningGame, outcome: Outcome) -> None:
        """Adds the game to each player's statistics once, by their best seat."""
        booking, players = room.booking, self._hall.store.players
        sitters = booking.first_sitters
        best_last = sorted(range(len(sitters)), key=lambda seat: (seat in outcome.winners, -seat))
        seat_of = {sitter.player: seat for seat in best_last if (sitter := sitters[seat])}
        for player, seat in seat_of.items():
            totals = players.totals(player)
            of_game = totals.setdefault(booking.terms.game, Counter())
            won = seat in outcome.winners
            of_game.update(played=1, won=int(won))
            table.game.tally(seat, won, of_game)
            players.set_totals(player, totals)
