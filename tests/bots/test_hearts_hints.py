"""The wording of a hint at hearts, from playouts with made-up results."""

from types import SimpleNamespace

import numpy as np

from parlour_bots.hearts.bitboards import NOBODY, to_bitboard
from parlour_bots.hearts.evaluation import PlayoutResults, win_weight
from parlour_bots.hearts.hints import explain
from tests.bots.hearts_positions import position

HAND = "3C AC 2D 5D 7D 9D 2H 5H 7H 9H 3S 4S 5S"
VIEW = position(HAND, "2C 9C", scores=(60, 80, 70, 70)).view


def results(hearts, win):
    nobody, points, win = np.array([NOBODY]), np.array([[hearts, 0, 0, 0]]), np.array([win])
    return PlayoutResults(
        points, nobody, nobody, nobody, np.array([False]), win, -win_weight(VIEW) * win
    )


def why(ducking, going_up):
    playout_results = {to_bitboard(["3C"]): ducking, to_bitboard(["AC"]): going_up}
    search = SimpleNamespace(view=VIEW, seat=0, playout_results=playout_results.get)
    return explain(search, list(playout_results), to_bitboard(["AC"]))


def test_the_game_is_the_reason_when_the_points_are_level():
    assert why(results(3, 0.8), results(3, 0.7)) == (
        "Duck under the nine: you win the game 80% of the time, against 70% with the ace of clubs."
    )


def test_two_figures_that_read_the_same_are_no_reason():
    assert "there is little to choose" in why(results(3, 0.784), results(3, 0.776))


def test_a_close_choice_that_costs_points_is_put_as_a_chance_of_winning():
    assert "little to choose: you win the game 78%" in why(results(4, 0.781), results(3, 0.78))
