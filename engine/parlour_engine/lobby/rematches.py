"""`again`: the same players at a new table."""

from parlour_engine.booking import Booking, Seat
from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.offers import Offers
from parlour_engine.lobby.room import Room
from parlour_engine.lobby.seating import Claim, Seating
from parlour_engine.lobby.visitor import Visitor
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Rematch
from parlour_protocol.replies import Created
from parlour_protocol.requests import Again, Create, Sitter


class Rematches:
    def __init__(self, hall: Hall, offers: Offers, seating: Seating) -> None:
        self._hall = hall
        self._offers = offers
        self._seating = seating

    def again(self, visitor: Visitor, request: Again) -> Created:
        old = self._hall.booking(request.table)
        sitters = old.first_sitters
        own = {
            n: seat for n, seat in enumerate(sitters) if seat and seat.player == visitor.player_id
        }
        if not own:
            raise Refusal("not_seated", f"You had no seat at table {old.id}.")
        if not old.outcome:
            raise Refusal("not_allowed", f"The game at table {old.id} is not over.")
        if old.rematch:
            rematch = self._hall.find(old.rematch)
            if self._sit_down(rematch, visitor, own):
                return Created(rematch.id, rematch.booking.commit)
        return self._create(old, visitor, by=next(iter(own.values())).shown)

    def _sit_down(self, rematch: Room, visitor: Visitor, own: dict[int, Seat]) -> bool:
        booking = rematch.booking
        if booking.outcome:
            return False
        if booking.seats_of(visitor.player_id):
            return True
        if any(booking.seats[number] for number in own):
            return False
        self._seating.take_seats(
            rematch, [Claim(n, visitor, seat.label) for n, seat in own.items()]
        )
        return True

    def _create(self, old: Booking, visitor: Visitor, by: str) -> Created:
        """The game, options and clock are the same, but never the deals."""
        hall = self._hall
        seats = [self._entry(old, visitor, seat) for seat in old.first_sitters]
        request = Create(old.terms.game, old.terms.options, seats, old.clock, old.private)
        created = self._seating.create(visitor, request)
        old.rematch = created.table
        hall.save(old)
        pairs = zip(old.first_sitters, seats, strict=True)
        for player in {seat.player for seat, entry in pairs if seat and entry.player == "open"}:
            if other := hall.online.get(player):
                hall.send(other, Rematch(created.table, old.terms.game, old.id, by))
        return created

    def _entry(self, old: Booking, visitor: Visitor, seat: Seat | None) -> Sitter:
        """A bot that is still on offer is seated at once. A person must ask."""
        if seat is None:
            return Sitter("open")
        if seat.player == visitor.player_id:
            return Sitter("me", seat.label)
        if seat.house:
            return Sitter(seat.name, seat.label)
        bot = self._hall.online.get(seat.player)
        if bot and bot.player and old.terms.game in self._offers.games_offered(bot, visitor):
            return Sitter(bot.player.name, seat.label)
        return Sitter("open")
