"""Makes the lobby's parts, and says which of them handles each request and each deadline.

A part is given only parts that were made before it, so this also reads as a map of the package.
"""

from collections.abc import Callable
from typing import Any

from argon2 import PasswordHasher

from parlour_engine.config import Limits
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
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.log_replayer import LogReplayer
from parlour_engine.lobby.maintenance import Maintenance
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.overruns import Overruns
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.rated_tables import RatedTables
from parlour_engine.lobby.review_jobs import ReviewJobs
from parlour_engine.lobby.seek_pool import SeekPool
from parlour_engine.lobby.session import Answer, Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.stand_ins import StandIns
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.store import Store
from parlour_engine.timers import Timers
from parlour_protocol import requests
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Ok
from parlour_protocol.requests import Request


class Parts:
    def __init__(
        self,
        store: Store,
        registry: GameRegistry,
        limits: Limits,
        now: float,
        hasher: PasswordHasher,
    ) -> None:
        self.transaction = transaction = Transaction(store, now)
        self.sessions = sessions = Sessions(transaction.undo, store.players)
        self.clocks = clocks = Clocks(transaction.undo)
        notifier = Notifier(transaction, sessions, clocks, Frames(transaction, registry))
        self.held = held = HeldTables(transaction, store, registry)
        self.tables = tables = LiveTables(transaction, store, limits, sessions, notifier, held)
        self.replayer = LogReplayer(store, registry, held)
        self.overruns = Overruns(transaction)
        self.faults = FaultHandler(registry, tables, self.overruns)
        stand_ins = StandIns(transaction, sessions, tables, notifier, clocks, store.players, now)
        self.seeks = seeks = SeekPool(transaction.undo)
        self.presence = presence = Presence(
            transaction, store, limits, sessions, tables, notifier, stand_ins, seeks
        )
        runner = GameRunner(transaction, store, sessions, tables, notifier, clocks)

        self.logins = logins = Logins(
            transaction, store, limits, sessions, tables, presence, hasher
        )
        self.hints = hints = Hints(transaction, limits, sessions, tables)
        self.reviews = reviews = ReviewJobs(transaction, store, limits, sessions)
        entries = Entries(transaction, store, registry, limits, sessions)
        offers = Offers(store, registry, sessions, presence, held, entries)
        rated = RatedTables(store, registry, limits)
        seating = Seating(
            transaction, store, registry, limits, tables, notifier, presence, offers, runner, rated
        )
        matchmaking = Matchmaking(transaction, store, registry, sessions, presence, seating, seeks)
        self.ladder_matchmaker = Matchmaker(
            transaction, store, registry, limits, tables, seating, runner, self.overruns, entries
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
        self.maintenance = Maintenance(
            transaction, store, registry, limits, sessions, tables, runner
        )

        self.timers: list[tuple[Timers[Any], Callable[[Any], None]]] = [
            (clocks.running, lambda key: runner.time_out(*key)),
            (hints.deadlines, hints.give_up),
            (seeks.stages, lambda key: matchmaking.reach(*key)),
            (reviews.checks, reviews.check),
        ]
        """Each set of deadlines, and what is done with a key whose time has come."""

        self.handlers: dict[type[Request[Ok]], Callable[[Session, Any], Answer]] = {
            # Players
            requests.Login: logins.login,
            requests.Configure: profiles.settings,
            requests.Offer: offers.offer,
            requests.Ping: lambda session, request: Ok(),
            requests.Quit: logins.quit,
            # Listings
            requests.Info: listings.info,
            requests.Games: listings.games,
            requests.Tables: listings.tables,
            requests.Who: listings.who,
            requests.History: listings.history,
            requests.Stats: profiles.stats,
            requests.Leaderboard: leaderboards.leaderboard,
            # Coming to a table
            requests.Create: seating.create,
            requests.Join: seating.join,
            requests.Invite: seating.invite,
            requests.Watch: seating.watch,
            requests.Leave: seating.leave,
            requests.Again: Rematches(transaction, sessions, tables, seating).again,
            requests.Seek: matchmaking.seek,
            requests.Unseek: matchmaking.unseek,
            requests.Seeks: matchmaking.seeks,
            requests.FillSeek: matchmaking.fill,
            # During a game
            requests.Act: play.act,
            requests.View: play.view,
            requests.WantFrames: _want_frames,
            requests.Hint: hints.hint,
            requests.Advise: hints.advise,
            requests.CallStandIn: play.stand_in,
            requests.Resign: play.resign,
            requests.Abandon: play.abandon,
            # Talk
            requests.Say: talk.say,
            requests.Tell: talk.tell,
            requests.SendInvitation: talk.invitation,
            requests.StepAway: talk.step_away,
            requests.Ignore: talk.ignore,
            # After a game
            requests.GetRecord: records.record,
            requests.Replay: Replays(store, registry, self.overruns, records).replay,
            requests.GetReview: Reviews(store, limits, records, reviews).review,
            requests.Appraised: reviews.appraised,
            requests.Retry: Retries(store, limits, records, seating, runner).retry,
            # The operator
            requests.Admin: administration.admin,
        }


def _want_frames(session: Session, request: requests.WantFrames) -> Ok:
    session.wants_frames = request.on
    return Ok()
