"""Who is here and which tables are in memory, and so who is told what.

A table wakes when somebody asks for it, by running its log again. It goes back to sleep as soon as
nothing could happen there unasked. So memory follows the tables in play.
"""

from collections.abc import Iterable

from parlour_engine.booking import Booking
from parlour_engine.config import Limits
from parlour_engine.games import RULES
from parlour_engine.lobby.clocks import Clocks
from parlour_engine.lobby.room import Room
from parlour_engine.lobby.visitor import Mail, Visitor
from parlour_engine.running_game import RunningGame
from parlour_engine.store import Store
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event, PrivateEvent
from parlour_protocol.pushes import Push, TableEvent
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Reply
from parlour_protocol.wording import quoted


class Hall:
    def __init__(self, store: Store, registry: GameRegistry, limits: Limits, now: float) -> None:
        self.store = store
        self.registry = registry
        self.limits = limits
        self.now = now
        self.online: dict[int, Visitor] = {}
        """By player."""
        self.rooms: dict[str, Room] = {}
        self.clocks = Clocks()
        self.outbox: list[Mail] = []
        self._touched: list[Room] = []

    def find(self, id: str) -> Room:
        """The table, woken if need be. Raises an `unknown_table` Refusal."""
        room = self.rooms.get(id)
        if room is None:
            return self._wake(self.booking(id))
        self._touched.append(room)
        return room

    def booking(self, id: str) -> Booking:
        """For a request that needs no more, and so need not run the log. Raises as `find` does."""
        booking = room.booking if (room := self.rooms.get(id)) else self.store.tables.booking(id)
        if booking is None:
            raise Refusal("unknown_table", f"There is no table {quoted(id)}.")
        return booking

    def open(self, room: Room) -> None:
        self.rooms[room.id] = room
        self._touched.append(room)

    def save(self, booking: Booking) -> None:
        self.store.tables.save(booking, self.now)

    def replayed(self, booking: Booking) -> RunningGame | None:
        """The game as its log leaves it."""
        if not all(booking.seats):
            return None
        rules = RULES.get(booking.terms.game)
        if rules is None or rules.version != booking.rules:
            raise Refusal("unavailable", f"Table {booking.id} needs rules that this server lacks.")
        table = RunningGame(booking.id, self.registry, booking.terms, booking.salts)
        for entry in self.store.logs.read(booking.id):
            table.enter(entry)
        return table

    def _wake(self, booking: Booking) -> Room:
        room = Room(booking, self.replayed(booking))
        if not booking.outcome:
            self.open(room)
            for seat in room.table.turns if room.table else ():
                self.set_clock(room, seat)
            for seat in booking.house_seats:
                house = self.online.get(booking.sitter(seat).player)
                if house and house not in room.audience:
                    self.resume(room, house)
        return room

    def tidy(self) -> None:
        """Lets go of the tables that the last request left with no reason to be in memory."""
        for room in self._touched:
            if not room.is_needed and self.rooms.get(room.id) is room:
                del self.rooms[room.id]
                for visitor in list(room.audience):
                    self.dismiss(room, visitor)
        self._touched.clear()

    def admit(self, room: Room, visitor: Visitor) -> None:
        room.audience[visitor] = None
        visitor.tables.add(room.id)

    def dismiss(self, room: Room, visitor: Visitor) -> None:
        room.audience.pop(visitor, None)
        visitor.tables.discard(room.id)
        visitor.watching.discard(room.id)

    def resume(self, room: Room, visitor: Visitor) -> None:
        """Admits a returning player, and sends their seats and open prompts."""
        self.admit(room, visitor)
        seats = room.booking.seats_of(visitor.player_id)
        for seat in seats:
            self.send(visitor, room.seated(seat))
        for seat in seats:
            if room.table and seat in room.table.turns:
                time = self.clocks.left(room.id, seat, self.now)
                self.send(visitor, room.table.prompt(seat, time))

    def set_clock(self, room: Room, seat: int) -> float | None:
        """Gives the seconds that the seat has, if it is on a clock."""
        clock = room.booking.clock
        if not clock or room.booking.sitter(seat).house:
            return None
        self.clocks.set(room.id, seat, clock)
        return clock

    def sitting_in(self, room: Room, seat: int) -> Visitor | None:
        """The seat's player, if they are there to be told."""
        visitor = self.online.get(room.booking.sitter(seat).player)
        return visitor if visitor in room.audience else None

    def send(self, visitor: Visitor, message: Reply | Push) -> None:
        self.outbox.append(((visitor,), message))

    def announce(self, room: Room, events: Iterable[Event], but: Visitor | None = None) -> None:
        everyone = tuple(room.audience if but is None else room.audience.keys() - {but})
        id, game = room.booking.id, room.booking.terms.game
        for event in events:
            push = TableEvent(id, game, event)
            if not isinstance(event, PrivateEvent):
                self.outbox.append((everyone, push))
            elif visitor := self.sitting_in(room, event.seat):
                self.send(visitor, push)
