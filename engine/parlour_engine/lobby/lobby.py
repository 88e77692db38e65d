"""Puts the lobby's parts together, and runs each request's handler in a transaction."""

from collections.abc import Callable
from functools import partial
from types import GeneratorType
from typing import Any

from argon2 import PasswordHasher

from parlour_engine.config import Limits
from parlour_engine.game_faults import FAULTS
from parlour_engine.lobby.clocks import Clocks
from parlour_engine.lobby.evictions import Evictions
from parlour_engine.lobby.fault_handler import FaultHandler
from parlour_engine.lobby.frames import Frames
from parlour_engine.lobby.game_runner import GameRunner
from parlour_engine.lobby.handlers.admin import Administration
from parlour_engine.lobby.handlers.hints import Hints
from parlour_engine.lobby.handlers.leaderboards import Leaderboards
from parlour_engine.lobby.handlers.listings import Listings
from parlour_engine.lobby.handlers.logins import Logins
from parlour_engine.lobby.handlers.offers import Offers
from parlour_engine.lobby.handlers.play import Play
from parlour_engine.lobby.handlers.profiles import Profiles
from parlour_engine.lobby.handlers.records import Records
from parlour_engine.lobby.handlers.rematches import Rematches
from parlour_engine.lobby.handlers.replays import Replays
from parlour_engine.lobby.handlers.retries import Retries
from parlour_engine.lobby.handlers.reviews import Reviews
from parlour_engine.lobby.handlers.seating import Seating
from parlour_engine.lobby.handlers.seeks import Matchmaking
from parlour_engine.lobby.handlers.talk import Talk
from parlour_engine.lobby.held_tables import HeldTables
from parlour_engine.lobby.ladder.entries import Entries
from parlour_engine.lobby.ladder.matchmaker import Matchmaker
from parlour_engine.lobby.ladder.standings import Standings
from parlour_engine.lobby.live_table import GameNotLoaded
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.log_replayer import LogReplayer
from parlour_engine.lobby.maintenance import Maintenance
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.overruns import Overruns
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.rated_tables import RatedTables
from parlour_engine.lobby.review_jobs import ReviewJobs
from parlour_engine.lobby.seek_pool import SeekPool
from parlour_engine.lobby.session import Answer, BlockingJob, InPieces, Session, Step
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.stand_ins import StandIns
from parlour_engine.lobby.transaction import Outgoing, Transaction, outgoing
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
        self._transaction = transaction = Transaction(store, now)
        self._sessions = sessions = Sessions(transaction.undo, store.players)
        self._clocks = clocks = Clocks(transaction.undo)
        notifier = Notifier(transaction, sessions, clocks, Frames(transaction, registry))
        self.held = held = HeldTables(transaction, store, registry)
        tables = LiveTables(transaction, store, limits, sessions, notifier, held)
        self.tables = tables
        self._replayer = LogReplayer(store, registry, held)
        self._overruns = Overruns(transaction)
        self._faults = FaultHandler(registry, tables, self._overruns)
        stand_ins = StandIns(transaction, sessions, tables, notifier, clocks, store.players, now)
        self._seeks = seeks = SeekPool(transaction.undo)
        self._presence = presence = Presence(
            transaction, store, limits, sessions, tables, notifier, stand_ins, seeks
        )
        self._runner = runner = GameRunner(transaction, store, sessions, tables, notifier, clocks)

        hasher = hasher or PasswordHasher()
        self._logins = logins = Logins(
            transaction, store, limits, sessions, tables, presence, hasher
        )
        self._hints = hints = Hints(transaction, limits, sessions, tables)
        self._reviews = reviews = ReviewJobs(transaction, store, limits, sessions)
        entries = Entries(transaction, store, registry, limits, sessions)
        offers = Offers(store, registry, sessions, presence, held, entries)
        rated = RatedTables(store, registry, limits)
        seating = Seating(
            transaction, store, registry, limits, tables, notifier, presence, offers, runner, rated
        )
        self._matchmaking = matchmaking = Matchmaking(
            transaction, store, registry, sessions, presence, seating, seeks
        )
        self.ladder_matchmaker = Matchmaker(
            transaction, store, registry, limits, tables, seating, runner, self._overruns, entries
        )
        self.ladder_standings = Standings(transaction, store, registry, entries)
        play = Play(tables, runner, presence, stand_ins)
        talk = Talk(transaction, store, limits, sessions, tables, notifier, presence)
        listings = Listings(store.tables, registry, limits, sessions)
        profiles = Profiles(store, registry, presence)
        leaderboards = Leaderboards(transaction, store, registry, limits)
        records = Records(store, registry, limits, tables)
        evictions = Evictions(transaction, store, tables, presence, seating, runner)
        administration = Administration(transaction, store, sessions, evictions, hasher)
        self.admin_secret = administration.secret
        rate_limits = [entries.new_versions, presence.creations, logins.guesses, talk.rate]
        rate_limits += [talk.address_rate, presence.social_requests, leaderboards.pages]
        self._maintenance = Maintenance(
            transaction, store, registry, limits, sessions, tables, runner, rate_limits
        )
        self._handlers: dict[type[Request[Ok]], Callable[[Session, Any], Answer]] = {
            requests.Login: logins.login,
            requests.Info: listings.info,
            requests.Games: listings.games,
            requests.Tables: listings.tables,
            requests.Who: listings.who,
            requests.Offer: offers.offer,
            requests.Create: seating.create,
            requests.Join: seating.join,
            requests.Invite: seating.invite,
            requests.Watch: seating.watch,
            requests.Leave: seating.leave,
            requests.Again: Rematches(transaction, sessions, tables, seating).again,
            requests.Act: play.act,
            requests.Resign: play.resign,
            requests.Abandon: play.abandon,
            requests.View: play.view,
            requests.CallStandIn: play.stand_in,
            requests.Say: talk.say,
            requests.Tell: talk.tell,
            requests.SendInvitation: talk.invitation,
            requests.StepAway: talk.step_away,
            requests.Ignore: talk.ignore,
            requests.Seek: matchmaking.seek,
            requests.Unseek: matchmaking.unseek,
            requests.Seeks: matchmaking.seeks,
            requests.FillSeek: matchmaking.fill,
            requests.GetRecord: records.record,
            requests.Replay: Replays(store, registry, self._overruns, records).replay,
            requests.WantFrames: _want_frames,
            requests.History: listings.history,
            requests.GetReview: Reviews(store, limits, records, reviews).review,
            requests.Appraised: reviews.appraised,
            requests.Retry: Retries(store, limits, records, seating).retry,
            requests.Hint: hints.hint,
            requests.Advise: hints.advise,
            requests.Configure: profiles.settings,
            requests.Stats: profiles.stats,
            requests.Leaderboard: leaderboards.leaderboard,
            requests.Admin: administration.admin,
            requests.Ping: lambda session, request: Ok(),
            requests.Quit: logins.quit,
        }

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
        return self._take(Step(partial(self._presence.end, session)), None, now)

    def do_in_background(self, work: Callable[[], None], now: float) -> list[Outgoing]:
        """Runs work that no session asked for, as one transaction."""
        return self._take(Step(work), None, now)

    def tick(self, now: float) -> list[Outgoing]:
        """Does whatever has come due."""
        self._transaction.now = now
        messages: list[Outgoing] = []
        for table, seat in self._clocks.run_out(now):
            messages += self._take(Step(partial(self._runner.time_out, table, seat)), None, now)
        for ticket in self._hints.deadlines.due(now):
            messages += self._take(Step(partial(self._hints.give_up, ticket)), None, now)
        for seek, stage in self._seeks.stages.due(now):
            messages += self._take(Step(partial(self._matchmaking.reach, seek, stage)), None, now)
        for table in self._reviews.checks.due(now):
            messages += self._take(Step(partial(self._reviews.check, table)), None, now)
        for step in self._maintenance.steps(now):
            messages += self._take(step, None, now)
        return messages

    def messages_were_sent(self, now: float) -> None:
        self._clocks.start_waiting(now)

    @property
    def next_tick(self) -> float:
        return min(
            self._clocks.earliest(),
            self._hints.deadlines.earliest(),
            self._seeks.stages.earliest(),
            self._reviews.checks.earliest(),
            self._maintenance.due,
        )

    def new_house_tokens(self) -> dict[str, str]:
        return self._logins.new_house_tokens()

    @property
    def house_is_up(self) -> bool:
        return all(map(self._sessions.house, HOUSE))

    def _take(self, step: Step, session: Session | None, now: float) -> list[Outgoing]:
        """Runs a step for a session, or in the background. Only a StoreError gets past this."""
        try:
            try:
                return self._transaction.run(now, self._do, step, session)
            except GameNotLoaded as needed:
                table = step.waits_for = needed.table
            self._overruns.check(table.details.config.game)
            if self._replayer.load_some(table):
                self.tables.keep_for_a_while(table)
                return self._take(step, session, now)
            (session or self._maintenance).pending_steps.append(step)
            return []
        except Refusal as refusal:
            error, notices = Error(refusal.code, refusal.message), list[Outgoing]()
        except StoreError:
            raise
        except FAULTS as fault:
            error, notices = self._faults.handle(fault, session)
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


def _want_frames(session: Session, request: requests.WantFrames) -> Ok:
    session.wants_frames = request.on
    return Ok()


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
