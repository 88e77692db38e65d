import math
from collections import Counter
from random import Random

import numpy as np
import pytest

from parlour.ladder_fit.ratings import rate
from parlour_engine.ladder.fit_messages import FitJob
from parlour_engine.ladder.head_to_head import Finisher, head_to_heads
from parlour_engine.ladder.pairing import Estimate, choose_lineup


def ratings(*games):
    """Each game is the entrants' ranks, and how often it was played. Entrant 0 is rated 1500."""
    seats = len(games[0][0])
    totals = np.zeros((seats, seats, 4), int)
    for ranks, times in games:
        for a, b, *rest in head_to_heads(map(Finisher, range(seats), ranks)):
            totals[a, b] += times * np.array(rest)
    rows = [(a, b, *totals[a, b]) for a in range(seats) for b in range(seats) if a != b]
    return rate(FitJob(range(seats), seats, 0, 1500), rows)


def margin(rated):
    return (rated.high - rated.low) / 2


def test_odds_of_ten_to_one_are_400_points_with_the_textbook_interval():
    _, better = ratings(((2, 1), 1_000_000), ((1, 2), 100_000))
    assert better.rating == pytest.approx(1900, abs=0.1)
    error = math.sqrt(1 / 1_000_000 + 1 / 100_000) * 400 / math.log(10)
    assert margin(better) == pytest.approx(1.96 * error, rel=0.001)


def test_a_tie_is_half_a_win_and_narrows_the_interval():
    _, decisive = ratings(((2, 1), 30_000), ((1, 2), 10_000))
    _, drawn = ratings(((2, 1), 20_000), ((1, 1), 20_000))
    assert drawn.rating == pytest.approx(decisive.rating, abs=0.1)
    assert margin(drawn) / margin(decisive) == pytest.approx(math.sqrt(1 / 3), rel=0.01)


def test_a_bot_that_is_always_first_or_last_has_had_one_toss_a_game_and_not_three():
    *_, in_a_crowd = ratings(((2, 2, 2, 1), 5000), ((1, 1, 1, 2), 5000))
    _, alone = ratings(((2, 1), 5000), ((1, 2), 5000))
    assert 1 <= margin(in_a_crowd) / margin(alone) < 1.2


def test_a_bot_that_has_lost_every_game_has_a_finite_rating_below_its_opponent():
    for games in 10, 10**7:
        _, loser = ratings(((1, 2), games))
        assert -3000 < loser.low < loser.rating < loser.high < 1500


def test_a_game_that_is_cut_short_says_nothing_of_those_who_stayed():
    seats = Finisher(1, 1, False), Finisher(2, 2, False), Finisher(3, 3)
    assert {row[:2] for row in head_to_heads(seats)} == {(1, 3), (3, 1), (2, 3), (3, 2)}


def lineups(bots, house, seats, estimates):
    random = Random(1)
    return [choose_lineup(bots, house, seats, estimates, random) for _ in range(1000)]


def test_equals_meet_most_often_and_a_newcomer_plays_most():
    known = {bot: Estimate(3 * (bot % 2), 0.01) for bot in range(10)}
    equals = sum(a % 2 == b % 2 for a, b in lineups(range(10), [], 2, known))
    assert equals / 1000 == pytest.approx(2 / 3 * (1 - (5 / 9) ** 6) + 1 / 3 * 4 / 9, abs=0.04)
    games = Counter(bot for lineup in lineups(range(11), [], 2, known) for bot in lineup)
    assert games.pop(10) > 2.5 * max(games.values())


def test_only_the_house_takes_several_seats_and_the_seats_are_shuffled():
    found = lineups([1], [7, 8], 5, {})
    assert all(lineup.count(1) == 1 and {*lineup} == {1, 7, 8} for lineup in found)
    assert {lineup.index(1) for lineup in found} == set(range(5))
