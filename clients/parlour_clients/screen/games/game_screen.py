"""The base class that a game implements to be drawn in the full-screen client."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

import attrs
from attrs import frozen

from parlour_clients.screen.animation import Animation, WaitForKey
from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.cards import Mark, with_suits
from parlour_clients.screen.client import Client
from parlour_clients.screen.message_box import MessageBox
from parlour_clients.screen.page import Legend
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.records import Entry
from parlour_protocol.text.layout import clipped
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.table_state import TableState

ViewT = TypeVar("ViewT")

_WIDEST_SIDE = 50


@frozen
class ScreenContext:
    client: Client
    table_state: TableState
    messages: MessageBox
    memory: dict[str, Any] = attrs.Factory(dict)
    """A new screen is made for each fresh view. This is kept from one to the next."""


@frozen
class OpenPosition(Generic[ViewT]):
    """A moment of a finished game, in which nothing is secret any more."""

    views: Sequence[ViewT]
    """One for each seat."""
    events: Sequence[Event]
    """Those of the move that led here."""
    entry: Entry | None
    """The move that was made next."""
    better: str
    """The best action, if that move was a mistake."""
    result: Result | None

    @property
    def action(self) -> str:
        return (self.entry and self.entry.action) or ""

    def mark(self, word: str) -> Mark:
        """How to draw a card or a square that one of the two actions may name."""
        return Mark(word in self.action.split()[1:], word in self.better.split()[1:])


class GameScreen(ABC, Generic[ViewT]):
    """Draws one table, and turns keys into actions.

    It starts from a view, at any point of the game, and keeps that view up to date from the events.
    Each prompt replaces the view with the server's. The canvas is at least 80 by 21.
    """

    keys: ClassVar[str]
    """The game's own keys, for the help."""
    extra_help: ClassVar[str] = ""
    """Text that the help shows after the rules."""
    follows_events: ClassVar[bool] = True
    """Whether `animate` keeps the view up to date. If not, the view is polled."""
    has_cards: ClassVar[bool] = False
    """Whether a word like `AC`, in a hint or a refusal, is a card."""
    types_ahead: ClassVar[bool] = False
    """Whether a key that skips a pause also counts towards the next move."""
    hint_room: ClassVar[tuple[int, int]] = 26, 21
    """The columns and rows at the top right that a hint's reason may cover, at the least size."""

    def __init__(self, context: ScreenContext, view: ViewT) -> None:
        self.client = context.client
        self.table_state = context.table_state
        self.messages = context.messages
        self.view = view
        self.seat = context.table_state.viewpoint
        """Whose view it is. A watcher's is None."""
        self.prompt: Prompt[ViewT] | None = None
        self.hinted_action = ""
        """The action that was hinted for this prompt."""
        self.last_action = ""
        self.hand_hidden = self.table_state.hides_hands
        """Whether to draw the seat's cards face down."""
        self.open: OpenPosition[ViewT] | None = None
        """Set when the user is stepping through a finished game."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, key: str) -> str | None:
        """Handles a key. Returns the action that it completes, if any. There may be no prompt."""

    @abstractmethod
    def legend(self) -> Legend: ...

    @classmethod
    def describe(cls, event: Event, scene: Scene) -> list[str] | None:
        """The message box's lines for an event, or None to use the text renderer's.

        Override it where the text renderer's lines repeat what the screen draws, or are part of a
        drawing.
        """
        return None

    def closing_message(self, result: Result) -> str:
        """The last message, where there is more to say than who won."""
        return ""

    def animate(self, event: Event, sentences: Sequence[str]) -> Animation:
        """Animates one of the game's own events, and yields its messages at the right moment."""
        yield from sentences

    def prepare(self, prompt: Prompt[ViewT]) -> Animation:
        """Runs before the user is asked to move, and takes the prompt's view."""
        if self.table_state.hides_hands:
            if self.hand_hidden or prompt.seat != self.seat:
                self.hand_hidden = True
                handover = f"{self.scene.name(prompt.seat)}: take the keyboard, and press any key."
                yield WaitForKey(handover, ignores_clock=True)
            self.hand_hidden = False
        self.view, self.seat, self.hinted_action = prompt.view, prompt.seat, ""

    def question(self, prompt: Prompt[ViewT]) -> str:
        return f"{self.table_state.renderer.question(prompt)}."

    def format_server_text(self, sentence: str) -> str:
        """Formats a hint or a refusal from the server for this screen."""
        return with_suits(sentence) if self.has_cards else sentence

    def show_hint(self, action: str) -> None:
        self.hinted_action = action

    def draw_reason(self, canvas: Canvas, reason: str) -> None:
        """Draws the reason for a move over the side column, clear of the cards."""
        width, height = self.hint_room
        width = max(width, self.messages.width)
        while len(wrap(reason, width - 4)) > height - 2 and width < canvas.width:
            width += 1
        inside = canvas.part(canvas.width - width, 0, width, height).panel("Why")
        inside.paragraph(0, reason, "strong")

    def show_open(self, position: OpenPosition[ViewT]) -> None:
        """Called once, on a new screen that will get no events, prompts or keys."""
        self.open = position

    def on_action_sent(self, action: str) -> None:
        self.prompt, self.hinted_action, self.last_action = None, "", action

    def cancel_prompt(self) -> None:
        """Called when the prompt closes unanswered. Waits for a key have been skipped."""
        self.prompt, self.hand_hidden = None, self.table_state.hides_hands

    def on_result(self, result: Result) -> None:
        self.prompt = None

    def tick(self) -> float:
        """Advances any idle animation. Returns the monotonic time at which to call it again."""
        return math.inf

    @property
    def scene(self) -> Scene:
        return self.table_state.scene

    @property
    def legal(self) -> Sequence[str]:
        return self.prompt.legal if self.prompt else ()

    def name(self, seat: int, width: int) -> str:
        return clipped(self.scene.name(seat), width)

    def update_view(self, **fields: Any) -> None:
        view: Any = self.view
        self.view = attrs.evolve(view, **fields)


def split_columns(canvas: Canvas, least: int) -> tuple[Canvas, Canvas]:
    """Splits the canvas into a playing area, at least `least` wide, and a column beside it."""
    side = canvas.width - least
    side = min(side, _WIDEST_SIDE, max(80 - least, side // 2 + 6))
    return canvas.part(0, 0, canvas.width - side), canvas.part(canvas.width - side, 0)


def replaced(values: Sequence[Any], place: int, value: object) -> tuple[Any, ...]:
    return (*values[:place], value, *values[place + 1 :])
