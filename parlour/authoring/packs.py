"""Finds the cards of each pack in a game's fields, or in a view's."""

from collections.abc import Container, Iterable
from typing import Any

from parlour.authoring.declaration import Field
from parlour.authoring.value_types import HIDDEN, SEAT, ValueType, in_order, things_in


def fields_by_pack(fields: Iterable[Field], state: object) -> dict[tuple[Any, ...], list[Field]]:
    """Two fields share a pack if they name the same cards in the same order."""
    found: dict[tuple[Any, ...], list[Field]] = {}
    for field in fields:
        if pack := field.spec.pack:
            cards = tuple(in_order(pack(state))) if callable(pack) else pack
            found.setdefault(cards, []).append(field)
    return found


def cards_in(fields: Iterable[Field], state: object, pack: Container[Any]) -> list[Any]:
    """Every thing in a secret is a card. A public field may also hold other things."""
    cards: list[Any] = []
    for field in fields:
        value = getattr(state, field.name)
        if field.is_public:
            _add_cards(field.type, value, pack, cards)
        else:
            cards += [thing for thing in things_in(value) if thing != HIDDEN]
    return cards


def _add_cards(shape: ValueType, value: Any, pack: Container[Any], cards: list[Any]) -> None:
    if shape.copy is None and shape is not SEAT and value in pack:
        cards.append(value)
    else:
        for part_shape, part in shape.parts(value):
            _add_cards(part_shape, part, pack, cards)


def without(cards: Iterable[Any], taken: Iterable[Any]) -> list[Any]:
    """What is left, in order. A card that is taken once leaves any copies of it."""
    counts: dict[Any, int] = {}
    for card in taken:
        counts[card] = counts.get(card, 0) + 1
    left = []
    for card in cards:
        if counts.get(card):
            counts[card] -= 1
        else:
            left.append(card)
    return left
