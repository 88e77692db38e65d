"""The base class that a game implements to be played in text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from attrs import frozen

from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.reader_context import Scene

ViewT = TypeVar("ViewT")


@frozen
class Beat:
    """A piece of narration: one or more lines that are shown at the same moment."""

    text: str
    """With a newline between lines, and none at the end. A line that is too wide is wrapped."""
    wait: float = 0
    """The pause before it, in multiples of the player's `speed`."""
    step: bool = False
    """If the player has `step` on, what follows waits for Enter."""
    fleeting: bool = False
    """One line of an animation: the next beat overwrites it, and with no pacing it is left out."""
    wipes: bool = False
    """Whether all earlier output is first scrolled out of sight, to hide a hand."""
    words: str | None = None
    """If the text has a picture or a table in it: what to tell a client that draws its own."""


class Renderer(ABC, Generic[ViewT]):
    """Renders one table for one connection, from the same views and events that JSON carries.

    A user can arrive in the middle of a game, so a renderer must work even if it has missed earlier
    events. The `scene` is replaced when names or settings change.
    """

    how_to_move: ClassVar[str]
    """A few lines for `help`, with examples."""
    topics: ClassVar[Mapping[str, str]] = {}
    """Further pages for `rules TOPIC`, by lower-case name."""
    house_always_sits: ClassVar[bool] = False
    """Whether the house gets a seat even when there are enough people to play without it."""
    has_cards: ClassVar[bool] = True
    """Whether a word such as `AC`, in a move or in the reason for one, is a card."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    @abstractmethod
    def narrate(self, event: Event) -> Iterable[Beat]:
        """Describes one of the game's own events."""

    @abstractmethod
    def table(self, view: ViewT, seat: int | None) -> str:
        """The whole table as it stands, for `look`. With no seat, it shows nothing private."""

    @abstractmethod
    def situation(self, prompt: Prompt[ViewT]) -> str:
        """The text before the question: what the player needs to decide. It may be empty."""

    @abstractmethod
    def question(self, prompt: Prompt[ViewT]) -> str:
        """The few words that stand before `> `, such as `Play a club`."""

    @abstractmethod
    def read_move(self, line: str, prompt: Prompt[ViewT] | None) -> str | None:
        """The action that a typed line stands for, verb included, or None if it is not a move.

        The action need not be legal: the server will say why it is not. Raises ValueError, with a
        sentence for the player, if the line is an ambiguous or incomplete move. When `prompt` is
        None, the caller uses only whether the result is None.
        """

    @abstractmethod
    def statistics(self, stats: Any) -> str:
        """The text below "games played and won". `stats` is the game's own statistics class."""

    def in_full(self, view: ViewT, seat: int) -> str:
        """`table`, and the rest of the view, for a reader who has seen no earlier move."""
        return self.table(view, seat)

    def score(self, view: ViewT) -> str:
        """The score, for `score`."""
        return self.table(view, None)

    def last(self, view: ViewT) -> str:
        """The last trick, or its like, for `last`. If empty, the latest narration is repeated."""
        return ""

    def forced_move(self, prompt: Prompt[ViewT]) -> str | None:
        """An action to make without asking, even if the setting `forced` is off."""
        return None

    def hand(self, view: ViewT, seat: int) -> str:
        """The secrets in the seat's own view, on one line, for a replay."""
        return self.scene.cards(getattr(view, "hand", ()))

    def ending(self, detail: Any, scores: Iterable[int]) -> str:
        """The text above `Game over`. `detail` is the game's own class of result details."""
        return ""
