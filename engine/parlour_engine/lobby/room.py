"""A table that is in memory, with whoever is there."""

from attrs import Factory, define

from parlour_engine.booking import Booking
from parlour_engine.lobby.visitor import Visitor
from parlour_engine.running_game import RunningGame
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import Result, Seated
from parlour_protocol.replies import TableView


@define(eq=False)
class Room:
    booking: Booking
    table: RunningGame | None = None
    """None until the game starts."""
    audience: dict[Visitor, None] = Factory(dict)
    """Players and watchers, in order of arrival."""

    @property
    def id(self) -> str:
        return self.booking.id

    @property
    def is_needed(self) -> bool:
        """Whether anything could happen here without the table being asked for first."""
        if self.booking.outcome:
            return False
        for visitor in self.audience:
            if not visitor.is_house:
                return True
        if self.table is None:
            return False
        return bool(self.booking.clock or self.table.turns.keys() & self.booking.house_seats)

    def own_seats(self, visitor: Visitor, seat: int | None = None) -> list[int]:
        """The visitor's seats, or just the given one. Raises `not_seated` rather than give none."""
        seats = self.booking.seats_of(visitor.player_id)
        if not seats:
            raise Refusal("not_seated", f"You have no seat at table {self.id}.")
        if seat is not None and seat not in seats:
            raise Refusal("not_seated", f"Seat {seat} at table {self.id} is not yours.")
        return seats if seat is None else [seat]

    def prompted(self, seats: list[int], turn: int) -> tuple[RunningGame, int]:
        """The table, and the one of these seats whose open prompt has this turn."""
        for seat in seats:
            if self.table and self.table.turns.get(seat) == turn:
                return self.table, seat
        if self.booking.state != "playing":
            cause = "is over" if self.booking.outcome else "has not started"
            raise Refusal("stale_turn", f"The game at table {self.id} {cause}.")
        raise Refusal("stale_turn", f"Turn {turn} is not an open prompt of yours.")

    def seated(self, seat: int) -> Seated:
        booking = self.booking
        return Seated(
            table=self.id,
            game=booking.terms.game,
            seat=seat,
            players=booking.players,
            commit=booking.commit,
            fixed=booking.fixed,
            creator=booking.creator_name,
        )

    def view(self, seat: int | None) -> TableView:
        booking = self.booking
        return TableView(
            view=self.table.game.view(seat) if self.table else None,
            players=booking.players,
            commit=booking.commit,
            game=booking.terms.game,
            waiting=sorted(self.table.turns) if self.table else (),
            house=booking.house_seats,
        )

    def result(self, visitor: Visitor) -> Result:
        booking, outcome = self.booking, self.booking.outcome
        assert outcome, "the game is known to be over"
        return Result(
            table=self.id,
            game=booking.terms.game,
            reason=outcome.reason,
            players=booking.players,
            scores=outcome.scores,
            winners=outcome.winners,
            resigned=outcome.resigned,
            detail=self.table.game.detail() if self.table else outcome.detail,
            seed=booking.terms.seed if booking.shows_seed_to(visitor.player_id) else None,
            salts=booking.salts,
        )
