"""A table apart from its moves: who made it, on what terms, who sits where, and how it ended."""

from collections.abc import Sequence

from attrs import define, frozen

from parlour_engine.chance import commitment
from parlour_engine.running_game import GameConfig
from parlour_protocol.records import Outcome
from parlour_protocol.replies import State


@frozen
class Seat:
    player: int
    name: str
    house: bool = False
    label: str | None = None
    salt: str = ""
    invited: bool = False
    """Seated by somebody else, so the table does not count toward the player's own limit."""

    @property
    def shown(self) -> str:
        return self.label or self.name


@define
class Booking:
    """Stored as JSON under these names, so a field may be added with a default, but not renamed."""

    id: str
    terms: GameConfig
    rules: int
    """The version of the game's rules."""
    creator: int
    creator_name: str
    seats: Sequence[Seat | None]
    clock: float = 0
    private: bool = False
    fixed: bool = False
    resigners: Sequence[tuple[int, Seat]] = ()
    """Those whose seats the house took over."""
    outcome: Outcome | None = None
    rematch: str | None = None

    @property
    def state(self) -> State:
        if self.outcome:
            return "finished"
        return "playing" if all(self.seats) else "waiting"

    @property
    def players(self) -> list[str | None]:
        return [seat.shown if seat else None for seat in self.seats]

    @property
    def first_sitters(self) -> list[Seat | None]:
        """The seats as they were before anybody resigned."""
        return list((dict(enumerate(self.seats)) | dict(self.resigners)).values())

    @property
    def salts(self) -> list[str]:
        return [seat.salt if seat else "" for seat in self.first_sitters]

    @property
    def commit(self) -> str | None:
        return None if self.fixed else commitment(self.terms.seed)

    @property
    def people(self) -> set[int]:
        """The seated players, apart from the house."""
        return {seat.player for seat in self.seats if seat and not seat.house}

    @property
    def house_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat and seat.house]

    def shows_seed_to(self, player: int | None) -> bool:
        """At the end. The deals of a fixed table are its creator's, to use again."""
        return not self.fixed or player == self.creator

    def seats_of(self, player: int | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat and seat.player == player]

    def sitter(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat, "the seat is known to be taken"
        return seat

    def put(self, number: int, seat: Seat | None) -> None:
        self.seats = [seat if place == number else old for place, old in enumerate(self.seats)]
