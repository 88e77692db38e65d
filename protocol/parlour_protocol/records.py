"""A finished game, whole: enough to replay it and to prove that it was fair."""

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import frozen

from parlour_protocol.fields import Json
from parlour_protocol.pushes import Reason

Cause = Literal["act", "timeout", "resign", "hand_over", "abandon"]


@frozen(slots=False)
class Entry:
    """One step of a table's log.

    - `act`: the seat chose `action`.
    - `timeout`: its clock ran out, and the server played `action` for it.
    - `resign`: it resigned, and that ended the game.
    - `hand_over`: it resigned, and the house played the seat from then on.
    - `abandon`: the table expired, or its creator ended it. There is no seat.
    """

    cause: Cause
    seat: int | None = None
    action: str | None = None


@frozen
class Outcome:
    """How a game ended."""

    reason: Reason
    scores: Sequence[int]
    winners: Sequence[int]
    resigned: Sequence[int]
    detail: Json


@frozen
class Record:
    table: str
    game: str
    rules: int
    """The version of the game's rules under which it was played."""
    options: Mapping[str, Json]
    setup: Mapping[str, Json] | None
    players: Sequence[str | None]
    commit: str | None
    seed: str
    salts: Sequence[str]
    log: Sequence[Entry]
    result: Outcome
    fingerprint: str | None = None
    """For a game from a file, a hash of the code under which it was played."""
