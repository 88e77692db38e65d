"""The interface that the rules of every game implement."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from parlour_engine.chance import Chance
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.games.spec import GameOptions, GameSetup, GameSpec, GameStats

LONGEST_ACTION = 10_000
"""A longer one is refused without being read."""

OptionsT = TypeVar("OptionsT", bound=GameOptions)
SetupT = TypeVar("SetupT", bound=GameSetup)
ViewT = TypeVar("ViewT")


class Game(ABC, Generic[OptionsT, SetupT, ViewT]):
    """The whole state of one game, hidden parts included, and the rules that change it.

    A game does no I/O, reads no clock, and takes all its randomness from its Chance. Callers keep
    the views, events and legal lists that it returns, so these must not share a list that the game
    changes later.
    """

    spec: ClassVar[GameSpec]
    version: ClassVar[int] = 1
    """Stored with every log. It must change if an old log would replay differently."""
    lowest_wins: ClassVar[bool] = False

    def __init__(self, seats: int, options: OptionsT, setup: SetupT, chance: Chance) -> None:
        """Raises a `bad_option` Refusal if the setup is impossible. Dealing waits for `start`."""
        self.seats = seats
        self.options = options
        self.setup = setup
        self.chance = chance

    @abstractmethod
    def start(self) -> list[Event]:
        """Plays up to the first decision, and returns the events."""

    @abstractmethod
    def to_act(self) -> Sequence[int]:
        """The seats that must decide now, in order. There are none once the game is over."""

    @abstractmethod
    def legal(self, seat: int) -> Sequence[str]:
        """Every action that a seat in `to_act` may take, in canonical spelling."""

    @abstractmethod
    def objection(self, seat: int, action: str) -> str:
        """Explains why a correctly spelt action is illegal, using only what the seat knows."""

    @abstractmethod
    def apply(self, seat: int, action: str) -> list[Event]:
        """Makes a legal move, plays on to the next decision, and returns the events."""

    @abstractmethod
    def view(self, seat: int | None) -> ViewT:
        """What a seat knows, or what a watcher knows if `seat` is None.

        While a seat must act, other seats' moves must not change its view.
        """

    @abstractmethod
    def scores(self) -> Sequence[int]:
        """The current score of each seat."""

    @abstractmethod
    def detail(self) -> object:
        """The game's own part of the result. It is also called for a game that ends early."""

    @classmethod
    @abstractmethod
    def imagine(cls, view: ViewT, seat: int, chance: Chance) -> Self:
        """Builds a game that fits the view in a seat's prompt. `chance` draws the hidden parts."""

    @abstractmethod
    def tally(self, seat: int, won: bool, totals: Counter[str]) -> None:
        """Adds this game to a player's running totals, which already count `played` and `won`."""

    @classmethod
    @abstractmethod
    def statistics(cls, totals: Counter[str]) -> GameStats:
        """A player's statistics, from the totals that `tally` keeps."""

    def may_know(self, seat: int | None) -> Mapping[str, object] | None:
        """Names each attribute that holds a secret, with the part of it that the seat may know.

        All other attributes are public. Only `parlour check game` asks, to test the views against
        it. With None, it has to trust them.
        """
        return None

    def winners(self) -> list[int]:
        """The seats that won, in a game that was played to its end."""
        return self.leaders(range(self.seats))

    def games_won(self) -> int:
        """How many games a win of this one counts as, in the running score of a rematch."""
        return 1

    def leaders(self, among: Sequence[int]) -> list[int]:
        """Those of the given seats that have the best score."""
        scores = self.scores()
        best = (min if self.lowest_wins else max)((scores[seat] for seat in among), default=None)
        return [seat for seat in among if scores[seat] == best]

    def advance(self, seat: int, action: str) -> None:
        """`apply`, for a search that needs no events. A game can override this for speed."""
        self.apply(seat, action)

    def is_legal(self, seat: int, action: str) -> bool:
        """Whether the action is in `legal`. A game with long lists can override this for speed."""
        return action in self.legal(seat)

    def read_action(self, seat: int, action: str) -> str:
        """Returns the action in canonical spelling, or raises an `illegal_action` Refusal."""
        if self.is_legal(seat, action):
            return action
        if len(action) > LONGEST_ACTION:
            raise Refusal("illegal_action", f"A move has at most {LONGEST_ACTION:,} characters.")
        try:
            action = self.spec.spell(action)
        except ValueError as error:
            raise Refusal("illegal_action", str(error)) from None
        if not self.is_legal(seat, action):
            raise Refusal("illegal_action", self.objection(seat, action))
        return action

    def copy(self) -> Self:
        """A game that can be played on without changing this one.

        This is right for any game, but slow. To make searches faster, override it: start from
        `shallow_copy`, and copy only what the rules change in place.
        """
        never_change = self.options, self.setup, self.chance
        return deepcopy(self, {id(part): part for part in never_change})

    def shallow_copy(self) -> Self:
        """A game whose attributes are the very same objects as this one's."""
        game = object.__new__(type(self))
        game.__dict__ = self.__dict__.copy()
        return game


AnyGame: TypeAlias = Game[Any, Any, Any]


def starting_scores(given: Sequence[int] | None, seats: int, default: int = 0) -> list[int]:
    """The scores from a setup, or `default` for each seat. Raises a `bad_option` Refusal."""
    if given is None:
        return [default] * seats
    if len(given) != seats:
        raise Refusal("bad_option", f"`setup.scores` must have {seats} numbers, one for each seat.")
    return list(given)


def own_part(by_seat: Sequence[Sequence[object]], seat: int | None) -> list[object]:
    """For `may_know`: the seat's own hand, and the size of each other seat's."""
    return [part if owner == seat else len(part) for owner, part in enumerate(by_seat)]


def mean(total: int, count: int) -> float | None:
    """An average to two decimal places, or None if `count` is 0."""
    return round(total / count, 2) if count else None
