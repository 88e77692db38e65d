"""What the server and the fit's process send each other, as JSON lists."""

from collections.abc import Sequence
from typing import NamedTuple


class FitJob(NamedTuple):
    """A line of its own, which is followed by a line of HeadToHeads for each of the entrants."""

    entrants: Sequence[int]
    seats: int
    anchor: int | None
    """The entrant whose rating is fixed. With None, it is the mean rating that is."""
    anchor_rating: int


class Rated(NamedTuple):
    """The answer is a line with one of these for each entrant, in the job's order."""

    rating: float
    low: float
    high: float
    strength: float
    variance: float
