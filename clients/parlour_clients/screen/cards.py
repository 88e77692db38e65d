"""Drawing playing cards, and writing them as they are drawn."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from parlour_clients.screen.palette import Ground, Ink
from parlour_clients.screen.picture import DOTTED, DOUBLE, ROUND, Picture
from parlour_protocol.cards import SUIT_SYMBOLS, Card


class Size(NamedTuple):
    width: int
    height: int


SMALL, LARGE, HUGE = Size(7, 5), Size(11, 7), Size(15, 11)

Look: TypeAlias = Literal["plain", "lit", "dim"]
# The ground, the inks for black and red suits, and a border that tells the look without colour.
_LOOKS: dict[Look, tuple[Ground, Ink, Ink, Ink, str]] = {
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
_COURTS = {"J": "♞", "Q": "♛", "K": "♚"}
_ON_THE_WIRE = re.compile(r"\b([2-9TJQKA])([CDHS])\b")
_TEN = re.compile("T(?=[♣♦♥♠])")


def with_tens(text: str) -> str:
    """The text dialect keeps a card to two columns, as `T♠`."""
    return _TEN.sub("10", text)


def with_suits(text: str) -> str:
    """The server writes `TS`."""
    return with_tens(_ON_THE_WIRE.sub(lambda card: card[1] + SUIT_SYMBOLS[card[2]], text))


def cards_in(actions: Iterable[str]) -> set[Card]:
    return {card for action in actions for card in action.split()[1:]}


def draw_card(picture: Picture, card: Card, look: Look = "plain") -> None:
    """The card fills the picture."""
    ground, black, red, edge, lines = _LOOKS[look]
    rank, suit = card[0].replace("T", "10"), SUIT_SYMBOLS[card[1]]
    ink = red if card[1] in "DH" else black
    picture.fill(ground).border(edge, lines)
    face = picture.part(1, 1, picture.width - 2, picture.height - 2)
    # In ASCII the pips would be letters, among which the rank is hard to find.
    if picture.height < LARGE.height or picture.ascii_only:
        face.put(0, 0, rank + suit, ink)
        face.centre(face.height // 2, suit, ink)
        face.right(face.height - 1, rank, ink)
        return
    face.put(0, 0, rank, ink)
    face.put(0, 1, suit, ink)
    face.right(face.height - 2, suit, ink)
    face.right(face.height - 1, rank, ink)
    if card[0] in _COURTS:
        portrait = face.part(2, 0, face.width - 4)
        portrait.border(ink)
        for row, glyph in enumerate((suit, _COURTS[card[0]], suit), face.height // 2 - 1):
            portrait.centre(row, glyph, ink)
        return
    pitch = face.height // 4
    for row, places in enumerate(_PIPS[card[0]].split()):
        pips = (" " * (pitch - 1)).join(places).replace(".", " ").replace("o", suit)
        face.centre(row * pitch, pips, ink)


def draw_back(picture: Picture) -> None:
    picture.fill("blue", "▒", "blue").border("strong")


def draw_outline(picture: Picture) -> None:
    """Where a card will lie."""
    picture.border("pencil", DOTTED)


def fan(picture: Picture, count: int, size: Size) -> list[Picture]:
    """A column of the picture for each of a row of cards, centred, and overlapping if need be."""
    step = min(size.width + 1, (picture.width - size.width) // max(1, count - 1))
    left = (picture.width - size.width - step * (count - 1)) // 2
    return [picture.part(left + step * place, 0, size.width) for place in range(count)]
