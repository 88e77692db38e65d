"""Fits the Bradley-Terry model to the totals for each pair of entrants.

In the model, each entrant has a strength, and the difference of two strengths is the log of the
odds that one finishes ahead of the other. A tie is half a win.

The meetings within one game are not independent: a bad deal loses to every opponent at once.
Counting them as if they were would make the intervals too narrow. So each entrant's nets are
compared with the spread that independent meetings would give, and the ratio, which statisticians
call the design effect, divides the weight of its meetings. Ties bring that ratio below 1.

The strengths are taken to come from one normal distribution, whose variance is fitted with them.
That keeps the strength finite for an entrant that has lost every game. It also stops the scale
from stretching, as it otherwise does when each opponent is chosen by the results so far.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray
from scipy.linalg import inv

Floats: TypeAlias = NDArray[np.float64]

# The variance of strengths is estimated as if a few more entrants had shown this much.
_USUAL_VARIANCE, _PRIOR_ENTRANTS = 4, 2
# An entrant's design effect starts at the whole ladder's, and the ladder's starts at that of equal
# players who never tie. Each start has the weight of this many meetings.
_PRIOR_MEETINGS = 20
_MOST_STEPS, _SMALLEST_STEP = 200, 1e-4


@frozen
class Fit:
    strengths: Floats
    """With a mean of 0."""
    covariance: Floats

    def errors_from(self, anchor: Floats) -> Floats:
        """The standard error of each strength, less the mean that has these weights."""
        shared = self.covariance @ anchor
        variances = self.covariance.diagonal() - 2 * shared + anchor @ shared
        return np.sqrt(np.maximum(variances, 0))


def fit(size: int, seats: int, totals: Sequence[Sequence[int]]) -> Fit:
    """`totals` are HeadToHeads, of entrants that are numbered from 0 up to `size`."""
    rows = np.array(totals, dtype=np.int64).reshape(-1, 6)
    matrices = np.zeros((4, size, size))
    matrices[:, rows[:, 0], rows[:, 1]] = rows[:, 2:].T
    meetings, results, nets, products = matrices
    # A game may have ended between the reading of a pair's two rows.
    meetings, results = (meetings + meetings.T) / 2, (results - results.T) / 2

    strengths, variance = np.zeros(size), float(_USUAL_VARIANCE)
    for _ in range(_MOST_STEPS):
        expected = np.tanh(np.subtract.outer(strengths, strengths) / 2)
        spread = meetings * (1 - expected**2)
        weights = 1 / _design_effects(spread, products - expected * nets, seats)
        curvature = weights * spread / 4
        covariance = inv(np.diag(curvature.sum(axis=1) + 1 / variance) - curvature)
        slope = (weights * (results - meetings * expected)).sum(axis=1) / 2 - strengths / variance
        step = covariance @ slope
        # Newton's method, with steps that are too short to overshoot.
        strengths += step / max(1, longest := abs(step).max())
        if longest < _SMALLEST_STEP:
            break
        squares = strengths @ strengths + covariance.trace()
        variance = (squares + _PRIOR_ENTRANTS * _USUAL_VARIANCE) / (size + _PRIOR_ENTRANTS)
    return Fit(strengths, covariance)


def _design_effects(spread: Floats, covariances: Floats, seats: int) -> Floats:
    """For each pair, the larger of its entrants' design effects.

    `spread` is the variance of the pair's results, and `covariances` is their covariance with the
    first entrant's nets. Over all its opponents, the latter adds up to the variance of those nets.
    """
    observed, if_independent = np.maximum(covariances.sum(axis=1), 0), spread.sum(axis=1)
    among_equals, start = (seats + 1) / 3, _PRIOR_MEETINGS
    overall = (observed.sum() + start * among_equals) / (if_independent.sum() + start)
    effects = (observed + start * overall) / (if_independent + start)
    larger: Floats = np.maximum.outer(effects, effects)
    return larger
