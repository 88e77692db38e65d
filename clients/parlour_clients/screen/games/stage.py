"""What a game must supply to be played on the full screen."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

import attrs
from attrs import frozen

from parlour_clients.screen.cards import with_suits
from parlour_clients.screen.client import Client
from parlour_clients.screen.messages import Messages
from parlour_clients.screen.pacing import Hold, Script
from parlour_clients.screen.page import Legend
from parlour_clients.screen.picture import Picture
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.text.layout import clipped
from parlour_protocol.text.scene import Scene
from parlour_protocol.text.table_state import TableState

ViewT = TypeVar("ViewT")

_WIDEST_SIDE = 50


@frozen
class Surroundings:
    client: Client
    sitting: TableState
    messages: Messages


class Stage(ABC, Generic[ViewT]):
    """Draws one table, and turns keys into actions.

    It starts from a view, at any point of the game, and keeps that view up to date from the
    events. Each prompt brings a true view, which replaces it. Its picture is at least 80 by 21.
    """

    keys: ClassVar[str]
    """The game's own keys, for the help."""
    appendix: ClassVar[str] = ""
    """What the help has after the rules."""
    follows_events: ClassVar[bool] = True
    """Whether `show` keeps the view up to date."""
    has_cards: ClassVar[bool] = False
    """Whether a word like `AC`, in a hint or a refusal, is a card."""
    types_ahead: ClassVar[bool] = False
    """Whether a key that cuts a pause short counts towards the next move as well."""

    def __init__(self, around: Surroundings, view: ViewT) -> None:
        self.client, self.sitting, self.messages = around.client, around.sitting, around.messages
        self.view = view
        self.seat = around.sitting.viewpoint
        """Whose view it is. A watcher's is None."""
        self.prompt: Prompt[ViewT] | None = None
        self.advice = ""
        """The action that was hinted for this prompt."""
        self.last_action = ""
        self.covered = self.sitting.hides_hands
        """The seat's cards are to be drawn face down."""

    @abstractmethod
    def draw(self, picture: Picture) -> None: ...

    @abstractmethod
    def press(self, key: str) -> str | None:
        """Gives the action that the key completes, if it does. There may be no prompt."""

    @abstractmethod
    def legend(self) -> Legend: ...

    @classmethod
    def news(cls, event: Event, scene: Scene) -> list[str] | None:
        """The messages for an event, or None for the text dialect's sentences, as they are.

        A stage has words of its own where those tell what it draws, or come with a picture.
        """
        return None

    def epilogue(self, result: Result) -> str:
        """The last message, where there is more to say than who won."""
        return ""

    def show(self, event: Event, news: Sequence[str]) -> Script:
        """Acts out one of the game's own events, and tells the news at the right moment."""
        yield from news

    def prepare(self, prompt: Prompt[ViewT]) -> Script:
        """Whatever comes before the person is asked."""
        if self.sitting.hides_hands:
            if self.covered or prompt.seat != self.seat:
                self.covered = True
                summons = f"{self.scene.name(prompt.seat)}: take the keyboard, and press any key."
                yield Hold(summons, keeps_a_secret=True)
            self.covered = False
        self.view, self.seat, self.advice = prompt.view, prompt.seat, ""

    def question(self, prompt: Prompt[ViewT]) -> str:
        return f"{self.sitting.renderer.question(prompt)}."

    def reworded(self, sentence: str) -> str:
        """Something that the server said of a move."""
        return with_suits(sentence) if self.has_cards else sentence

    def advise(self, action: str) -> None:
        self.advice = action

    def answered(self, action: str) -> None:
        self.prompt, self.advice, self.last_action = None, "", action

    def interrupt(self) -> None:
        """The prompt is gone, and whatever waited for a key has been passed over."""
        self.prompt, self.covered = None, self.sitting.hides_hands

    def end(self, result: Result) -> None:
        self.prompt = None

    def idle(self) -> float:
        """Moves whatever moves while the person thinks. Gives the monotonic time to do so again."""
        return math.inf

    @property
    def scene(self) -> Scene:
        return self.sitting.scene

    @property
    def legal(self) -> Sequence[str]:
        return self.prompt.legal if self.prompt else ()

    def name(self, seat: int, width: int) -> str:
        return clipped(self.scene.name(seat), width)

    def change(self, **fields: Any) -> None:
        view: Any = self.view
        self.view = attrs.evolve(view, **fields)


def beside(picture: Picture, least: int) -> tuple[Picture, Picture]:
    """The playing area, of at least this width, and a column beside it. Both grow with the room."""
    side = picture.width - least
    side = min(side, _WIDEST_SIDE, max(80 - least, side // 2 + 6))
    return picture.part(0, 0, picture.width - side), picture.part(picture.width - side, 0)


def replaced(values: Sequence[Any], place: int, value: object) -> tuple[Any, ...]:
    return (*values[:place], value, *values[place + 1 :])
