"""Draws playing cards, and writes card names in text to match the drawings."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from parlour_clients.screen.canvas import DOTTED, DOUBLE, ROUND, Canvas
from parlour_clients.screen.palette import Background, Foreground
from parlour_protocol.cards import PACK, SUIT_SYMBOLS, Card


class Size(NamedTuple):
    width: int
    height: int


SMALL, LARGE, HUGE = Size(7, 5), Size(11, 7), Size(15, 11)


class Mark(NamedTuple):
    """In a finished game: whether the next move names a thing, and whether a better move does."""

    is_chosen: bool
    is_better: bool

    def around(self, text: str) -> str:
        """The signs at its sides tell the marks apart on a terminal with no colour."""
        left = "[" if self.is_chosen else "*" if self.is_better else " "
        return f"{left}{text}{'*' if self.is_better else ']' if self.is_chosen else ' '}"

    def colours(
        self, foreground: Foreground, background: Background
    ) -> tuple[Foreground, Background]:
        if self.is_better:
            return "strong", "green"
        return foreground, "glow" if self.is_chosen else background


CardStyle: TypeAlias = Literal["plain", "lit", "dim"]
# The background, the colours of black suits, red suits and the border, and the border's lines. The
# lines show the style on a terminal with no colour.
_CARD_STYLES: dict[CardStyle, tuple[Background, Foreground, Foreground, Foreground, str]] = {
    "plain": ("paper", "black", "crimson", "pencil", ROUND),
    "lit": ("glow", "black", "crimson", "black", DOUBLE),
    "dim": ("shade", "faded", "rust", "faded", DOTTED),
}

# Five rows of three places.
_PIPS = {
    "A": "... ... .o. ... ...",
    "2": ".o. ... ... ... .o.",
    "3": ".o. ... .o. ... .o.",
    "4": "o.o ... ... ... o.o",
    "5": "o.o ... .o. ... o.o",
    "6": "o.o ... o.o ... o.o",
    "7": "o.o .o. o.o ... o.o",
    "8": "o.o .o. o.o .o. o.o",
    "9": "o.o o.o .o. o.o o.o",
    "T": "o.o o.o o.o o.o o.o",
}
# Each rank as five rows of blocks.
_LARGE_RANKS = {
    "A": ".#. #.# ### #.# #.#",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "T": "#.##### #.##.## #.##.## #.##.## #.#####",
    "J": "..# ..# ..# #.# .#.",
    "Q": ".###.. ##.##. ##.##. ##.##. .##.##",
    "K": "##..## ##.##. ####.. ##.##. ##..##",
}
_COURTS = {"J": "♞", "Q": "♛", "K": "♚"}
_PROTOCOL_CARD = re.compile(r"\b([2-9TJQKA])([CDHS])\b")
_TEN = re.compile("T(?=[♣♦♥♠])")


def with_tens(text: str) -> str:
    """Changes the text dialect's two-column `T♠` to `10♠`."""
    return _TEN.sub("10", text)


def with_suits(text: str) -> str:
    """Changes the protocol's `TS` to `10♠`."""
    return with_tens(_PROTOCOL_CARD.sub(lambda card: card[1] + SUIT_SYMBOLS[card[2]], text))


def cards_in(actions: Iterable[str]) -> set[Card]:
    return {card for action in actions for card in action.split()[1:]}


def draw_card(canvas: Canvas, card: Card, style: CardStyle = "plain") -> None:
    """Draws a card that fills the canvas. One that is not from the usual pack shows its name."""
    background, black, red, edge, lines = _CARD_STYLES[style]
    if card not in PACK:
        canvas.fill(background).border(edge, lines)
        canvas.centre(canvas.height // 2, card, black)
        return
    rank, suit = card[0].replace("T", "10"), SUIT_SYMBOLS[card[1]]
    foreground = red if card[1] in "DH" else black
    canvas.fill(background).border(edge, lines)
    face = canvas.part(1, 1, canvas.width - 2, canvas.height - 2)
    # In ASCII the pips would be letters, among which the rank is hard to find.
    if canvas.height < LARGE.height or canvas.ascii_only:
        face.put(0, 0, rank + suit, foreground)
        face.centre(face.height // 2, suit, foreground)
        face.right(face.height - 1, rank, foreground)
        return
    face.put(0, 0, rank, foreground)
    face.put(0, 1, suit, foreground)
    face.right(face.height - 2, suit, foreground)
    face.right(face.height - 1, rank, foreground)
    if card[0] in _COURTS:
        portrait = face.part(2, 0, face.width - 4)
        portrait.border(foreground)
        for row, glyph in enumerate((suit, _COURTS[card[0]], suit), face.height // 2 - 1):
            portrait.centre(row, glyph, foreground)
        return
    pitch = face.height // 4
    for row, places in enumerate(_PIPS[card[0]].split()):
        pips = (" " * (pitch - 1)).join(places).replace(".", " ").replace("o", suit)
        face.centre(row * pitch, pips, foreground)


def draw_rank(canvas: Canvas, card: Card, style: CardStyle = "plain") -> None:
    """Draws a card as its rank, five rows high, for a game in which suits do not matter."""
    background, black, red, edge, lines = _CARD_STYLES[style]
    canvas.fill(background).border(edge, lines)
    rows = _LARGE_RANKS[card[0]].split()
    for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
        # A cell is twice as tall as it is wide, so the simple shapes are stretched.
        width = 2 if len(row) == 3 else 1
        canvas.centre(y, row.replace(".", " " * width).replace("#", "█" * width), black)
    canvas.centre(canvas.height - 1, f" {with_suits(card)} ", red if card[1] in "DH" else black)


def draw_open_hand(canvas: Canvas, cards: Sequence[Card], marks: Callable[[Card], Mark]) -> None:
    """Draws a hand on one line."""
    x = 0
    for card in cards:
        mark = marks(card)
        colours = mark.colours("crimson" if card[1] in "DH" else "black", "paper")
        x = canvas.put(x, 0, mark.around(with_suits(card)), *colours) + 1


def draw_back(canvas: Canvas) -> None:
    canvas.fill("blue", "▒", "blue").border("strong")


def draw_outline(canvas: Canvas) -> None:
    """Draws an empty place for a card."""
    canvas.border("pencil", DOTTED)


def fan(canvas: Canvas, count: int, size: Size) -> list[Canvas]:
    """A column of the canvas for each of a row of cards, centred, and overlapping if need be."""
    step = min(size.width + 1, (canvas.width - size.width) // max(1, count - 1))
    left = (canvas.width - size.width - step * (count - 1)) // 2
    return [canvas.part(left + step * place, 0, size.width) for place in range(count)]
