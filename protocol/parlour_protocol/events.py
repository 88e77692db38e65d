"""The events that every game has. Each game declares its own beside its view."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from attrs import field, frozen

from parlour_protocol.fields import LEFT_OUT_AT_DEFAULT


@frozen(getstate_setstate=False)  # Or a subclass that has no slots would be pickled as empty.
class Event:
    """Something happened, and everybody at the table may know it."""

    kind: ClassVar[str]


@frozen
class PrivateEvent(Event):
    """Something that only `seat` may know."""

    seat: int


@frozen
class Joined(Event):
    """Somebody took a seat before the start."""

    kind = "joined"
    seat: int
    player: str


@frozen
class Left(Event):
    """Somebody gave up a seat before the start."""

    kind = "left"
    seat: int
    player: str


@frozen
class Start(Event):
    """Every seat is taken, and the game begins."""

    kind = "start"
    players: Sequence[str]


@frozen
class Said(Event):
    """Table talk."""

    kind = "say"
    seat: int
    text: str


@frozen
class TimedOut(Event):
    """The seat's clock ran out. Its prompt is closed."""

    kind = "timeout"
    seat: int


@frozen
class Resigned(Event):
    """The seat resigned, and its prompt is closed. If play goes on, `successor` has the seat."""

    kind = "resigned"
    seat: int
    successor: str | None = None
    on_time: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)
    """Whether the server resigned the seat, because its clock ran out too often."""


@frozen
class Away(Event):
    """The seat's player is no longer connected, or has stepped away from the table."""

    kind = "away"
    seat: int


@frozen
class Back(Event):
    """The seat's player is at the table again."""

    kind = "back"
    seat: int


@frozen
class StoodIn(Event):
    """The house's `player` plays the seat until the event `back`. The game is now unrated."""

    kind = "standin"
    seat: int
    player: str


@frozen
class OtherEvent(Event):
    """An event of a game that is not installed here, with the fields that it came with."""

    kind: str  # type: ignore[misc]
    fields: Mapping[str, Any]


TABLE_EVENTS: tuple[type[Event], ...] = (
    Joined, Left, Start, Said, TimedOut, Resigned, Away, Back, StoodIn,
)  # fmt: skip
