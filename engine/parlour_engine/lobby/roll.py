"""Which player each connection is: arriving, leaving, and coming back."""

from functools import partial

from parlour_engine.codes import new_guest_name
from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.visitor import Visitor
from parlour_engine.rates import Rate
from parlour_engine.store.players import Player
from parlour_protocol.events import Away, Back
from parlour_protocol.names import HOUSE
from parlour_protocol.pushes import Bye


class Roll:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._players = hall.store.players
        self.house_players = {name: p for name in HOUSE if (p := self._players.named(name))}
        self.creations = Rate(
            hall.limits.creations_per_address_per_minute,
            60,
            "Too many new players and tables have come from your address. Wait a minute.",
        )

    def house(self, name: str) -> Visitor | None:
        """A player of the house, if it is up."""
        visitor = self._hall.online.get(self.house_players[name].id)
        return visitor if visitor and visitor.offer else None

    def identify(self, visitor: Visitor, new_tables: int = 0) -> Player:
        """The visitor's player, who is a new guest if need be.

        This is the last check of a request that changes something, and its first change.
        """
        hall = self._hall
        hall.store.require_space()
        if not visitor.is_local:
            self.creations.spend(visitor.address, hall.now, new_tables + (visitor.player is None))
        if visitor.player is None:
            visitor.player = self._players.add(self.guest_name(), hall.now)
            hall.online[visitor.player.id] = visitor
        return visitor.player

    def guest_name(self) -> str:
        return new_guest_name(lambda name: self._players.named(name) is not None)

    def sign_in(self, visitor: Visitor, player: Player) -> None:
        """Makes the visitor an existing player, in place of any other connection."""
        hall = self._hall
        self._sign_out(visitor)
        if older := hall.online.get(player.id):
            hall.send(older, Bye("replaced"))
            self.depart(older)
        visitor.player = player
        hall.online[player.id] = visitor
        self._note_visit(player)
        if player.house:
            # The house's other games are asleep, and it is told of each one when that wakes.
            tables = [id for id, room in hall.rooms.items() if room.booking.seats_of(player.id)]
        else:
            tables = hall.store.tables.seating(player.id)
        visitor.errands = [partial(self._resume, visitor, id) for id in reversed(tables)]

    def _resume(self, visitor: Visitor, id: str) -> None:
        room = self._hall.find(id)
        already_told = visitor.is_house and visitor in room.audience
        if not room.booking.outcome and not already_told:
            seats = room.booking.seats_of(visitor.player_id)
            self._hall.announce(room, map(Back, seats), but=visitor)
            if seats:
                self._hall.resume(room, visitor)

    def depart(self, visitor: Visitor) -> None:
        visitor.gone = True
        self._sign_out(visitor)
        for id in list(visitor.tables):
            self._hall.dismiss(self._hall.find(id), visitor)

    def _sign_out(self, visitor: Visitor) -> None:
        hall, player = self._hall, visitor.player
        if player is None:
            return
        del hall.online[player.id]
        visitor.player = visitor.offer = None
        visitor.errands.clear()
        self._note_visit(player)
        for room in map(hall.find, list(visitor.tables)):
            hall.announce(room, map(Away, room.booking.seats_of(player.id)), but=visitor)
            if room.id not in visitor.watching:
                hall.dismiss(room, visitor)

    def _note_visit(self, player: Player) -> None:
        if not player.house and self._hall.store.has_space:
            self._players.note_visit(player.id, self._hall.now)
