"""Checks, after a move at a real table, that the state is what its class declares."""

from collections.abc import Iterable, Sequence
from reprlib import repr as brief

from parlour.authoring.declaration import Declaration, Field, undeclared
from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.draws import draws_made
from parlour.authoring.packs import cards_in, fields_by_pack, without
from parlour.authoring.rules import Rules
from parlour.authoring.value_types import things_in

_ALWAYS_THERE = ("options", "players", "chance")


def check_every_field_is_set(state: Rules, declaration: Declaration) -> None:
    for name in declaration.fields.keys() - vars(state).keys():
        raise DeclarationError(f"`{name}` has no value: give it a default, or set it in `start`.")


def check_state(state: Rules, declaration: Declaration) -> None:
    """Raises a DeclarationError."""
    fields = declaration.fields
    for name in vars(state).keys() - {*fields, *declaration.options, *_ALWAYS_THERE}:
        raise DeclarationError(f"The rules set {undeclared(name)}.")
    for field in fields.values():
        _check_field(field, state)
    for pack, sharing in fields_by_pack(fields.values(), state).items():
        whole = set(pack)
        for card in without(cards_in(sharing, state, whole), pack):
            names = " and ".join(f"`{field.name}`" for field in sharing)
            often = "more often than in the pack" if card in whole else "but not in the pack"
            raise DeclarationError(f"{brief(card)} is in {names}, {often}.")


def _check_field(field: Field, state: Rules) -> None:
    name, spec = field.name, field.spec
    value = getattr(state, name)
    try:
        field.type.dump(value)
    except ValueError as error:
        raise DeclarationError(f"`{name}` is declared as {field.type.name}, but {error}.") from None
    if spec.per_seat and len(value) != len(state.players):
        raise DeclarationError(f"`{name}` must have one entry for each seat, not {len(value)}.")
    sides = spec.dice(state) if callable(spec.dice) else spec.dice
    possible = range(1, sides + 1) if sides else spec.one_of
    for thing in things_in(value) if isinstance(possible, Sequence) else ():
        if thing not in possible:
            source = "a roll of its `dice`" if sides else "in its `one_of`"
            raise DeclarationError(f"`{name}` holds {brief(thing)}, which is not {source}.")


def check_no_card_is_lost(before: Rules, after: Rules, fields: Iterable[Field]) -> None:
    """A card that was played and then forgotten would be dealt again in an imagined game."""
    if draws_made(before.chance) != draws_made(after.chance):
        return
    for pack, sharing in fields_by_pack(fields, after).items():
        whole = set(pack)
        for card in without(cards_in(sharing, before, whole), cards_in(sharing, after, whole)):
            raise DeclarationError(
                f"The card {brief(card)} is no longer in any field. Until the next shuffle, keep "
                "it in one with public(pack=...) if everybody saw it, or hidden(pack=...) if not."
            )


def seats_from(method: str, given: object, state: Rules) -> list[int]:
    """The seats that one of the author's methods gave, in order."""
    if not isinstance(given, Iterable):
        raise DeclarationError(f"`{method}` must give a list of seats, not {brief(given)}.")
    seats = list(given)
    if not all(seat in state.players for seat in seats) or len(set(seats)) < len(seats):
        raise DeclarationError(f"`{method}` must give different seats, not {brief(seats)}.")
    return sorted(seats)


def check_turn(state: Rules, acting: Sequence[int]) -> None:
    """Checks who must act, and their moves."""
    for seat in seats_from("to_act", acting, state):
        given = state.legal(seat) or ()
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise DeclarationError(f"`legal` must give a list of moves, not {brief(given)}.")
        if not (legal := list(given)):
            raise DeclarationError(f"Seat {seat} must act, but `legal` gives it no move.")
        for action in legal:
            if type(action) is not str or not action.strip() or not action.isprintable():
                raise DeclarationError(f"A move must be a line of text, not {brief(action)}.")
