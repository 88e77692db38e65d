"""Chooses who plays next: most often, those whose game would tell the most.

A game tells most when it could go either way, and when little is known of its players. Each choice
is the best of a few that are drawn at random. So it costs the same on a ladder of any size, and
everybody keeps meeting a variety of opponents.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from math import tanh
from random import Random
from typing import NamedTuple

# With more, the choice follows the luck of earlier games too closely, and the fit gains nothing.
_CHOICES_DRAWN = 6
# Games between unequal players tell little of either, but they keep the length of the scale true.
_SHARE_AT_RANDOM = 1 / 3


class Estimate(NamedTuple):
    strength: float
    """A difference in strength is the log of the odds of finishing ahead."""
    variance: float
    """Of its strength among the others."""


_UNKNOWN = Estimate(0, 4)


def choose_lineup(
    bots: Sequence[int],
    house: Sequence[int],
    seats: int,
    estimates: Mapping[int, Estimate],
    random: Random,
) -> list[int] | None:
    """An entrant for each seat, with at least one of the bots, or None if there are too few.

    Only the house takes several seats, and only when there is nobody else. A bot could pass its
    secrets from one seat to another.
    """
    everybody = [*bots, *house]
    if not bots or (not house and len(bots) < seats):
        return None
    draws = 1 if random.random() < _SHARE_AT_RANDOM else _CHOICES_DRAWN

    def worth(entrant: int, opponent: int) -> float:
        ours, theirs = estimates.get(entrant, _UNKNOWN), estimates.get(opponent, _UNKNOWN)
        closeness = 1 - tanh((ours.strength - theirs.strength) / 2) ** 2
        return closeness * (ours.variance + theirs.variance)

    def worth_beside(lineup: list[int], entrant: int) -> float:
        return sum(worth(entrant, other) for other in lineup if other != entrant)

    def draw_pair() -> list[int]:
        bot = random.choice(bots)
        return [bot, next(each for each in random.sample(everybody, 2) if each != bot)]

    lineup = max((draw_pair() for _ in range(draws)), key=lambda pair: worth(*pair))
    while len(lineup) < seats:
        others = [each for each in everybody if each not in lineup] or house
        drawn = random.choices(others, k=min(len(others), draws))
        lineup.append(max(drawn, key=partial(worth_beside, lineup)))
    random.shuffle(lineup)
    return lineup
