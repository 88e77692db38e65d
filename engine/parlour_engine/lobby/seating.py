"""Making tables, and taking and giving up seats."""

from collections.abc import Sequence

import attrs
from attrs import frozen

from parlour_engine.booking import Booking, Seat
from parlour_engine.codes import new_seed, new_table_id
from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.offers import Offers
from parlour_engine.lobby.roll import Roll
from parlour_engine.lobby.room import Room
from parlour_engine.lobby.umpire import Umpire
from parlour_engine.lobby.visitor import Visitor
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Joined, Left
from parlour_protocol.games import find_game
from parlour_protocol.names import name_key
from parlour_protocol.replies import Created, Ok, SeatTaken, TableView
from parlour_protocol.requests import Create, Invite, Join, Leave, Sitter, Watch
from parlour_protocol.wording import counted

DEFAULT_OPPONENT = "tyro"


@frozen
class Claim:
    """Somebody who is about to be given a seat."""

    number: int
    visitor: Visitor
    label: str | None
    salt: str = ""


class Seating:
    def __init__(self, hall: Hall, roll: Roll, offers: Offers, umpire: Umpire) -> None:
        self._hall = hall
        self._roll = roll
        self._offers = offers
        self._umpire = umpire

    def create(self, visitor: Visitor, request: Create) -> Created:
        hall, spec = self._hall, find_game(request.game)
        entries = request.seats
        if entries is None:
            entries = ["me", *[DEFAULT_OPPONENT] * (spec.seats[0] - 1)]
        seed = new_seed() if request.seed is None else request.seed
        terms = GameConfig(spec.name, len(entries), seed, request.options, request.setup)
        game = terms.new_game(hall.registry, salts=())
        claims = self._claims(visitor, entries, spec.name, request.clock)
        self._check_table_limit(visitor)
        watches = all(claim.visitor is not visitor for claim in claims)
        if watches:
            self._check_watch_limit(visitor)
        creator = self._roll.identify(visitor, new_tables=1)

        # With the defaults filled in, a stored game does not change if a default ever does.
        setup = None if request.setup is None else plain(game.setup)
        booking = Booking(
            id=new_table_id(request.private, lambda id: bool(hall.store.tables.number(id))),
            terms=attrs.evolve(terms, options=plain(game.options), setup=setup),
            rules=game.version,
            creator=creator.id,
            creator_name=creator.name,
            seats=[None] * terms.seats,
            clock=request.clock,
            private=request.private,
            fixed=request.seed is not None or setup is not None,
        )
        room = Room(booking)
        hall.open(room)
        if watches:
            self._start_watching(room, visitor)
        self._seat(room, claims, by=visitor)
        return Created(booking.id, booking.commit)

    def join(self, visitor: Visitor, request: Join) -> SeatTaken:
        room = self._hall.find(request.table)
        number = _open_seat(room, request.seat)
        self.take_seats(room, [Claim(number, visitor, request.label, request.salt)])
        return SeatTaken(number)

    def take_seats(self, room: Room, claims: Sequence[Claim]) -> None:
        """Gives open seats to one visitor who asked for them."""
        visitor, booking = claims[0].visitor, room.booking
        if visitor.player_id != booking.creator and not booking.seats_of(visitor.player_id):
            self._check_table_limit(visitor)
        self._roll.identify(visitor)
        self._seat(room, claims, by=visitor, is_news=True)

    def invite(self, visitor: Visitor, request: Invite) -> SeatTaken:
        room = self._hall.find(request.table)
        booking = room.booking
        if visitor.player_id != booking.creator:
            raise Refusal("not_allowed", f"Only the creator of table {room.id} can invite players.")
        number = _open_seat(room, request.seat)
        player = self._hall.store.players.named(request.player)
        again = bool(player and booking.seats_of(player.id))
        guest = self._offers.find(visitor, request.player, booking.terms.game, booking.clock, again)
        self._hall.store.require_space()
        self._seat(room, [Claim(number, guest, request.label)], by=visitor, is_news=True)
        return SeatTaken(number)

    def watch(self, visitor: Visitor, request: Watch) -> TableView:
        room = self._hall.find(request.table)
        if room.booking.outcome:
            self._hall.send(visitor, room.result(visitor))
        elif room.id not in visitor.watching:
            self._check_watch_limit(visitor)
            self._start_watching(room, visitor)
        return room.view(None)

    def leave(self, visitor: Visitor, request: Leave) -> Ok:
        hall = self._hall
        room = hall.find(request.table)
        booking = room.booking
        seats = [] if booking.outcome else booking.seats_of(visitor.player_id)
        if seats and room.table:
            raise Refusal("not_allowed", "The game has started: you can resign, but not leave.")
        if seats:
            hall.store.require_space()
            hall.announce(room, [Left(s, booking.sitter(s).shown) for s in seats], but=visitor)
            for seat in seats:
                booking.put(seat, None)
            hall.save(booking)
        hall.dismiss(room, visitor)
        return Ok()

    def _claims(
        self, visitor: Visitor, entries: Sequence[str | Sitter], game: str, clock: float
    ) -> list[Claim]:
        claims = []
        for number, entry in enumerate(entries):
            sitter = Sitter(entry) if isinstance(entry, str) else entry
            if name_key(sitter.player) == "me":
                claims.append(Claim(number, visitor, sitter.label))
            elif name_key(sitter.player) != "open":
                guest = self._offers.find(visitor, sitter.player, game, clock, again=False)
                claims.append(Claim(number, guest, sitter.label))
        return claims

    def _seat(
        self, room: Room, claims: Sequence[Claim], by: Visitor, is_news: bool = False
    ) -> None:
        """Fills seats, and starts the game if none is left open."""
        hall, booking = self._hall, attrs.evolve(room.booking)
        for claim in claims:
            player = claim.visitor.player
            assert player, "whoever is seated has been identified"
            # A salt would change the deals that a fixed table is there to repeat.
            salt = "" if booking.fixed else claim.salt
            invited = claim.visitor is not by
            seat = Seat(player.id, player.name, player.house, claim.label, salt, invited)
            booking.put(claim.number, seat)
        # Dealing comes before any change, so that a bug in a game's opening leaves none.
        table = (
            RunningGame(booking.id, hall.registry, booking.terms, booking.salts)
            if all(booking.seats)
            else None
        )
        room.booking = booking
        hall.save(booking)
        for claim in claims:
            if is_news:
                joined = Joined(claim.number, booking.sitter(claim.number).shown)
                hall.announce(room, [joined], but=claim.visitor)
            hall.admit(room, claim.visitor)
            hall.send(claim.visitor, room.seated(claim.number))
        if table:
            self._umpire.start(room, table)

    def _start_watching(self, room: Room, visitor: Visitor) -> None:
        self._hall.admit(room, visitor)
        visitor.watching.add(room.id)

    def _check_table_limit(self, visitor: Visitor) -> None:
        most = self._hall.limits.tables_per_player
        if visitor.player and self._hall.store.tables.count_chosen(visitor.player.id) >= most:
            tables = counted(most, "unfinished table")
            raise Refusal("limit", f"You have {tables} already. Finish or resign a game first.")

    def _check_watch_limit(self, visitor: Visitor) -> None:
        most = self._hall.limits.watched_tables
        if len(visitor.watching) >= most:
            raise Refusal("limit", f"You are watching {counted(most, 'table')}. Leave one first.")


def _open_seat(room: Room, wanted: int | None) -> int:
    seats = room.booking.seats
    if wanted is not None and wanted >= len(seats):
        raise Refusal("bad_request", f"`seat` must be from 0 to {len(seats) - 1} at this table.")
    if room.booking.state != "waiting":
        cause = "is over" if room.booking.outcome else "has no open seat"
        raise Refusal("table_full", f"Table {room.id} {cause}.")
    if wanted is not None and seats[wanted]:
        raise Refusal("table_full", f"Seat {wanted} at table {room.id} is taken.")
    return seats.index(None) if wanted is None else wanted
