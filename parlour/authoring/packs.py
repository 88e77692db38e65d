"""Finds the cards of each pack in a game's fields, or in a view's."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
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


def cards_in(fields: Iterable[Field], state: object, pack: Container[Any]) -> Counter[Any]:
    """Every thing in a secret is a card. A public field may also hold other things."""
    cards: Counter[Any] = Counter()
    for field in fields:
        value = getattr(state, field.name)
        cards.update(_among(field.type, value, pack) if field.is_public else things_in(value))
    del cards[HIDDEN]
    return cards


def _among(shape: ValueType, value: Any, pack: Container[Any]) -> Iterator[Any]:
    if shape is SEAT:
        return
    if shape.copy is None and value in pack:
        yield value
    else:
        for part in shape.parts(value):
            yield from _among(*part, pack)
