"""Confidence intervals for the mean of independent groups of games.

Student's interval alone is too narrow for small or one-sided samples: after ten wins in ten it has
zero width. So each sample is padded with a few pseudo-observations on either side, as Agresti and
Coull do for a proportion. They matter less as the sample grows.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

from attrs import frozen

# Sequential intervals are tuned to be tightest, relative to ordinary ones, at this many groups.
_TYPICAL_GROUPS = 300


@frozen
class Interval:
    mean: float
    low: float
    high: float


@frozen
class Confidence:
    """A confidence level, with methods that compute intervals at that level."""

    risk: float = 0.05
    """The chance that an interval misses the true value."""
    sequential: bool = False
    """If true, `risk` holds for the whole run, however often the interval is checked."""

    def bounded(self, values: Sequence[float], least: float, most: float) -> Interval:
        """For values with known limits, such as shares of wins. The padding is at the limits."""
        z = self._critical_value(len(values))
        weight = z**2 / 2
        size = len(values) + 2 * weight
        centre = (math.fsum(values) + weight * (least + most)) / size
        squares = _moment(values, centre, 2) + weight * _moment((least, most), centre, 2)
        half_width = student_quantile(z, size - 1) * math.sqrt(squares / (size - 1) / size)
        mean = fmean(values)
        low, high = min(mean, centre - half_width), max(mean, centre + half_width)
        return Interval(mean, max(least, low), min(most, high))

    def unbounded(self, values: Sequence[float], spread: float) -> Interval:
        """For scores. The padding is `spread` from the mean, and adds only to the variance."""
        size, mean, z = len(values), fmean(values), self._critical_value(len(values))
        squares = _moment(values, mean, 2)
        error = math.sqrt((squares + (z * spread) ** 2) / max(1, size - 1) / size)
        t = student_quantile(z, size - 1)
        # A sample understates a long tail, so widen that side by the first Edgeworth term.
        skew = _moment(values, mean, 3) / squares**1.5 * (2 * t**2 + 1) / 6 if squares > 1e-9 else 0
        return Interval(mean, mean - (t - min(0, skew)) * error, mean + (t + max(0, skew)) * error)

    def _critical_value(self, groups: int) -> float:
        """The interval's half-width in standard errors, if the variance were known."""
        if not self.sequential:
            return NormalDist().inv_cdf(1 - self.risk / 2)
        # Robbins's normal mixture boundary. It is held constant for the first few groups, because
        # it is very wide there, and checking that early adds almost no risk.
        information = 8 * max(groups / _TYPICAL_GROUPS, 0.1)
        return math.sqrt((1 + 1 / information) * math.log((1 + information) / self.risk**2))


def _moment(values: Sequence[float], centre: float, power: int) -> float:
    return math.fsum((value - centre) ** power for value in values)


def student_quantile(z: float, freedom: float) -> float:
    """The quantile of Student's t that has the same tail area as the normal quantile `z`."""
    from scipy.special import ndtr, stdtrit  # Half a second, which only a report should spend.

    return -float(stdtrit(max(1, freedom), ndtr(-z)))
