"""All that is stored of a table but its moves: its creator, its game, its seats and its outcome."""

from collections.abc import Collection, Mapping, Sequence

from attrs import evolve, field, frozen

from parlour_engine.chance import commitment
from parlour_engine.player_capabilities import Capabilities, capabilities_of
from parlour_engine.running_game import GameConfig
from parlour_protocol.fields import Json
from parlour_protocol.pushes import Series
from parlour_protocol.ratings import RatingChange
from parlour_protocol.records import Outcome, StandIn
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
    version: str | None = None
    """A bot's, at a table of the ladder."""

    @property
    def display_name(self) -> str:
        return self.label or self.name

    @property
    def capabilities(self) -> Capabilities:
        return capabilities_of(self.name, self.house)


@frozen
class TableDetails:
    """Stored as JSON under these names, so a field may be added with a default, but not renamed."""

    id: str
    config: GameConfig
    rules: int
    """The version of the game's rules."""
    creator: int
    creator_name: str
    seats: Sequence[Seat | None]
    clock: float = 0
    private: bool = False
    fixed: bool = False
    assisted: bool = field(default=False, kw_only=True)
    """Whether its player has asked for a hint."""
    resigners: Sequence[tuple[int, Seat]] = ()
    """The seats that the house took over, and who had them."""
    outcome: Outcome | None = None
    rematch: str | None = None
    setup_bytes: int = 0
    """The size of a setup that is stored apart. Before format 3, it was part of `config`."""
    fingerprint: str | None = None
    """For a game from a file, the hash of its code."""
    rules_changed: bool = False
    """Whether it began under other rules, which the operator has replaced."""
    series: Series | None = None
    """The running score: before this game until it is over, and then with it."""
    series_players: Sequence[int] = ()
    """At a rematch, who had each seat before. If anybody else sits down, the score starts again."""
    rated: bool = False
    ladder: bool = False
    """Whether the server made it, for the bots' ladder."""
    twin: str | None = None
    """On the ladder of a game for one, the table at which the opponent plays the same deal."""
    rating_changes: Sequence[RatingChange | None] | None = None
    """Once a rated game is over, what it did for each seat."""
    absent: Sequence[tuple[int, Seat]] = ()
    """The seats that the house is playing until their players return, and who those are."""
    stand_ins: Sequence[StandIn] = ()
    """Every stretch of the log in which the house has done that."""
    inherited: int = 0
    """At a retry, how many moves of the earlier game begin its log."""

    @property
    def state(self) -> State:
        if self.outcome:
            return "finished"
        return "playing" if all(self.seats) else "waiting"

    @property
    def players(self) -> list[str | None]:
        return [seat.display_name if seat else None for seat in self.seats]

    @property
    def original_seats(self) -> list[Seat | None]:
        """The seats as they were before anybody resigned, or the house stood in."""
        return list(dict([*enumerate(self.seats), *self.resigners, *self.absent]).values())

    @property
    def original_players(self) -> list[int]:
        return [seat.player for seat in self.original_seats if seat]

    @property
    def original_names(self) -> list[str]:
        """For a game that has started."""
        return [seat.display_name for seat in self.original_seats if seat]

    @property
    def running_score(self) -> Series | None:
        """None unless this is a rematch between the same players."""
        is_rematch = self.series_players and list(self.series_players) == self.original_players
        return self.series if is_rematch else None

    @property
    def options_to_show(self) -> Mapping[str, Json] | None:
        """For those who may sit down. Once the game has begun, its view has them."""
        return self.config.options if self.state == "waiting" else None

    @property
    def salts(self) -> list[str]:
        return [seat.salt if seat else "" for seat in self.original_seats]

    @property
    def commit(self) -> str | None:
        return None if self.fixed else commitment(self.config.seed)

    @property
    def people(self) -> set[int]:
        """The seated players, even absent ones, apart from the house."""
        seats = *self.seats, *dict(self.absent).values()
        return {seat.player for seat in seats if seat and not seat.house}

    @property
    def house_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat and seat.house]

    def shows_seed_to(self, player: int | None) -> bool:
        """Once the game is over. A fixed table's creator may want to use its deals again."""
        return not self.fixed or player == self.creator

    def seats_of(self, player: int | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat and seat.player == player]

    def original_seats_of(self, player: int | None) -> list[int]:
        return [n for n, seat in enumerate(self.original_seats) if seat and seat.player == player]

    def occupant(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat, "the seat is known to be taken"
        return seat

    def with_seat(self, number: int, seat: Seat | None) -> "TableDetails":
        seats = [seat if place == number else old for place, old in enumerate(self.seats)]
        return evolve(self, seats=seats)

    def with_stand_in(self, number: int, house: Seat, start: int) -> "TableDetails":
        return evolve(
            self.with_seat(number, house),
            rated=False,
            absent=[*self.absent, (number, self.occupant(number))],
            stand_ins=[*self.stand_ins, StandIn(number, house.name, start)],
        )

    def with_players_back(self, numbers: Collection[int], end: int | None) -> "TableDetails":
        """Gives these seats back to their absent players. `end` is None if the game is over."""
        back = {number: seat for number, seat in self.absent if number in numbers}
        return evolve(
            self,
            seats=[back.get(number, seat) for number, seat in enumerate(self.seats)],
            absent=[each for each in self.absent if each[0] not in back],
            stand_ins=[
                evolve(each, end=end) if each.seat in back and each.end is None else each
                for each in self.stand_ins
            ],
        )
