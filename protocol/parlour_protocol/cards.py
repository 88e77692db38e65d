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
_SPOKEN = {name.upper(): rank for rank, name in RANK_NAMES.items()}
_SPOKEN |= {
    name.upper() + plural: suit for suit, name in SUIT_NAMES.items() for plural in ("", "S")
}
_SPOKEN |= dict.fromkeys(("THE", "OF", "AND", "&", "+"), "")
_SUIT_FIRST = re.compile(f"([{SUITS}])([{RANKS}])")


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
    """Cards and bare ranks as people type them: `qs k`, `♠Q♥K`, `the queen of spades and 2c`.

    Gives None if there is any other text.
    """
    typed = ""
    for word in map(normalised, words):
        word = _SPOKEN.get(word, word)
        is_suit_first = not _SUIT_FIRST.sub("", word)
        typed += _SUIT_FIRST.sub(r"\2\1", word) if is_suit_first else word
    parts = _CARD_OR_RANK.findall(typed)
    return parts if "".join(parts) == typed else None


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
