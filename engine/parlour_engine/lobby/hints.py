"""`hint`: the asker's own prompt goes to `expert`, and its advice comes back as the reply."""

from itertools import count

from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.roll import Roll
from parlour_engine.lobby.visitor import Visitor
from parlour_engine.timers import Timers
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Consult
from parlour_protocol.replies import Advice, Error, Ok, Reply, RequestId
from parlour_protocol.requests import Advise, Hint

ADVISER = "expert"
PATIENCE = 10


class Hints:
    def __init__(self, hall: Hall, roll: Roll) -> None:
        self._hall = hall
        self._roll = roll
        self._tickets = count(1)
        self._askers: dict[int, tuple[Visitor, RequestId]] = {}
        self.timers = Timers[int]()

    def hint(self, visitor: Visitor, request: Hint) -> None:
        hall = self._hall
        room = hall.find(request.table)
        table, seat = room.prompted(room.own_seats(visitor), request.turn)
        if room.booking.people != {visitor.player_id}:
            raise Refusal("not_allowed", "Hints are only for games against the house.")
        adviser = self._roll.house(ADVISER)
        if adviser is None:
            raise Refusal("unavailable", "The house is not running, so there are no hints.")
        if visitor.open_hints >= hall.limits.open_hints:
            raise Refusal("limit", "You are waiting for too many hints already.")
        ticket = next(self._tickets)
        hall.send(adviser, Consult(ticket, room.booking.sitter(seat).name, table.prompt(seat)))
        self._askers[ticket] = visitor, visitor.request_id
        self.timers.set(ticket, hall.now + PATIENCE)
        visitor.open_hints += 1

    def advise(self, visitor: Visitor, request: Advise) -> Ok:
        if visitor is not self._roll.house(ADVISER):
            raise Refusal("not_allowed", f"Only the house's {ADVISER} gives advice.")
        if request.ticket in self._askers:
            self._answer(request.ticket, Advice(request.action, request.why))
        return Ok()

    def give_up(self, ticket: int) -> None:
        self._answer(ticket, Error("unavailable", "The expert is busy. Ask again in a moment."))

    def _answer(self, ticket: int, body: Advice | Error) -> None:
        visitor, id = self._askers.pop(ticket)
        self.timers.cancel(ticket)
        visitor.open_hints -= 1
        self._hall.send(visitor, Reply(id, body))
