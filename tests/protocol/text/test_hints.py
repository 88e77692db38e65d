"""`hint MOVE` and `hint all`, and the mark that a hint leaves on its game."""

import pytest

from parlour_protocol.replies import ActionValue
from parlour_protocol.requests import Advise
from tests.text_users import play_out


@pytest.fixture
def ann(club):
    return club.person("hearts hands=1 seed=hints")


def answer(club, ann, line, values, unit="points"):
    """Types the line, and has `expert` give these values and noises to the first legal moves."""
    club.asleep = True
    ann.type(line)
    expert, legal = club.house["expert"], ann.turn.legal
    ranked = [ActionValue(action, *each) for action, each in zip(legal, values, strict=False)]
    expert.request(Advise(expert.messages[-1].ticket, legal[0], "Duck.", unit, ranked))
    club.settle()
    return " ".join(ann.read().split())


@pytest.mark.parametrize(
    ("place", "unit", "words"),
    [
        (0, "points", "Hint: {0} is expert's choice too. Duck."),
        (1, "points", "Hint: {1} seems to cost 0.5 points, against {0}. That is within the noise"),
        (2, "points", "Hint: {2} costs 2.5 points, against {0}. Duck."),
        (2, "% chance of winning", "Hint: {2} costs 2.5% chance of winning, against {0}. Duck."),
    ],
)
def test_hint_with_a_move_says_what_it_would_cost(club, ann, place, unit, words):
    legal = ann.turn.legal
    typed = " ".join(reversed(legal[place].lower().split()[1:]))
    said = answer(club, ann, f"hint {typed}", [(1, 0), (0.5, 0.3), (-1.5, 0.3)], unit)
    assert words.format(*legal) in said


def test_hint_all_ranks_the_best_moves_and_counts_the_rest(club, ann):
    legal, said = ann.turn.legal, answer(club, ann, "hint ALL", [(-n, 0.6) for n in range(286)])
    assert f"{legal[0]} 0.0 the best {legal[1]} 1.0 may be as good {legal[2]} 2.0 pass" in said
    assert f"{legal[14]} 14.0 There are 271 more." in said


def test_hint_all_says_so_if_expert_gave_no_values(club, ann):
    assert "There are no values" in answer(club, ann, "hint all", [])


def test_a_hint_about_a_bad_move_is_refused_as_the_move_would_be(ann):
    for move in ("2c", "qs qs qs"):
        assert ann.type(f"hint {move}") == ann.type(move)
    assert "assisted" not in ann.type("tables")


def test_a_game_is_marked_as_assisted_only_after_a_hint(club, ann):
    ann.type("hint")
    assert "assisted" in ann.type("tables")
    play_out(ann)
    assert "(Assisted by hints.)" in ann.seen
    ann.type("again")
    play_out(ann)
    assert ann.seen.count("Assisted") == 1
