"""Runs each request's handler, and each piece of background work, in a transaction."""

from collections.abc import Callable
from functools import partial
from types import GeneratorType

from argon2 import PasswordHasher

from parlour_engine.config import Limits
from parlour_engine.game_faults import FAULTS
from parlour_engine.lobby.live_table import GameNotLoaded
from parlour_engine.lobby.parts import Parts
from parlour_engine.lobby.session import Answer, BlockingJob, InPieces, Session, Step
from parlour_engine.lobby.transaction import Outgoing, outgoing
from parlour_engine.store import Store, StoreError
from parlour_protocol import requests
from parlour_protocol.errors import Refusal
from parlour_protocol.names import HOUSE
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok, Reply, RequestId
from parlour_protocol.requests import Request


class Lobby:
    def __init__(
        self,
        store: Store,
        registry: GameRegistry,
        limits: Limits,
        now: float,
        hasher: PasswordHasher | None = None,
    ) -> None:
        self._parts = parts = Parts(store, registry, limits, now, hasher or PasswordHasher())
        self._transaction = parts.transaction
        self._handlers = parts.handlers
        self._overruns = parts.overruns
        self.tables = parts.tables
        self.held = parts.held
        self.ladder_matchmaker = parts.ladder_matchmaker
        self.ladder_standings = parts.ladder_standings
        self.admin_secret = parts.admin_secret

    def open_session(self, address: str, is_local: bool) -> Session:
        return Session(self._transaction.undo, address, is_local)

    def handle(
        self, session: Session, id: RequestId, request: Request[Ok], now: float
    ) -> list[Outgoing]:
        """For a session that has no `job` and no `pending_steps`. It may have either afterwards."""
        if id is not session.request_id:
            session.request_id = id
        handler = self._handle_warily if self._overruns.recent else self._handlers[type(request)]
        work = partial(handler, session, request)
        return self._take(Step(work, is_request=True), session, now)

    def _handle_warily(self, session: Session, request: Request[Ok]) -> Answer:
        """While a game's rules have been getting stuck."""
        table = getattr(request, "table", None)
        if isinstance(request, requests.Create | requests.Seek | requests.FillSeek):
            self._overruns.check(request.game.strip().lower(), session, request)
        elif table and table not in self.held:
            self._overruns.check(self.tables.get(table).details.config.game, session, request)
        return self._handlers[type(request)](session, request)

    def finish_job(
        self, session: Session, outcome: Callable[[], object], now: float
    ) -> list[Outgoing]:
        """`outcome` returns what the job's work returned, or raises what it raised."""
        job, session.job = session.job, None
        if job is None or session.ended:
            return []
        return self._take(Step(lambda: job.then(outcome()), is_request=True), session, now)

    def take_pending_step(self, session: Session, now: float) -> list[Outgoing]:
        pending = session.pending_steps.pop()
        step = pending if isinstance(pending, Step) else next(pending, None)
        if step is None:
            return []
        if step is not pending:
            session.pending_steps.append(pending)
        return self._take(step, session, now)

    def end_session(self, session: Session, now: float) -> list[Outgoing]:
        """A session that was at many tables is left with `pending_steps`, which must be taken."""
        return self._take(Step(partial(self._parts.presence.end, session)), None, now)

    def do_in_background(self, work: Callable[[], None], now: float) -> list[Outgoing]:
        """Runs work that no session asked for, as one transaction."""
        return self._take(Step(work), None, now)

    def tick(self, now: float) -> list[Outgoing]:
        """Does whatever has come due."""
        self._transaction.now = now
        messages: list[Outgoing] = []
        for timers, act in self._parts.timers:
            if timers.deadlines:  # This runs in every round, and most sets are empty.
                for key in timers.due(now):
                    messages += self._take(Step(partial(act, key)), None, now)
        for step in self._parts.maintenance.steps(now):
            messages += self._take(step, None, now)
        return messages

    def messages_were_sent(self, now: float) -> None:
        self._parts.clocks.start_waiting(now)

    @property
    def next_tick(self) -> float:
        deadlines = [timers.earliest() for timers, _ in self._parts.timers]
        return min(self._parts.maintenance.due, *deadlines)

    def new_house_tokens(self) -> dict[str, str]:
        return self._parts.logins.new_house_tokens()

    @property
    def house_is_up(self) -> bool:
        return all(map(self._parts.sessions.house, HOUSE))

    def _take(self, step: Step, session: Session | None, now: float) -> list[Outgoing]:
        """Runs a step for a session, or in the background. Only a StoreError gets past this."""
        try:
            try:
                return self._transaction.run(now, self._do, step, session)
            except GameNotLoaded as needed:
                table = step.waits_for = needed.table
            self._overruns.check(table.details.config.game)
            if self._parts.replayer.load_some(table):
                self.tables.keep_for_a_while(table)
                return self._take(step, session, now)
            (session or self._parts.maintenance).pending_steps.append(step)
            return []
        except Refusal as refusal:
            error, notices = Error(refusal.code, refusal.message), list[Outgoing]()
        except StoreError:
            raise
        except FAULTS as fault:
            error, notices = self._parts.faults.handle(fault, session)
        if session and step.is_request:
            session.reply_bytes = 0
            return [outgoing(session, Reply(session.request_id, error)), *notices]
        return notices

    def _do(self, step: Step, session: Session | None) -> None:
        answer = step.work()
        self.tables.settle(session)
        if session is None:
            return
        if isinstance(answer, GeneratorType):
            answer = _next_piece(answer, session)
        if isinstance(answer, Ok):
            self._transaction.reply(session, answer)
        elif isinstance(answer, BlockingJob):
            session.job = answer


def _next_piece(pieces: InPieces[Ok | None], session: Session) -> Ok | None:
    """Returns the reply after the last piece. Until then, the rest is left as a pending step."""
    try:
        next(pieces)
    except StopIteration as end:
        reply: Ok | None = end.value
        session.reply_bytes = 0
        return reply
    session.pending_steps = [Step(lambda: pieces, is_request=True)]
    return None
