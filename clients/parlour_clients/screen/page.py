"""The base class of the client's pages. Pages are stacked, and the top one gets the keys."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, TypeAlias

from parlour_clients.screen.canvas import Canvas
from parlour_protocol.pushes import Push

Legend: TypeAlias = Sequence[tuple[str, str]]
"""Keys as they are shown, such as `Esc`, each with a word for what it does."""


class Page(ABC):
    is_overlay: ClassVar[bool] = False
    """Whether the page below stays visible round it."""
    takes_text: ClassVar[bool] = False
    """Whether keys arrive as typed. If not, letters are lower case and the space bar is `space`."""
    title = ""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def legend(self) -> Legend: ...

    def caption(self) -> str:
        """The line above the legend: what is asked, or what the highlighted thing means."""
        return ""

    def handle_push(self, push: Push) -> bool:
        """Returns whether this page handled the push."""
        return False

    def tick(self) -> float:
        """Runs any timed work. Returns the monotonic time at which to call it again."""
        return math.inf

    def refresh(self) -> None:  # noqa: B027
        """Called when the page opens, and after each reconnection."""

    def suspend(self) -> None:  # noqa: B027
        """Called when the page closes, and when the connection is lost."""
