"""Reads and checks the kinds of part that several games' positions have."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, TypeAlias, TypeVar

from parlour_protocol.cards import PACK, Card, card_name, first_repeat, read_card
from parlour_protocol.codec import plain
from parlour_protocol.validation import structure

Parts: TypeAlias = Mapping[str, Any]
Plays: TypeAlias = tuple[tuple[int, Card], ...]
ViewT = TypeVar("ViewT")

_CARDS = frozenset(PACK)


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(f"This position cannot be: {complaint}.")


def require_cards(cards: Sequence[Card]) -> None:
    """They must be real cards, and all different."""
    if not _CARDS.issuperset(cards):
        wrong = next(card for card in cards if card not in _CARDS)
        require(False, f"{wrong!r} is not a card, such as QS or TH")
    if repeated := first_repeat(cards):
        require(False, f"the {card_name(repeated)} is there twice")


def require_seats(seat: int, seats: int, **by_seat: Sized) -> None:
    require(seat in range(seats), f"there is no seat {seat!r}, only 0 to {seats - 1}")
    for name, entries in by_seat.items():
        require(len(entries) == seats, f"`{name}` must have an entry for each of {seats} seats")


def words_in(part: Any) -> list[Any]:
    """A list may be written as one string."""
    if isinstance(part, str):
        return part.replace(",", " ").split()
    if not isinstance(part, Iterable):
        raise ValueError(f"Give a list, or a string with spaces between its items, not {part!r}.")
    return list(part)


def cards_in(part: Any) -> list[Card]:
    return [read_card(str(word)) for word in words_in(part)]


def plays_in(part: Any, next_seat: int, seats: int) -> Plays:
    """Pairs of seat and card, or else bare cards, played in turn by the seats before this one."""
    items = words_in(part)
    plays = (
        item if isinstance(item, tuple | list) else ((next_seat + place) % seats, item)
        for place, item in enumerate(items, -len(items))
    )
    return tuple((seat, card if card == "go" else read_card(str(card))) for seat, card in plays)


def changed(view: ViewT, parts: Parts) -> ViewT:
    """The view with these fields, which are checked as a client checks a message."""
    return structure(plain(view) | plain(dict(parts)), type(view))
