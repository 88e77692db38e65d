"""Playing cards. A card is its two-character name, such as `QS`: a rank and then a suit."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from parlour_protocol.wording import quoted

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("club", "diamond", "heart", "spade"), strict=True))
RANK_NAMES = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king",
}  # fmt: skip

# Filled and hollow suit symbols. Phones add a variation selector after them, which is dropped.
_PLAIN_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
# Every card that is read is one of these strings, so a long list of cards takes little memory.
_CARDS = {card: card for card in PACK}
_CARD_OR_RANK = re.compile(f"[{RANKS}][{SUITS}]?")


def normalised(word: str) -> str:
    """A card, or part of one, in canonical letters: `10♥` gives `TH`."""
    return word.strip().upper().translate(_PLAIN_SUITS).replace("10", "T")


def read_card(word: str) -> Card:
    """The card that a person means by `word`. Raises ValueError if it is none."""
    card = _CARDS.get(word) or _CARDS.get(normalised(word))
    if card is None:
        raise ValueError(f"{quoted(word)} is not a card: write a rank and a suit, like QS or 10H.")
    return card


def cards_or_ranks(words: Iterable[str]) -> list[str] | None:
    """Typed cards and bare ranks, with or without spaces between. None if there is other text."""
    typed = normalised(" ".join(words))
    parts = _CARD_OR_RANK.findall(typed)
    return parts if "".join(parts) == typed.replace(" ", "") else None


def card_name(card: Card) -> str:
    """`queen of spades`."""
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}s"


def first_repeat(cards: Iterable[Card]) -> Card | None:
    """The first card that stands twice, if one does."""
    seen = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None
