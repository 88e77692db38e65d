"""The events of every game that is written with `Rules`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from parlour.authoring.declaration import Field
from parlour.authoring.rules import Rules
from parlour.authoring.views import seen_type, seen_value
from parlour_protocol.events import Event, PrivateEvent
from parlour_protocol.fields import Json


@frozen
class Sealed(Event):
    """The seat has chosen its move, which waits until the others have chosen theirs."""

    kind = "sealed"
    seat: int


@frozen
class Moved(Event):
    """The seat moved. `action` is null if the move is secret."""

    kind = "moved"
    seat: int
    action: str | None


@frozen
class MovedSecretly(PrivateEvent):
    """The secret move that the seat made."""

    kind = "moved_secretly"
    action: str


@frozen
class Announced(Event):
    """A sentence from the rules, in which `<seat 0>` stands for that seat's player."""

    kind = "announced"
    text: str


@frozen
class Changed(Event):
    """A field of a watcher's view has a new value, or the entry in it that belongs to `owner`."""

    kind = "changed"
    field: str
    owner: int | None
    value: Json


@frozen
class Saw(PrivateEvent):
    """The seat sees something new in a secret field, in the entry that belongs to `owner`."""

    kind = "saw"
    field: str
    owner: int | None
    value: Json


PUBLIC_EVENTS = (Sealed, Moved, Announced, Changed)
PRIVATE_EVENTS = (MovedSecretly, Saw)


def changes(before: Rules | None, after: Rules, fields: Iterable[Field]) -> Iterator[Event]:
    """Compares only what each viewer sees, so that a change of a secret is itself a secret."""
    for field in fields:
        write = seen_type(field).dump
        watched = _entries(field, after, None)
        for owner, earlier_value in _entries(field, before, None).items():
            if (value := watched[owner]) != earlier_value:
                yield Changed(field.name, owner, write(value))
        for seat in () if field.is_public else after.players:
            earlier = _entries(field, before, seat)
            for owner, value in _entries(field, after, seat).items():
                if value != watched[owner] and _is_news(value, earlier.get(owner)):
                    yield Saw(seat, field.name, owner, write(value))


def _entries(field: Field, state: Rules | None, viewer: int | None) -> dict[int | None, Any]:
    if state is None:
        return {}
    value = seen_value(field, state, viewer)
    return dict(enumerate(value)) if field.spec.per_seat else {None: value}


def _is_news(value: Any, earlier: Any) -> bool:
    """A hand that has only lost a card shows its owner nothing new."""
    if isinstance(value, list | set) and isinstance(earlier, list | set):
        shrank = len(value) < len(earlier)
        if shrank and Counter(map(repr, value)) <= Counter(map(repr, earlier)):
            return False
    return bool(value != earlier)
