"""Players arriving, leaving and coming back, and what their tables are told of it."""

from collections.abc import Iterable
from functools import partial

from parlour_engine.config import Limits
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.sanctions import require_free_of
from parlour_engine.lobby.seek_pool import SeekPool
from parlour_engine.lobby.session import Session, Step, steps_for
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.stand_ins import StandIns
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.random_ids import new_guest_name
from parlour_engine.store import Store
from parlour_engine.store.players import Player
from parlour_protocol.events import Away, Back
from parlour_protocol.pushes import Bye

# A session can be at thousands of tables. It leaves the others one by one, in pending steps.
_TABLES_LEFT_AT_ONCE = 8


class Presence:
    def __init__(
        self,
        transaction: Transaction,
        store: Store,
        limits: Limits,
        sessions: Sessions,
        tables: LiveTables,
        notifier: Notifier,
        stand_ins: StandIns,
        seeks: SeekPool,
    ) -> None:
        self._transaction = transaction
        self._store = store
        self._sessions = sessions
        self._tables = tables
        self._notifier = notifier
        self._stand_ins = stand_ins
        self._seeks = seeks
        self._creations = transaction.new_rate_limit(
            limits.creations_per_address_per_minute,
            60,
            "Too many new players and tables have come from your address. Wait a minute.",
        )
        self._social_requests = transaction.new_rate_limit(
            limits.social_requests_per_ten_seconds,
            10,
            "You are asking too fast. Wait a few seconds.",
        )

    def count_request(self, session: Session) -> None:
        """Holds requests about seeks, ignored players, stand-ins and the ladder to one limit."""
        stranger = session if session.is_local else session.address
        self._social_requests.spend(session.player_id or stranger, self._transaction.now)

    def player_or_guest(self, session: Session, new_tables: int = 0) -> Player:
        """The session's player. If it has none, a guest is made for it.

        A new guest, and the tables that the caller will create, count against the address's limit.
        """
        now, player = self._transaction.now, session.player
        if not session.is_local:
            self._creations.spend(session.address, now, new_tables + (player is None))
        if player is None:
            require_free_of("ban", self._store.sanctions, session, None, now)
            player = self._store.players.add(self.guest_name(), now)
            self._sessions.attach(session, player)
        return player

    def guest_name(self) -> str:
        return new_guest_name(lambda name: self._store.players.named(name) is not None)

    def sign_in(self, session: Session, player: Player) -> None:
        """Makes the session an existing player's. Any other session of that player is ended."""
        require_free_of("ban", self._store.sanctions, session, player, self._transaction.now)
        if session.player_id != player.id:
            self._seeks.end(session)
        self._sign_out(session)
        if older := self._sessions.of(player.id):
            self._transaction.send(older, Bye("replaced"))
            self.end(older)
        self._sessions.attach(session, player)
        self._note_visit(player)
        ids: Iterable[str]
        if player.capabilities.keeps_tables_live:
            ids = self._store.tables.seated_at(player.id)
        else:
            # It is told of each of its sleeping tables when that one wakes.
            ids = list(self._tables.live)
        resuming = steps_for(ids, partial(self._resume, session))
        session.pending_steps = [resuming, *session.pending_steps]
        if self._tables.held.of(player.id):
            session.pending_steps.append(Step(partial(self._tables.held.tell, session)))

    def end(self, session: Session) -> None:
        if not session.ended:
            session.ended = True
            self._seeks.end(session)
            self._sign_out(session)

    def _resume(self, session: Session, id: str) -> None:
        table = self._tables.get(id)
        self._stand_ins.give_back(table, session)
        seats = table.details.seats_of(session.player_id)
        told_on_waking = session in table.audience and not session.capabilities.keeps_tables_live
        if seats and not table.details.outcome and not told_on_waking:
            self._notifier.announce(table, [*map(Back, seats)], but=session)
            self._tables.admit(table, session)
            self._notifier.catch_up(table, session)

    def _sign_out(self, session: Session) -> None:
        player, ids = session.player, list(session.tables)
        if player:
            self._sessions.detach(session, player)
            self._note_visit(player)
        leave = partial(self._leave, session, player)
        now, later = ids[:_TABLES_LEFT_AT_ONCE], ids[_TABLES_LEFT_AT_ONCE:]
        for id in now:
            leave(id)
        session.pending_steps = [steps_for(later, leave)] if later else []

    def _leave(self, session: Session, player: Player | None, id: str) -> None:
        table = self._tables.get(id)
        if session not in table.audience:
            return
        successor = self._sessions.of(player.id) if player else None
        if player and (successor is session or successor not in table.audience):
            seats = table.details.seats_of(player.id)
            self._notifier.announce(table, [*map(Away, seats)], but=session)
        if session.ended or id not in session.watching:
            self._tables.dismiss(table, session)

    def _note_visit(self, player: Player) -> None:
        """A low disk must not keep players from coming back to their games, or from leaving."""
        if player.capabilities.has_account and self._store.has_space:
            self._store.players.note_visit(player.id, self._transaction.now)
