"""`again`: the same players at a new table."""

from attrs import evolve, frozen

from parlour_engine.lobby.handlers.seating import SeatAssignment, Seating
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.table_details import Seat
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Rematch
from parlour_protocol.replies import Created
from parlour_protocol.requests import Again, Create, Sitter


@frozen
class Rematches:
    _transaction: Transaction
    _sessions: Sessions
    _tables: LiveTables
    _seating: Seating

    def again(self, session: Session, request: Again) -> Created:
        old = self._tables.get(request.table)
        seats = enumerate(old.details.original_seats)
        own = {n: seat for n, seat in seats if seat and seat.player == session.player_id}
        if not own:
            raise Refusal("not_seated", f"You had no seat at table {old.id}.")
        if not old.details.outcome:
            raise Refusal("not_allowed", f"The game at table {old.id} is not over.")
        if old.details.rematch:
            rematch = self._tables.get(old.details.rematch)
            if self._sit_down(rematch, session, own):
                return Created(rematch.id, rematch.details.commit)
        return self._create(old, session, by=next(iter(own.values())).display_name)

    def _sit_down(self, rematch: LiveTable, session: Session, own: dict[int, Seat]) -> bool:
        """Gives the player the seats that they had before. Says whether they are now seated."""
        details = rematch.details
        if details.outcome:
            return False
        if details.seats_of(session.player_id):
            return True
        if any(details.seats[number] for number in own):
            return False
        assignments = [SeatAssignment(n, session, seat.label) for n, seat in own.items()]
        self._seating.take_seats(rematch, assignments)
        return True

    def _create(self, old: LiveTable, session: Session, by: str) -> Created:
        """The game, options and clock are the same, but never the deals."""
        details, game = old.details, old.details.config.game
        sitters = [self._sitter(game, session, seat) for seat in details.original_seats]
        request = Create(
            game,
            details.config.options,
            sitters,
            details.clock,
            details.private,
            rated=details.rated,
        )
        table, assignments = self._seating.new_table(session, request)
        players = details.original_players
        table.details = evolve(table.details, series=details.series, series_players=players)
        self._seating.seat(table, assignments)
        self._tables.save(old, evolve(details, rematch=table.id))
        pairs = zip(details.original_seats, sitters, strict=True)
        for player in {seat.player for seat, sitter in pairs if seat and sitter.player == "open"}:
            if (other := self._sessions.of(player)) and not other.ignores(session):
                self._transaction.send(other, Rematch(table.id, game, old.id, by))
        return Created(table.id, table.details.commit)

    def _sitter(self, game: str, asker: Session, seat: Seat | None) -> Sitter:
        """A bot that is still on offer is seated at once. A person must ask."""
        if seat is None:
            return Sitter("open")
        if seat.player == asker.player_id:
            return Sitter("me", seat.label)
        if seat.capabilities.takes_any_seat:
            return Sitter(seat.name, seat.label)
        bot = self._sessions.of(seat.player)
        if bot and bot.player and game in bot.games_offered_to(asker):
            return Sitter(bot.player.name, seat.label)
        return Sitter("open")
