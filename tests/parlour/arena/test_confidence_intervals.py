import math
import random
from statistics import NormalDist, fmean

import pytest

from parlour.arena.confidence_intervals import Confidence, student_quantile


@pytest.mark.parametrize(
    ("freedom", "expected"), [(1, 12.706), (2, 4.303), (3, 3.182), (10, 2.228), (100, 1.984)]
)
def test_student_quantiles_agree_with_published_tables(freedom, expected):
    assert student_quantile(NormalDist().inv_cdf(0.975), freedom) == pytest.approx(
        expected, abs=0.0005
    )


@pytest.mark.parametrize("groups", [1, 2, 5, 10, 30, 100])
@pytest.mark.parametrize("share", [0.001, 0.02, 0.1, 0.5, 0.97])
def test_a_share_is_covered_in_small_samples_and_near_its_limits(groups, share):
    covered = 0
    for won in range(groups + 1):
        interval = Confidence().bounded([1] * won + [0] * (groups - won), 0, 1)
        assert 0 <= interval.low <= interval.mean <= interval.high <= 1
        if interval.low <= share <= interval.high:
            covered += math.comb(groups, won) * share**won * (1 - share) ** (groups - won)
    assert covered >= 0.94


def test_scores_that_happen_to_agree_do_not_give_an_interval_of_no_width():
    interval = Confidence().unbounded([3, 3, 3], spread=1)
    assert interval.low < 2.5 < 3.5 < interval.high


def test_a_large_sample_gets_the_textbook_interval():
    interval = Confidence().unbounded([-10, 10] * 5000, spread=10)
    assert interval.high == pytest.approx(1.96 * 10 / 100, rel=0.001)


@pytest.mark.parametrize(("sequential", "least", "most"), [(True, 0, 0.05), (False, 0.1, 1)])
def test_only_a_sequential_interval_can_be_looked_at_again_and_again(sequential, least, most):
    rng, confidence = random.Random(1), Confidence(sequential=sequential)

    def is_ever_wrong():
        values = rng.choices((-1, 1), k=300)
        looks = (confidence.bounded(values[:n], -1, 1) for n in range(10, 301, 10))
        return any(not look.low <= 0 <= look.high for look in looks)

    assert least <= fmean(is_ever_wrong() for _ in range(200)) <= most


def test_the_far_tail_that_a_sequential_run_needs_is_exact_for_few_groups():
    assert student_quantile(NormalDist().inv_cdf(0.9995), 3) == pytest.approx(12.924, abs=0.0005)
