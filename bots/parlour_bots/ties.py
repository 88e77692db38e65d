"""Ranking values that may differ only by rounding, which is not the same on every processor."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

# Far above the rounding error of a chance in double precision, and far below what matters.
_NOISE = 1e-12


def best_first(options: Iterable[T], value: Callable[[T], float], noise: float = _NOISE) -> list[T]:
    """Sorts by value, highest first. Options within `noise` of the best left keep their order."""
    left, ranked = [(value(option), option) for option in options], []
    while left:
        enough = max(worth for worth, _ in left) - noise
        first = next(place for place, (worth, _) in enumerate(left) if worth >= enough)
        ranked.append(left.pop(first)[1])
    return ranked
