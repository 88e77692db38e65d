"""What a game must supply to be played in text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from attrs import frozen

from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.scene import Scene

ViewT = TypeVar("ViewT")


@frozen
class Beat:
    """Some lines that appear together."""

    text: str
    """With a newline between lines, and none at the end. A line that is too wide is wrapped."""
    wait: float = 0
    """The pause before it, in multiples of the player's `speed`."""
    step: bool = False
    """If the player has `step` on, what follows waits for Enter."""
    fleeting: bool = False
    """One line of an animation: the next beat overwrites it, and with no pacing it is left out."""
    wipes: bool = False
    """Whatever came before it is scrolled out of sight."""


class Renderer(ABC, Generic[ViewT]):
    """Draws one table for one screen, from the same views and events that JSON carries.

    A person can arrive in the middle of a game, so whatever a renderer remembers of earlier events
    it must also be able to do without. The `scene` is replaced when names or settings change.
    """

    how_to_move: ClassVar[str]
    """A few lines for `help`, with examples."""
    topics: ClassVar[Mapping[str, str]] = {}
    """Further pages for `rules TOPIC`, by lower-case name."""
    house_always_sits: ClassVar[bool] = False
    """Whether the computer is given a seat even when the people at the table are enough."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    @abstractmethod
    def narrate(self, event: Event) -> Iterable[Beat]:
        """Tells of one of the game's own events."""

    @abstractmethod
    def table(self, view: ViewT, seat: int | None) -> str:
        """The whole table as it stands, for `look`. With no seat, it shows nothing private."""

    @abstractmethod
    def situation(self, prompt: Prompt[ViewT]) -> str:
        """What somebody who has followed the narration must see to decide. It may be empty."""

    @abstractmethod
    def question(self, prompt: Prompt[ViewT]) -> str:
        """The few words that stand before `> `, such as `Play a club`."""

    @abstractmethod
    def read_move(self, line: str, prompt: Prompt[ViewT] | None) -> str | None:
        """The action that a typed line stands for, verb included, or None if it is no move.

        The action need not be legal: the server will say why it is not. Raises ValueError, with a
        sentence for the player, if the line is meant as a move but could be several, or none. With
        no prompt, all that counts is whether the line is a move at all.
        """

    @abstractmethod
    def statistics(self, stats: Any) -> str:
        """What follows games played and won, from the game's own class of statistics."""

    def forced_move(self, prompt: Prompt[ViewT]) -> str | None:
        """An action to make without asking the person."""
        return None

    def ending(self, detail: Any, scores: Iterable[int]) -> str:
        """What the last screen shows above `Game over`, from the game's own class of detail."""
        return ""
