"""The message box."""

import re
from collections import deque

from parlour_clients.screen.palette import Ink
from parlour_clients.screen.picture import Picture, wrap

# More than the tallest box can show.
_KEPT = 200
_TEN = re.compile("T(?=[♣♦♥♠])")
_RED_CARD = re.compile("((?:10|[2-9AJQK])[♦♥])")


def with_tens(text: str) -> str:
    """The text dialect keeps a card to two columns. Here a ten is written as it is drawn."""
    return _TEN.sub("10", text)


class Messages:
    def __init__(self) -> None:
        self._messages: deque[tuple[str, Ink]] = deque(maxlen=_KEPT)
        self._back = 0
        """How many of the latest are scrolled out of sight."""

    def add(self, text: str, ink: Ink = "soft") -> None:
        self._messages.append((with_tens(text), ink))
        self._back = 0

    def scroll(self, rows: int) -> None:
        self._back = max(0, min(self._back - rows, len(self._messages) - 1))

    def draw(self, picture: Picture) -> None:
        inside = picture.panel("Earlier messages" if self._back else "Messages")
        lines: list[tuple[str, Ink]] = []
        for age, (text, ink) in enumerate(list(reversed(self._messages))[self._back :]):
            shown: Ink = "strong" if age == 0 and ink == "soft" else ink
            lines[:0] = [(line, shown) for line in wrap(text, inside.width, " ")]
            if len(lines) >= inside.height:
                break
        for y, (line, ink) in enumerate(lines[-inside.height :]):
            x = 0
            for place, piece in enumerate(_RED_CARD.split(line)):
                x = inside.put(x, y, piece, "red" if place % 2 else ink)
