"""Which games an arena plays.

Games come in groups that share a seed. In a group the bots stand in a ring, which turns one place
after each game, so every bot plays the same cards from every seat, once. That one rule gives
A B / B A in cribbage, A B A B / B A B A in hearts, the same deal to each in a solitaire, and a
fresh draw of neighbours for a class of thirty.
"""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from attrs import frozen

from parlour.arena.results import Step
from parlour_engine.chance import Stream
from parlour_engine.running_game import GameConfig
from parlour_protocol.fields import Json
from parlour_protocol.wording import printable

PLAYER = "player:"


@frozen
class Fixture:
    """One game to be played."""

    id: str
    terms: GameConfig
    lineup: Sequence[int]
    """Which of the field's bots has each seat."""
    steps: Sequence[Step] = ()
    """What has already happened in it."""
    stop_after: int | None = None
    """If given, the game is abandoned after this many steps in all."""


@frozen
class Field:
    """The bots, and the conditions under which a worker runs them."""

    bots: Sequence[str]
    sources: Mapping[str, bytes]
    """Each Python file as it was at the start, so that an edit in mid-run changes nothing."""
    folder: str
    """Where relative paths start from."""
    clock: float | None
    server: tuple[str, int] | None = None
    keeps_records: bool = False

    def label(self, bot: int) -> str:
        """A bot's name, numbered if it is in the field twice."""
        name = self.bots[bot]
        return printable(name) + (f" #{bot + 1}" if self.bots.count(name) > 1 else "")

    def is_remote(self, bot: int) -> bool:
        return self.bots[bot].startswith(PLAYER)


@frozen
class Plan:
    game: str
    rules_version: int
    options: Mapping[str, Json]
    seats: int
    seed: str
    field: Field

    @property
    def group_size(self) -> int:
        return len(self.field.bots)

    def tables_for(self, games_each: int) -> int:
        """How many games, in whole groups, give every bot at least `games_each`."""
        return -(-games_each // min(self.seats, self.group_size)) * self.group_size

    def fixture(self, number: int) -> Fixture:
        group, turned = divmod(number, self.group_size)
        seed = f"{self.seed}/{group + 1}"
        ring = Stream(seed, "ring").shuffled(range(self.group_size))
        lineup = tuple(ring[(turned + seat) % len(ring)] for seat in range(self.seats))
        return Fixture(
            str(number + 1), GameConfig(self.game, self.seats, seed, self.options), lineup
        )

    def essentials(self) -> dict[str, Json]:
        """All that the results depend on. Two runs that agree in this are the same run."""
        return {
            "game": self.game,
            "rules": self.rules_version,
            "options": self.options,
            "seats": self.seats,
            "seed": self.seed,
            "clock": self.field.clock,
            "bots": list(self.field.bots),
            "code": [sha256(source).hexdigest() for source in self.field.sources.values()],
        }
