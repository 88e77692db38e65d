"""The moves, forfeits and results of arena games.

A GameResult is stored in the journal, so its fields and those of its parts cannot be renamed.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

from attrs import frozen

from parlour_clients.bot.faults import BotFault, Fault


class Move(NamedTuple):
    seat: int
    action: str
    seconds: float | None = None
    """The CPU time of the decision, or None if no bot of the run made it."""


@frozen
class Forfeit:
    bot: int
    fault: Fault
    message: str
    traceback: str = ""
    prompt: str = ""
    """The line of JSON that the bot had to answer."""

    @classmethod
    def of(cls, bot: int, fault: BotFault) -> Self:
        return cls(bot, fault.fault, fault.message, fault.traceback)


@frozen
class ThinkingTime:
    """CPU time spent on decisions."""

    decisions: int = 0
    seconds: float = 0
    worst: float = 0

    @classmethod
    def of(cls, times: Sequence[float]) -> Self:
        return cls(len(times), sum(times), max(times, default=0))

    def __add__(self, other: "ThinkingTime") -> "ThinkingTime":
        return ThinkingTime(
            self.decisions + other.decisions,
            self.seconds + other.seconds,
            max(self.worst, other.worst),
        )

    @property
    def mean(self) -> float:
        return self.seconds / self.decisions if self.decisions else 0


@frozen
class GameResult:
    """A finished game. `lineup`, `scores` and `thinking` have one entry for each seat."""

    id: str
    lineup: Sequence[int]
    scores: Sequence[int]
    winners: Sequence[int]
    thinking: Sequence[ThinkingTime]
    forfeits: Sequence[Forfeit]
    record: str | None = None
