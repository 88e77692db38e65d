"""Confidence intervals for the mean of independent groups of games.

Student's interval alone is too narrow just where bot authors look hardest: after ten wins in ten
it has no width at all. So each sample is padded with a few imagined groups on either side, as
Agresti and Coull do for a proportion. Their weight fades as real groups come in.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

from attrs import frozen

# A sequential interval is at its narrowest, for its size, at about this many groups.
_TYPICAL_GROUPS = 300


@frozen
class Interval:
    mean: float
    low: float
    high: float


@frozen
class Confidence:
    risk: float = 0.05
    """The chance that an interval misses the true value."""
    sequential: bool = False
    """Whether that is the chance of ever missing it, however often one looks as groups come in."""

    def bounded(self, values: Sequence[float], least: float, most: float) -> Interval:
        """For values with known limits, such as shares of wins. The padding lies at the limits."""
        weight = self._normal(len(values)) ** 2 / 2
        freedom = len(values) + 2 * weight - 1
        wide = self._padded(values, (least, most), weight, freedom)
        return Interval(wide.mean, max(least, wide.low), min(most, wide.high))

    def unbounded(self, values: Sequence[float], spread: float) -> Interval:
        """For scores. `spread` is how much one game can be expected to differ from the mean."""
        mean = fmean(values)
        weight = self._normal(len(values)) ** 2 / 2
        return self._padded(values, (mean - spread, mean + spread), weight, len(values) - 1)

    def _padded(
        self, values: Sequence[float], padding: tuple[float, float], weight: float, freedom: float
    ) -> Interval:
        size = len(values) + 2 * weight
        centre = (math.fsum(values) + weight * sum(padding)) / size
        squares = math.fsum((value - centre) ** 2 for value in values)
        squares += weight * sum((value - centre) ** 2 for value in padding)
        error = math.sqrt(squares / (size - 1) / size)
        reach = student(self._normal(len(values)), freedom) * error
        mean = fmean(values)
        return Interval(mean, min(mean, centre - reach), max(mean, centre + reach))

    def _normal(self, groups: int) -> float:
        """How many standard errors an interval would reach if the variance were known."""
        if not self.sequential:
            return NormalDist().inv_cdf(1 - self.risk / 2)
        # Robbins's normal mixture boundary. Among the first few groups it is held level, since it
        # is loose there, and looking that early adds next to no risk.
        information = 8 * max(groups / _TYPICAL_GROUPS, 0.1)
        return math.sqrt((1 + 1 / information) * math.log((1 + information) / self.risk**2))


def student(z: float, freedom: float) -> float:
    """The point of Student's distribution that leaves the same tail as `z` does of the normal."""
    if freedom < 3:
        inside = 2 * NormalDist().cdf(z) - 1
        if freedom < 2:
            return math.tan(math.pi * inside / 2)
        return inside * math.sqrt(2 / (1 - inside**2))
    # Fisher's expansion, in powers of 1 / freedom.
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
