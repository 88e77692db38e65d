"""Builds a whole state from a view, by drawing something in place of everything that is HIDDEN."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from parlour.authoring.declaration import Field
from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.packs import cards_in, fields_by_pack, without
from parlour.authoring.rules import Rules
from parlour.authoring.value_types import HIDDEN, Draw, in_order, things_in
from parlour.authoring.views import seen_type
from parlour_engine.chance import Stream

Place: TypeAlias = tuple[str, int | None]
"""A field's name, and the seat whose entry is meant."""


def imagine_state(
    state: Rules, view: Rules, seat: int, fields: Mapping[str, Field], stream: Stream
) -> None:
    """Sets every field of `state`."""
    dealt: dict[Place, list[Any]] = {}
    for pack, sharing in fields_by_pack(fields.values(), view).items():
        dealt |= _deal(pack, sharing, view, stream)
    # A `one_of` function is called last, so that it can depend on everything else.
    for field in sorted(fields.values(), key=lambda f: (not f.is_public, callable(f.spec.one_of))):
        if field.is_public:
            setattr(state, field.name, field.type.copied(getattr(view, field.name)))
            continue
        entries = []
        for owner, entry in field.entries(view):
            if not field.spec.has_source:
                entries.append(seen_type(field).copied(entry))
            elif cards := dealt.get((field.name, owner)):
                entries.append(field.entry_type.fill(entry, cards.pop))
            else:
                entries.append(field.entry_type.fill(entry, _drawer(field, state, owner, stream)))
        setattr(state, field.name, entries if field.spec.per_seat else entries[0])
    state.imagine(seat)
    for field in fields.values():
        unset = not (field.is_public or field.spec.has_source)
        if unset and any(entry == HIDDEN for _, entry in field.entries(state)):
            raise DeclarationError(f"`imagine` must set every hidden part of `{field.name}`.")


def _drawer(field: Field, state: Rules, owner: int | None, stream: Stream) -> Draw:
    def draw() -> Any:
        if sides := field.spec.dice:
            return 1 + stream.below(sides(state) if callable(sides) else sides)
        values = field.spec.one_of
        if callable(values):
            values = list(in_order(values(state) if owner is None else values(state, owner)))
        if not values:
            raise DeclarationError(f"There is nothing that `{field.name}` could be one of.")
        return stream.choice(values)

    return draw


def _deal(
    pack: Sequence[Any], fields: Iterable[Field], view: Rules, stream: Stream
) -> dict[Place, list[Any]]:
    """Gives each place as many of the cards that are not in view as it hides."""
    cards = stream.shuffled(without(pack, cards_in(fields, view, set(pack))))
    slots: list[Place] = []
    for field in fields:
        for owner, entry in () if field.is_public else field.entries(view):
            slots += [(field.name, owner)] * things_in(entry).count(HIDDEN)
    if len(slots) > len(cards):
        raise DeclarationError("The view hides more cards than it leaves in the pack.")
    rules = type(view)
    if rules.could_hold is not Rules.could_hold or rules.must_hold is not Rules.must_hold:
        cards = _arrange(cards, [owner for _, owner in slots], view, stream)
    dealt: dict[Place, list[Any]] = {}
    for place, card in zip(slots, cards, strict=False):
        dealt.setdefault(place, []).append(card)
    return dealt


def _arrange(
    cards: Sequence[Any], owners: Sequence[int | None], view: Rules, stream: Stream
) -> list[Any]:
    """A card for each slot, such that its owner holds all that it must, and only what it could."""
    slot_of: dict[int, int] = {}
    """For the index of each card that is placed, its slot."""
    allowed: dict[int, Sequence[int]] = {}
    for owner in sorted({each for each in owners if each is not None}):
        slots = [slot for slot, each in enumerate(owners) if each == owner]
        fitting = [index for index, card in enumerate(cards) if view.could_hold(owner, card)]
        if len(fitting) < len(cards):
            allowed |= dict.fromkeys(slots, fitting)
        for known in in_order(view.must_hold(owner)):
            free = (i for i, card in enumerate(cards) if card == known and i not in slot_of)
            if slots and (index := next(free, None)) is not None:
                slot_of[index] = slot = slots.pop(stream.below(len(slots)))
                allowed[slot] = [index]
    if not allowed:
        return list(cards)
    # The fussiest go first, which keeps the deal closest to an even choice among those possible.
    waiting = sorted(allowed.keys() - slot_of.values(), key=lambda slot: len(allowed[slot]))
    if not all(_place(slot, set(), allowed, slot_of) for slot in waiting):
        raise DeclarationError("No deal of the unseen cards fits the view and `could_hold`.")
    card_in = {slot: cards[index] for index, slot in slot_of.items()}
    # The cards that were passed over are together at the front, so the rest need a new shuffle.
    rest = stream.shuffled(card for index, card in enumerate(cards) if index not in slot_of)
    return [card_in[slot] if slot in card_in else rest.pop() for slot in range(len(owners))]


def _place(
    slot: int, tried: set[int], allowed: Mapping[int, Sequence[int]], slot_of: dict[int, int]
) -> bool:
    """Takes a free card or else, as in bipartite matching, one whose slot can find another."""
    for index in allowed[slot]:
        if index not in slot_of:
            slot_of[index] = slot
            return True
    for index in allowed[slot]:
        if index not in tried:
            tried.add(index)
            if _place(slot_of[index], tried, allowed, slot_of):
                slot_of[index] = slot
                return True
    return False
