"""What can be asked at a table: moving, resigning, looking and talking."""

from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.umpire import Umpire
from parlour_engine.lobby.visitor import Visitor
from parlour_engine.rates import Rate
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Said
from parlour_protocol.records import Entry, Record
from parlour_protocol.replies import GameRecord, Ok, TableView
from parlour_protocol.requests import Act, GetRecord, Resign, Say, View
from parlour_protocol.wording import listed, printable


class Play:
    def __init__(self, hall: Hall, umpire: Umpire) -> None:
        self._hall = hall
        self._umpire = umpire
        self.talk = Rate(
            hall.limits.says_per_ten_seconds, 10, "You are talking too fast. Wait a few seconds."
        )

    def act(self, visitor: Visitor, request: Act) -> Ok:
        room = self._hall.find(request.table)
        seats = room.own_seats(visitor)
        for seat in seats:
            if room.table and room.table.is_repeat(seat, request.turn, request.action):
                return Ok()
        table, seat = room.prompted(seats, request.turn)
        action = table.game.read_action(seat, request.action)
        self._hall.store.require_space()
        self._umpire.enter(room, table, Entry("act", seat, action))
        return Ok()

    def resign(self, visitor: Visitor, request: Resign) -> Ok:
        room = self._hall.find(request.table)
        seats = room.own_seats(visitor, request.seat)
        if room.booking.outcome:
            raise Refusal("not_allowed", "The game is over.")
        if room.table is None:
            raise Refusal("not_allowed", "The game has not started: you can simply leave.")
        if len(seats) > 1:
            message = f"`seat` is missing: you have seats {listed(seats)}, so say which resigns."
            raise Refusal("bad_request", message)
        self._hall.store.require_space()
        self._umpire.resign(room, room.table, seats[0])
        return Ok()

    def view(self, visitor: Visitor, request: View) -> TableView:
        room = self._hall.find(request.table)
        if request.seat is None and not room.booking.seats_of(visitor.player_id):
            return room.view(None)
        return room.view(room.own_seats(visitor, request.seat)[0])

    def say(self, visitor: Visitor, request: Say) -> Ok:
        most = self._hall.limits.say_characters
        if len(request.text) > most:
            raise Refusal("bad_request", f"`text` must have at most {most:,} characters.")
        text = printable(request.text)
        if not text:
            raise Refusal("bad_request", "`text` has nothing in it that can be shown.")
        room = self._hall.find(request.table)
        seat = room.own_seats(visitor)[0]
        if room.booking.outcome:
            raise Refusal("not_allowed", "The game is over, and its table is closed.")
        self.talk.spend(visitor.player_id, self._hall.now)
        self._hall.announce(room, [Said(seat, text)])
        return Ok()

    def record(self, visitor: Visitor, request: GetRecord) -> GameRecord:
        booking = self._hall.booking(request.table)
        terms = booking.terms
        if not booking.outcome:
            raise Refusal("not_allowed", "There is no record until the game is over.")
        if not booking.shows_seed_to(visitor.player_id):
            raise Refusal("not_allowed", "Only its creator gets the record of a fixed table.")
        record = Record(
            table=booking.id,
            game=terms.game,
            rules=booking.rules,
            options=terms.options or {},
            setup=terms.setup,
            players=booking.players,
            commit=booking.commit,
            seed=terms.seed,
            salts=booking.salts,
            log=self._hall.store.logs.read(booking.id),
            result=booking.outcome,
        )
        return GameRecord(record)
