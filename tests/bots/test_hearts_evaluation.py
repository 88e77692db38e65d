import numpy as np
import pytest

from parlour_bots.hearts.evaluation import win_weight, winning_chances
from tests.bots.hearts_positions import position


def view(**options):
    return position("2C 5C 9C KC 3D 8D 4H 6H AH 2S JS QS AS", to="left", **options).view


def outcome(scores, **options):
    game_over, chances = winning_chances(np.array([scores]), view(**options))
    return game_over[0], chances[0].tolist()


def test_the_lowest_score_wins_once_the_target_is_reached():
    assert outcome([60, 100, 61, 70]) == (True, [1, 0, 0, 0])


def test_play_goes_on_while_the_lowest_score_is_shared():
    assert outcome([40, 100, 40, 99]) == (False, pytest.approx([0.5, 0, 0.5, 0], abs=0.001))


def test_a_tie_after_the_last_deal_shares_the_win():
    assert outcome([0, 13, 0, 13], hands=1) == (True, [0.5, 0, 0.5, 0])


def test_a_lead_counts_for_more_as_the_end_nears():
    _, (early, *_) = outcome([0, 10, 10, 10])
    _, (late, *_) = outcome([80, 90, 90, 90])
    assert 0.25 < early < late < 1


def test_a_game_of_one_deal_is_played_for_points():
    assert win_weight(view(hands=1)) == 0


def test_winning_counts_in_full_as_soon_as_one_deal_could_end_the_game():
    halfway = win_weight(view(scores=(40, 30, 20, 14)))
    assert 0 < halfway < win_weight(view(scores=(74, 30, 20, 6))) == win_weight(view(target=20))
