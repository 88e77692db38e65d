"""What the screen shows at one time. Pages are stacked, and the top one gets the keys."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, TypeAlias

from parlour_clients.screen.picture import Picture
from parlour_protocol.pushes import Push

Legend: TypeAlias = Sequence[tuple[str, str]]
"""Keys as they are shown, such as `Esc`, each with a word for what it does."""


class Page(ABC):
    floats: ClassVar[bool] = False
    """Whether the page below shows round it."""
    takes_text: ClassVar[bool] = False
    """If not, letters come in lower case, and the space bar as `space`."""
    title = ""

    @abstractmethod
    def draw(self, picture: Picture) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def legend(self) -> Legend: ...

    def caption(self) -> str:
        """The line above the legend: what is asked, or what the highlighted thing means."""
        return ""

    def take(self, push: Push) -> bool:
        """Says whether the push was this page's business."""
        return False

    def tick(self) -> float:
        """Does whatever is due. Gives the monotonic time at which to be called again."""
        return math.inf

    def refresh(self) -> None:  # noqa: B027
        """The page has opened, or has a new connection."""

    def settle(self) -> None:  # noqa: B027
        """The page is closing, or has lost its connection."""
