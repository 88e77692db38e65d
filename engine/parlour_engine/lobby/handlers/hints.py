"""`hint` and `advise`. The asker's prompt goes to `expert`, and its advice becomes the reply."""

from itertools import count

from attrs import evolve

from parlour_engine.config import Limits
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.rollback import UndoableDict
from parlour_engine.timers import UndoableTimers
from parlour_protocol.errors import Refusal
from parlour_protocol.names import HINT_LEVEL
from parlour_protocol.pushes import Consult
from parlour_protocol.replies import Advice, Error, Ok, Reply, RequestId
from parlour_protocol.requests import Advise, Hint

# After this long, the asker is told to ask again.
_SECONDS_FOR_ADVICE = 10


class Hints:
    def __init__(
        self, transaction: Transaction, limits: Limits, sessions: Sessions, tables: LiveTables
    ) -> None:
        self._transaction = transaction
        self._limits = limits
        self._sessions = sessions
        self._tables = tables
        self._tickets = count(1)
        self._askers = UndoableDict[int, tuple[Session, RequestId, str | None]](transaction.undo)
        """By ticket: who waits, for which request, and the action that they asked about."""
        self.deadlines = UndoableTimers[int](transaction.undo)
        """By ticket."""

    def hint(self, session: Session, request: Hint) -> None:
        table = self._tables.get(request.table)
        running, seat = table.prompted(table.own_seats(session), request.turn)
        if table.details.rated or table.details.ladder:
            raise Refusal("not_allowed", "There are no hints in a rated game.")
        if table.details.people != {session.player_id}:
            raise Refusal("not_allowed", "Hints are only for games against the house.")
        about = None if request.action is None else running.game.read_action(seat, request.action)
        adviser = self._sessions.house(HINT_LEVEL)
        if adviser is None:
            raise Refusal("unavailable", "The house is not running, so there are no hints.")
        if session.open_hints >= self._limits.open_hints:
            raise Refusal("limit", "You are waiting for too many hints already.")
        if not table.details.assisted:
            self._tables.save(table, evolve(table.details, assisted=True))
        ticket, asker = next(self._tickets), table.details.occupant(seat).name
        prompt, line_bytes = running.prompt(seat), self._limits.line_bytes
        self._transaction.send(
            adviser, Consult(ticket, asker, prompt, session.share, about, line_bytes)
        )
        self._askers[ticket] = session, session.request_id, about
        self.deadlines.set(ticket, self._transaction.now + _SECONDS_FOR_ADVICE)
        session.open_hints += 1

    def advise(self, session: Session, request: Advise) -> Ok:
        if not session.capabilities.gives_advice:
            raise Refusal("not_allowed", f"Only the house's {HINT_LEVEL} gives advice.")
        if request.ticket in self._askers:
            *_, about = self._askers[request.ticket]
            advice = Advice(request.action, request.why, request.unit, request.values, about)
            self._answer(request.ticket, advice)
        return Ok()

    def give_up(self, ticket: int) -> None:
        self._answer(ticket, Error("unavailable", "The expert is busy. Ask again in a moment."))

    def _answer(self, ticket: int, body: Advice | Error) -> None:
        session, id, _ = self._askers[ticket]
        self._askers.discard(ticket)
        self.deadlines.cancel(ticket)
        session.open_hints -= 1
        self._transaction.send(session, Reply(id, body))
