"""`create`, `join`, `invite`, `watch` and `leave`: making tables, and coming to them and going."""

from collections.abc import Sequence

import attrs
from attrs import frozen

from parlour_engine.config import Limits
from parlour_engine.lobby.game_runner import GameRunner
from parlour_engine.lobby.handlers.offers import Offers
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.notifier import Notifier
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.rated_tables import RatedTables
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.stored_games import game_at_start
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.random_ids import new_seed, new_table_id
from parlour_engine.running_game import GameConfig
from parlour_engine.store import Store
from parlour_engine.table_details import Seat, TableDetails
from parlour_protocol.codec import dumps, plain
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Joined, Left
from parlour_protocol.names import name_key
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Created, Ok, SeatTaken, TableView
from parlour_protocol.requests import LONGEST_ENTROPY, Create, Invite, Join, Leave, Sitter, Watch
from parlour_protocol.wording import composed, counted

DEFAULT_OPPONENT = "tyro"


@frozen
class SeatAssignment:
    """A seat, and the session that is about to be given it."""

    number: int
    session: Session
    label: str | None = None
    salt: str = ""
    invited: bool = False
    """Somebody else chose the table for it."""
    sought: bool = False
    """Its seek found the table."""
    version: str | None = None
    """A bot's, on the ladder."""


@frozen
class Seating:
    _transaction: Transaction
    _store: Store
    _registry: GameRegistry
    _limits: Limits
    _tables: LiveTables
    _notifier: Notifier
    _presence: Presence
    _offers: Offers
    _runner: GameRunner
    _rated: RatedTables

    def create(self, session: Session, request: Create) -> Created:
        table, assignments = self.new_table(session, request)
        self.seat(table, assignments)
        return Created(table.id, table.details.commit)

    def new_table(
        self, session: Session, request: Create, others: Sequence[SeatAssignment] = ()
    ) -> tuple[LiveTable, list[SeatAssignment]]:
        """An empty table, and those whom the caller must `seat` at it. `others` take open seats."""
        spec = self._registry.find(request.game).spec
        entries = request.seats
        if entries is None:
            entries = ["me", *[DEFAULT_OPPONENT] * (spec.seats[0] - 1)]
        seed = new_seed() if request.seed is None else composed(request.seed, LONGEST_ENTROPY)
        config = GameConfig(spec.name, len(entries), seed, request.options, request.setup)
        game = config.new_game(self._registry, salts=())
        assignments = [*self._assignments(session, entries, spec.name, request.clock), *others]
        self.check_table_limit(session, request.rated)
        watches = all(each.session is not session for each in assignments)
        if watches:
            self._check_watch_limit(session)
        creator = self._presence.player_or_guest(session, new_tables=1)

        # With the defaults filled in, a stored game does not change if a default ever does.
        setup = b"" if request.setup is None else dumps(game.setup)
        details = TableDetails(
            id=new_table_id(request.private, self._store.has_used_id),
            config=attrs.evolve(config, options=plain(game.options), setup=None),
            rules=game.version,
            fingerprint=self._registry[spec.name].fingerprint,
            creator=creator.id,
            creator_name=creator.name,
            seats=[None] * config.seats,
            clock=request.clock,
            private=request.private,
            fixed=request.seed is not None or bool(setup),
            setup_bytes=len(setup),
            rated=request.rated,
        )
        if setup:
            self._store.tables.save_setup(details.id, setup)
        table = self._tables.add(details)
        if watches:
            self._start_watching(table, session)
        return table, assignments

    def join(self, session: Session, request: Join) -> SeatTaken:
        table = self._tables.get(request.table)
        number = _open_seat(table.details, request.seat)
        # A salt would change the deals that a fixed table is there to repeat.
        salt = "" if table.details.fixed else request.salt
        self.take_seats(table, [SeatAssignment(number, session, request.label, salt)])
        return SeatTaken(number)

    def take_seats(self, table: LiveTable, assignments: Sequence[SeatAssignment]) -> None:
        """Gives open seats to one session, which asked for them."""
        session, details = assignments[0].session, table.details
        if session.player_id != details.creator and not details.seats_of(session.player_id):
            self.check_table_limit(session, details.rated)
        self._presence.player_or_guest(session)
        self.seat(table, assignments, announce=True)

    def invite(self, session: Session, request: Invite) -> SeatTaken:
        table = self._tables.get(request.table)
        details = table.details
        if session.player_id != details.creator:
            message = f"Only the creator of table {table.id} can invite players."
            raise Refusal("not_allowed", message)
        number = _open_seat(details, request.seat)
        player = self._store.players.named(request.player)
        is_seated = bool(player and details.seats_of(player.id))
        invited = self._offers.find(
            session, request.player, details.config.game, details.clock, is_seated
        )
        assignment = SeatAssignment(number, invited, request.label, invited=invited is not session)
        self.seat(table, [assignment], announce=True)
        return SeatTaken(number)

    def watch(self, session: Session, request: Watch) -> TableView:
        table = self._tables.get(request.table)
        self._notifier.show(table, session)
        if table.details.outcome:
            self._transaction.send(session, table.result(session))
        elif table.id not in session.watching:
            self._check_watch_limit(session)
            watchers = sum(table.id in other.watching for other in table.audience)
            if watchers >= self._limits.watchers_per_table:
                raise Refusal("limit", f"Table {table.id} has as many watchers as it can take.")
            self._start_watching(table, session)
        return table.view(None)

    def leave(self, session: Session, request: Leave) -> Ok:
        table = self._tables.get(request.table)
        if session.player and table.details.seats_of(session.player.id):
            if table.details.state == "playing":
                message = "The game has started: you can resign, but not leave."
                raise Refusal("not_allowed", message)
            if table.details.state == "waiting":
                self.free_seats(table, session.player.id, but=session)
        self._tables.dismiss(table, session)
        return Ok()

    def free_seats(self, table: LiveTable, player: int, but: Session | None = None) -> None:
        """At a table that has not started. All who are there are told, `but` one."""
        details, seats = table.details, table.details.seats_of(player)
        events = [Left(seat, details.occupant(seat).display_name) for seat in seats]
        for seat in seats:
            details = details.with_seat(seat, None)
        self._tables.save(table, details)
        self._notifier.announce(table, events, but)

    def _assignments(
        self, creator: Session, entries: Sequence[str | Sitter], game: str, clock: float
    ) -> list[SeatAssignment]:
        assignments = []
        for number, entry in enumerate(entries):
            sitter = Sitter(entry) if isinstance(entry, str) else entry
            if name_key(sitter.player) == "me":
                assignments.append(SeatAssignment(number, creator, sitter.label))
            elif name_key(sitter.player) != "open":
                found = self._offers.find(creator, sitter.player, game, clock, is_seated=False)
                invited = found is not creator
                assignments.append(SeatAssignment(number, found, sitter.label, invited=invited))
        return assignments

    def seat(
        self, table: LiveTable, assignments: Sequence[SeatAssignment], announce: bool = False
    ) -> None:
        """Fills seats, and starts the game if none is left open."""
        self.fill_seats(table, assignments, announce)
        if all(table.details.seats):
            running = game_at_start(self._store, self._registry, table.details, table.game)
            self._runner.start(table, running)
        else:
            for session in dict.fromkeys(each.session for each in assignments):
                self._notifier.show(table, session)

    def fill_seats(
        self, table: LiveTable, assignments: Sequence[SeatAssignment], announce: bool = False
    ) -> None:
        details = table.details
        for each in assignments:
            player = each.session.player
            assert player, "a session gets a player before it is seated"
            seat = Seat(
                player.id,
                player.name,
                player.house,
                each.label,
                each.salt,
                each.invited,
                each.version,
            )
            details = details.with_seat(each.number, seat)
        if details.rated:
            self._rated.check(details)
        self._tables.save(table, details)
        for each in assignments:
            if announce:
                joined = Joined(each.number, details.occupant(each.number).display_name)
                self._notifier.announce(table, [joined], but=each.session)
            self._tables.admit(table, each.session)
            self._transaction.send(each.session, table.seated(each.number, each.sought))

    def _start_watching(self, table: LiveTable, session: Session) -> None:
        self._tables.admit(table, session)
        session.watching.add(table.id)

    def check_table_limit(self, session: Session, rated: bool = False) -> None:
        most, player = self._limits.tables_per_player, session.player_id
        held = self._tables.held
        if player and self._store.tables.count_chosen(player) - held.count_chosen(player) >= most:
            tables = counted(most, "unfinished table")
            raise Refusal("limit", f"You have {tables} already. Finish or resign a game first.")
        if player and rated:
            self._rated.check_room_for(player)

    def _check_watch_limit(self, session: Session) -> None:
        most = self._limits.watched_tables
        if len(session.watching) >= most:
            raise Refusal("limit", f"You are watching {counted(most, 'table')}. Leave one first.")


def _open_seat(table: TableDetails, wanted: int | None) -> int:
    seats = table.seats
    if wanted is not None and wanted >= len(seats):
        raise Refusal("bad_request", f"`seat` must be from 0 to {len(seats) - 1} at this table.")
    if table.state != "waiting":
        cause = "is over" if table.outcome else "has no open seat"
        raise Refusal("table_full", f"Table {table.id} {cause}.")
    if wanted is not None and seats[wanted]:
        raise Refusal("table_full", f"Seat {wanted} at table {table.id} is taken.")
    return seats.index(None) if wanted is None else wanted
