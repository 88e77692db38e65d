"""What a renderer knows of its reader: the seats' names, which seats are theirs, and settings."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import frozen

from parlour_protocol.cards import SUIT_SYMBOLS, Card
from parlour_protocol.settings import Settings

WIDTH = 80

Colour = Literal["red", "green", "yellow", "blue", "bold", "dim", "reverse"]
_ANSI: dict[Colour, int] = {
    "bold": 1, "dim": 2, "reverse": 7, "red": 31, "green": 32, "yellow": 33, "blue": 34,
}  # fmt: skip


@frozen
class Scene:
    players: Sequence[str]
    """A name for each seat, no two alike."""
    mine: Sequence[int]
    """The seats that this connection plays. A watcher has none."""
    settings: Settings

    def is_you(self, seat: int) -> bool:
        """False for every seat if several people share the keyboard, so that each is named."""
        return tuple(self.mine) == (seat,)

    def name(self, seat: int) -> str:
        """`You` or the seat's name, for the start of a sentence or a column's heading."""
        return "You" if self.is_you(seat) else self.players[seat]

    def whom(self, seat: int) -> str:
        """`you` or the seat's name, for the middle of a sentence."""
        return "you" if self.is_you(seat) else self.players[seat]

    def whose(self, seat: int) -> str:
        return "your" if self.is_you(seat) else f"{self.players[seat]}'s"

    def owner(self, seat: int) -> str:
        """`whose`, for the start of a sentence."""
        return "Your" if self.is_you(seat) else self.whose(seat)

    def does(self, seat: int, verb: str, third_person: str | None = None) -> str:
        """The seat's name with a verb that agrees with it: `You take`, `tyro takes`."""
        form = verb if self.is_you(seat) else third_person or f"{verb}s"
        return f"{self.name(seat)} {form}"

    def paint(self, text: str, colour: Colour) -> str:
        return f"\x1b[{_ANSI[colour]}m{text}\x1b[0m" if self.settings.colour else text

    def card(self, card: Card) -> str:
        """Always two columns wide."""
        rank, suit = card[0], card[1]
        text = rank + SUIT_SYMBOLS[suit] if self.settings.suits == "symbols" else card
        return self.paint(text, "red") if suit in "DH" else text

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))
