"""The scrolling box of messages beside a game: its narration, and the table talk."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.cards import with_tens
from parlour_clients.screen.menu import rows_moved
from parlour_clients.screen.palette import Foreground

SCROLLING_KEYS = "page up", "page down", "wheel up", "wheel down"

# More than the tallest box can show.
_KEPT = 200
_RED_CARD = re.compile("((?:10|[2-9AJQK])[♦♥])")


class MessageBox:
    def __init__(self) -> None:
        self._messages: deque[tuple[str, Foreground]] = deque(maxlen=_KEPT)
        self._back = 0
        """How many of the latest lines are scrolled out of sight."""
        self.width = 0
        """As it was last drawn."""

    def add(self, text: str, foreground: Foreground = "soft") -> None:
        self._messages.append((with_tens(text), foreground))
        self._back = 0

    def press(self, key: str) -> None:
        """Scrolls by three lines at most, which the smallest box can show."""
        self._back = max(0, self._back - max(-3, min(3, rows_moved(key))))

    def draw(self, canvas: Canvas) -> None:
        self.width = canvas.width
        inside = canvas.panel("Earlier messages" if self._back else "Messages")
        lines = list(islice(self._latest_first(inside.width), self._back + inside.height))
        self._back = max(0, len(lines) - inside.height)
        for y, (line, foreground) in enumerate(reversed(lines[self._back :])):
            x = 0
            for place, piece in enumerate(_RED_CARD.split(line)):
                x = inside.put(x, y, piece, "red" if place % 2 else foreground)

    def _latest_first(self, width: int) -> Iterator[tuple[str, Foreground]]:
        for age, (text, foreground) in enumerate(reversed(self._messages)):
            for line in reversed(wrap(text, width, " ")):
                yield line, "strong" if age == 0 and foreground == "soft" else foreground
