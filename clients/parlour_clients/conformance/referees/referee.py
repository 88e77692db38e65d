"""The interface of a referee, which works out what a server must send in a stacked game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from parlour_clients.conformance.patterns import Message

PACK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]


class Referee(ABC):
    """Follows a game whose `setup` leaves nothing to chance.

    Its views and results are plain JSON, so they can be sent to a client or used as patterns.
    """

    game: ClassVar[str]
    defaults: ClassVar[Mapping[str, Any]]
    seat_range: ClassVar[Sequence[int]]

    def __init__(self, setup: Message, options: Mapping[str, Any]) -> None:
        self.setup = setup
        self.chosen_options = dict(options)
        self.options = {**self.defaults, **options}
        self.seats = self.seat_range[0]
        self.events: list[Message] = []
        """The events so far, of the kinds that the rules name."""

    @abstractmethod
    def to_act(self) -> list[int]:
        """The seats that must be prompted. There are none when the game is over."""

    @abstractmethod
    def legal(self, seat: int) -> list[str]: ...

    @abstractmethod
    def illegal(self, seat: int) -> list[str]:
        """Actions that are correctly spelt and nearly legal, which a server must refuse."""

    @abstractmethod
    def apply(self, seat: int, action: str) -> None: ...

    @abstractmethod
    def view(self, seat: int | None) -> Message:
        """A seat's view, or with None a watcher's."""

    @abstractmethod
    def result(self) -> Message:
        """The fields of `result` that the rules decide."""

    def required_legal(self, seat: int) -> object:
        """The pattern for `legal`. A game overrides it where the rules leave the order open."""
        return self.legal(seat)

    def required_view(self, seat: int | None) -> Message:
        """The pattern for `view`. A game overrides it to drop fields that the rules leave open."""
        return self.view(seat)
