"""The interface that every game has."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import ClassVar, Generic, Self, TypeVar

from parlour_engine.chance import Chance
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.games.spec import GameOptions, GameSetup, GameSpec, GameStats

OptionsT = TypeVar("OptionsT", bound=GameOptions)
SetupT = TypeVar("SetupT", bound=GameSetup)
ViewT = TypeVar("ViewT")


class Game(ABC, Generic[OptionsT, SetupT, ViewT]):
    """The whole state of one game, hidden parts included, and the rules that change it.

    A game has no I/O, no clock, and no randomness but its Chance. Views, events and legal lists
    are kept by those who get them, so they must share no list that the game later changes.
    """

    spec: ClassVar[GameSpec]
    version: ClassVar[int] = 1
    """Stored with every log. It must change if an old log would replay differently."""
    lowest_wins: ClassVar[bool] = False

    def __init__(self, seats: int, options: OptionsT, setup: SetupT, chance: Chance) -> None:
        """Deals nothing yet. Raises a `bad_option` Refusal if the setup is impossible."""
        self.seats = seats
        self.options = options
        self.setup = setup
        self.chance = chance

    @abstractmethod
    def start(self) -> list[Event]:
        """Plays up to the first decision."""

    @abstractmethod
    def to_act(self) -> Sequence[int]:
        """The seats that must decide now, in order. There are none once the game is over."""

    @abstractmethod
    def legal(self, seat: int) -> Sequence[str]:
        """Every action open to a seat that must act, in canonical spelling."""

    @abstractmethod
    def objection(self, seat: int, action: str) -> str:
        """Why a well-spelt action is not legal, said from what the seat knows."""

    @abstractmethod
    def apply(self, seat: int, action: str) -> list[Event]:
        """Makes a legal move, and plays on to the next decision."""

    @abstractmethod
    def view(self, seat: int | None) -> ViewT:
        """What a seat knows, or a watcher (None). It holds still while the seat must act."""

    @abstractmethod
    def scores(self) -> Sequence[int]:
        """The scores as they stand."""

    @abstractmethod
    def detail(self) -> object:
        """The game's own part of the result. It is also asked for when a game is cut short."""

    @classmethod
    @abstractmethod
    def imagine(cls, view: ViewT, seat: int, chance: Chance) -> Self:
        """A whole game that fits the view in a seat's prompt. Chance supplies the rest."""

    @abstractmethod
    def tally(self, seat: int, won: bool, totals: Counter[str]) -> None:
        """Adds this game to a player's running totals, which already count `played` and `won`."""

    @classmethod
    @abstractmethod
    def statistics(cls, totals: Counter[str]) -> GameStats:
        """A player's statistics, from the totals that `tally` keeps."""

    def winners(self) -> list[int]:
        """Who has won a game that was played out."""
        return self.leaders(range(self.seats))

    def leaders(self, among: Sequence[int]) -> list[int]:
        """Those of the given seats that have the best score."""
        scores = self.scores()
        best = (min if self.lowest_wins else max)((scores[seat] for seat in among), default=None)
        return [seat for seat in among if scores[seat] == best]

    def is_legal(self, seat: int, action: str) -> bool:
        """Whether the action is in `legal`. A game with a long list may have a quicker way."""
        return action in self.legal(seat)

    def read_action(self, seat: int, action: str) -> str:
        """The legal action that is meant. Raises an `illegal_action` Refusal with the reason."""
        if self.is_legal(seat, action):
            return action
        try:
            action = self.spec.spell(action)
        except ValueError as error:
            raise Refusal("illegal_action", str(error)) from None
        if not self.is_legal(seat, action):
            raise Refusal("illegal_action", self.objection(seat, action))
        return action

    def copy(self) -> Self:
        """A game that can be played on without changing this one."""
        return deepcopy(self)


def starting_scores(given: Sequence[int] | None, seats: int, default: int = 0) -> list[int]:
    """The scores that a setup begins from."""
    if given is None:
        return [default] * seats
    if len(given) != seats:
        raise Refusal("bad_option", f"`setup.scores` must have {seats} numbers, one for each seat.")
    return list(given)


def mean(total: int, count: int) -> float | None:
    """An average as statistics show it."""
    return round(total / count, 2) if count else None
