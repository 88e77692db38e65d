"""What a search has learned about each action: in one position, and in the game as a whole."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import log, sqrt

# An action is taken to be as good as usual until it has had about this many playouts of its own.
_PRIOR_PLAYOUTS = 2
_HABIT_PRIOR_PLAYOUTS = 5


class Tally:
    """The values that followed each of a seat's actions."""

    def __init__(self) -> None:
        self.count = 0
        self.total = 0.0
        self.counts: dict[str, int] = {}
        self.totals: dict[str, float] = {}

    def add(self, action: str, value: float) -> None:
        self.count += 1
        self.total += value
        self.counts[action] = self.counts.get(action, 0) + 1
        self.totals[action] = self.totals.get(action, 0) + value

    def gain(self, action: str, prior: float, weight: int) -> float:
        """How much better than the mean the action did, counting `prior` as `weight` playouts."""
        count = self.counts.get(action)
        if not count:
            return prior
        gained = self.totals[action] - count * self.total / self.count
        return (gained + prior * weight) / (count + weight)


class Habits(Tally):
    """How each action has done for a seat, in whatever position it was taken."""

    def __init__(self) -> None:
        super().__init__()
        self.gains: dict[str, float] = defaultdict(float)

    def learn(self, action: str, value: float) -> None:
        self.add(action, value)
        self.gains[action] = self.gain(action, 0, _HABIT_PRIOR_PLAYOUTS)


class Position(Tally):
    """A decision as one seat sees it. Games that the seat cannot tell apart share a Position."""

    def __init__(self) -> None:
        super().__init__()
        self.visits = 0
        self.open = False
        """Whether nothing is hidden from the seat here."""

    def choose(self, legal: Sequence[str], usual: Mapping[str, float], exploration: float) -> str:
        """The action with the highest upper confidence bound."""
        bonus = exploration * sqrt(log(self.count + 1))

        def bound(action: str) -> float:
            gain = self.gain(action, usual[action], _PRIOR_PLAYOUTS)
            return gain + bonus / sqrt(self.counts.get(action, 0) + 1)

        return max(legal, key=bound)
