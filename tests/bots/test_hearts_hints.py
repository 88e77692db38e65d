"""A hint at hearts names a plan only if the cards fit it and the playouts bear it out."""

import numpy as np
import pytest

from parlour_bots.hearts.bitboards import NOBODY
from parlour_bots.hearts.causes import main_cause
from parlour_bots.hearts.evaluation import PlayoutResults, win_weight
from parlour_bots.hearts.plans import Choice
from tests.bots.hearts_positions import position

HAND = "3C AC 2D 5D 7D 9D 2H 5H 7H 9H 3S 4S 5S"
EARLY, LATE = (position(HAND, "2C 9C", scores=s).view for s in ((0,) * 4, (60, 80, 70, 70)))
DEALS = 100


def results(view, hearts=0, queens=0, win=0.5):
    """Seat 0 takes so many hearts, and the queen in that share of the deals."""
    has_queen = np.random.default_rng(0).permutation(DEALS) < queens * DEALS
    points = np.zeros((DEALS, 4), int)
    points[:, 0] = hearts + 13 * has_queen
    nobody, wins = np.full(DEALS, NOBODY), np.full(DEALS, win)
    cost = -win_weight(view) * wins if win_weight(view) else 1.0 * points[:, 0]
    return PlayoutResults(points, nobody, np.where(has_queen, 0, 1), nobody, nobody > 0, wins, cost)


@pytest.mark.parametrize(
    ("view", "other", "cause"),
    [
        (EARLY, {"hearts": 1, "queens": 0.4}, "queen"),
        (EARLY, {"hearts": 3, "queens": 0.1}, "hearts"),
        (EARLY, {"queens": 0.02}, None),
        (EARLY, {}, None),
        (LATE, {"win": 0.4}, "game"),
        (LATE, {"hearts": 6, "win": 0.4}, "hearts"),
        (LATE, {"hearts": 6}, None),
    ],
)
def test_the_cause_is_what_the_other_move_clearly_loses_most_by(view, other, cause):
    assert main_cause(results(view), results(view, **other), view, 0) == cause


def plan(prompt, ours, theirs, cause):
    kept = [card for card in prompt.view.hand if card != ours]
    return Choice(prompt.view, 0, [ours], [theirs], kept).plan(cause) or ""


ON_LEAD = position("9C 2D 5D 9D KD 2H 5H 7H 9H 3S 4S 8S", "2C 3C 4C AC")
WITH_THE_QUEEN = position("2D 5D 9D KD 2H 5H 7H 9H 3S 4S 8S QS", "2C 3C 4C AC, KC")
FOLLOWING = position("9C 2D 5D 9D KD 2H 5H 7H 9H 3S 4S 8S", "2C 3C 4C AC, TD 3H")
PASSING = position("3C 5C 7C KC KD 2H 3H 6H 8H JH AH 4S QS", to="left")


@pytest.mark.parametrize(
    ("prompt", "ours", "theirs", "cause", "words"),
    [
        (ON_LEAD, "8S", "KD", "queen", "Flush out the queen"),
        (ON_LEAD, "9C", "9D", "hearts", "Void your clubs"),
        (ON_LEAD, "9D", "2D", "hearts", "Keep the two of diamonds as an exit card"),
        (ON_LEAD, "2D", "KD", "hearts", "Get off lead"),
        (WITH_THE_QUEEN, "KD", "3S", "queen", "Keep your low spades as guards"),
        (WITH_THE_QUEEN, "QS", "KD", "queen", "Get rid of the queen now"),
        (FOLLOWING, "9D", "KD", "hearts", "Duck under the ten: this trick already has 1 point"),
        (FOLLOWING, "9D", "2D", "hearts", "Duck with the highest card"),
        (PASSING, "QS", "KC", "queen", "Pass the queen: you have only 1 low spade"),
        (PASSING, "KD", "KC", "hearts", "Void your diamonds"),
    ],
)
def test_a_plan_is_named_for_the_move_that_follows_it(prompt, ours, theirs, cause, words):
    assert plan(prompt, ours, theirs, cause).startswith(words)
    assert not plan(prompt, theirs, ours, cause).startswith(words)


def test_a_plan_about_the_queen_is_not_named_when_the_gain_is_in_hearts():
    assert "queen" not in plan(ON_LEAD, "8S", "KD", "hearts")
    assert "guards" not in plan(WITH_THE_QUEEN, "KD", "3S", "hearts")
