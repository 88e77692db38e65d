"""A finished game, whole: enough to replay it and to prove that it was fair."""

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import field, frozen

from parlour_protocol.fields import LEFT_OUT_AT_DEFAULT, Json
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
class StandIn:
    """The house's `player` made an absent player's moves, those of `seat` in `log[start:end]`."""

    seat: int
    player: str
    start: int
    end: int | None = None
    """Null if the seat's player did not return."""

    def made(self, index: int, entry: Entry) -> bool:
        is_back = self.end is not None and index >= self.end
        return entry.seat == self.seat and index >= self.start and not is_back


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
    standins: Sequence[StandIn] = field(default=(), metadata=LEFT_OUT_AT_DEFAULT)
    assisted: bool = field(default=False, metadata=LEFT_OUT_AT_DEFAULT, kw_only=True)
    """Whether its player asked for a hint."""
    inherited: int = field(default=0, metadata=LEFT_OUT_AT_DEFAULT, kw_only=True)
    """At a table that `retry` made: how many moves of the earlier game begin `log`."""

    def stand_in_at(self, index: int) -> str | None:
        """The level of the house that made the move `log[index]` for an absent player, if any."""
        for each in self.standins:
            if each.made(index, self.log[index]):
                return each.player
        return None
