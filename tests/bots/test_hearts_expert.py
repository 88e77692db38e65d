"""The expert at hearts, on set positions. Seat 0 is the expert, and seat 1 is on its left."""

import re
from pathlib import Path

import pytest

from parlour_bots.hearts import expert, hand_inference, playouts, policy, tyro
from tests.bots.hearts_positions import position
from tests.games import new_table, of_kind, play_out

MOON_HAND = "AC KC 3C AD KD 4D AH KH QH JH 2H AS KS"

# Seat 3 has every point so far, and leads the jack of hearts.
MOON_THREAT = (
    "2C 3C 4C AC, KC 5C 6C 7C, AS 2S QS 3S, KS 4S 5S 6S, AD 2D 3D 4D, KD 5D 6D 7D,"
    " QC 8C 9C 3H, QD 8D 9D 4H, AH 5H 6H 7H, JH"
)
# The same cards have gone, but seat 2 took the queen.
POINTS_SPLIT = (
    "2C 3C 4C AC, KC 5C 6C 7C, 3S 2S QS AS, 4S KS 5S 6S, AD 2D 3D 4D, KD 5D 6D 7D,"
    " QC 8C 9C 3H, QD 8D 9D 4H, AH 5H 6H 7H, JH"
)

# Seat 0 is last to play and out of clubs, with a queen so well guarded that she can wait.
GUARDED_QUEEN = "2D 3D 2H 3H 4H 9H 2S 3S 4S 5S 6S QS"
CLUB_TO_THE_LEFT = "2C AC 3C 4C, KC 5C 6C"


def advice(*notes, **options):
    return expert.evaluate(position(*notes, **options)).advice()


def move(*notes, **options):
    return expert.decide(position(*notes, **options))


def figures(why):
    return [float(figure) for figure in re.findall(r"\d+\.\d", why)]


def test_it_passes_for_the_moon_when_the_cards_allow():
    hint = advice("3C KC AC 4D KD AD TH JH QH KH AH 2S AS", to="left")
    assert hint.action == "pass 3C 4D 2S"
    assert hint.why.startswith("Play for the moon")


def test_it_shoots_the_moon_when_the_cards_allow():
    hands = (
        MOON_HAND,
        "2C 5C 6C 7C 2D 5D 6D 3H 4H 5H 2S 3S QS",
        "8C 9C TC 7D 8D 9D 6H 7H 8H 4S 5S 6S 7S",
        "4C JC QC 3D TD JD QD 9H TH 8S 9S TS JS",
    )
    deck = [card for round in zip(*map(str.split, hands), strict=True) for card in round]
    table = new_table("hearts", hands=1, setup={"decks": [deck]})
    events = play_out(table, expert.decide, tyro.decide, tyro.decide, tyro.decide)
    assert of_kind(events, "scored")[0].moon == 0


def test_it_spends_points_to_stop_a_moon():
    hint = advice("2H QH 7S 8S", MOON_THREAT)
    assert hint.action == "play QH"
    assert hint.why.startswith("Stop the moon: the player on your right has taken every point")


def test_it_ducks_the_same_trick_when_there_is_no_moon_to_stop():
    assert move("2H QH 7S 8S", POINTS_SPLIT) == "play 2H"


def test_it_passes_a_bare_queen_and_keeps_a_guarded_one():
    assert "QS" in move("3C 5C 7C KC 2D 5D 8D KD 3H 6H JH 4S QS", to="left")
    assert "QS" not in move("3C 5C KC 2D KD 3H JH 2S 4S 6S 8S TS QS", to="left")


def test_it_gives_the_queen_to_the_leader():
    assert move(GUARDED_QUEEN, CLUB_TO_THE_LEFT, scores=(50, 35, 70, 70)) == "play QS"


def test_it_holds_the_queen_for_the_leader():
    hint = advice(GUARDED_QUEEN, CLUB_TO_THE_LEFT, scores=(50, 70, 35, 70))
    assert hint.action != "play QS"
    assert hint.why.startswith("Save the queen for the leader, the player across from you.")


def test_it_does_not_end_a_game_that_it_is_losing():
    hint = advice(GUARDED_QUEEN, CLUB_TO_THE_LEFT, scores=(60, 88, 45, 60))
    assert hint.action != "play QS"
    assert hint.why.startswith("Keep the game going: if this deal ends it, you lose.")


def test_it_ends_a_game_that_it_is_winning():
    assert move(GUARDED_QUEEN, CLUB_TO_THE_LEFT, scores=(40, 88, 55, 60)) == "play QS"


def test_it_does_not_lead_a_suit_that_the_queen_can_be_thrown_on():
    hand, played = "TC JC QC JD 4H 6H 8H TH QH KS AS", "2C AC 7S KC, TD 2D 3D 4D"
    prompt = position(hand, played, to="left", passed="KD AD QS", received="QH KS AS")
    valuation = expert.evaluate(prompt)
    assert valuation.best == "play JD"
    assert valuation.why("play TC").startswith("Stay off clubs: the player on your left has none")


@pytest.mark.parametrize(("to", "card"), [("right", "KS"), ("left", "4S")])
def test_it_remembers_where_it_passed_the_queen(to, card):
    hand, played = "5C 6C 3D 5D 8D 9D 2H 4H 6H 9H 4S KS", "2C 3C AC 4C, 5S 6S"
    assert move(hand, played, to=to, passed="AD AH QS", received="9D 9H KS") == f"play {card}"


def test_it_goes_after_the_jack_only_when_the_jack_counts():
    hand, played = (
        "5C 2D 3D 4D AD 2H 4H 2S 3S 4S",
        "2C 3C 4C AC, 5S AS QS 6S, 7C 8C KC 9H, JD 5D 7H",
    )
    assert move(hand, played) == "play 2D"
    hint = advice(hand, played, jack=True)
    assert hint.action == "play AD"
    assert hint.why.startswith("Go for the jack of diamonds")


def test_it_keeps_high_diamonds_only_when_the_jack_counts():
    hand = "3C 5C 9C TC JD KD AD 2H 5H 9H 3S 5S 8S"
    assert move(hand, to="left").count("D") >= 2
    assert "D" not in move(hand, to="left", jack=True)


def test_it_allows_a_moon_only_if_that_ends_the_game_in_its_favour():
    notes, scores = ("2H QH 7S 8S", MOON_THREAT), (30, 80, 45, 60)
    assert move(*notes, scores=scores) == "play 2H"
    assert move(*notes, scores=scores, moon="subtract") == "play QH"
    assert move(*notes, scores=scores, target=150) == "play QH"


def test_on_the_last_deal_it_plays_for_first_place():
    notes = "2D 3D 4D 5D 2H 3H 4H 9H 2S 3S 4S QS", CLUB_TO_THE_LEFT
    options = {"scores": (20, 45, 12, 45), "target": 1000}
    assert move(*notes, **options) == "play QS"
    assert move(*notes, **options, hands=4) != "play QS"


def test_it_throws_the_queen_on_the_first_trick_when_it_may():
    hand = "2D 5D 7D 9D JD KD 2H 5H 7H 9H JH 3S QS"
    assert move(hand, "2C AC", first_trick_points=True) == "play QS"


def test_it_ducks_the_first_trick_when_the_queen_could_fall_on_it():
    hand, played = "3C AC 2D 5D 7D 9D 2H 5H 7H 9H 3S 4S 5S", "2C 9C QS"
    assert move(hand, played, first_trick_points=True) == "play 3C"


@pytest.mark.parametrize("option", [{"break_hearts": False}, {"queen_breaks": True}])
def test_it_gets_off_lead_with_a_low_heart_when_an_option_allows(option):
    hand, played = "7C 9C JC 7D 9D JD 2H 3H 4H 5H", "2C 3C 4C AC, 2S KS QS 3S, 2D 3D 4D AD"
    assert move(hand, played, **option) == "play 2H"


def test_a_hint_names_the_danger_and_prices_the_runner_up():
    hint = advice("5C 6C 3D 5D 8D 9D 2H 4H 6H 9H 4S KS", "2C 3C 4C AC, 5S")
    assert hint.why.startswith("Keep the king of spades back: the queen could be dropped on it.")
    assert "The next best, the king of spades, costs" in hint.why
    assert figures(hint.why)[0] > 2


def test_a_hint_says_when_the_choice_makes_no_difference():
    assert "no difference" in advice("3C 4C 2D 5D 7D 9D 2H 5H 7H 9H 3S 4S 5S", "2C").why


def test_the_hint_is_the_move_and_the_same_view_always_gets_it():
    prompt = position("3C 5C 9C TC JD KD AD 2H 5H 9H 3S 5S 8S", to="across")
    assert expert.evaluate(prompt).advice() == expert.evaluate(prompt).advice()
    assert expert.evaluate(prompt).advice().action == expert.decide(prompt)


def test_every_hint_of_a_deal_is_legal_and_has_no_measure_but_points():
    def hinted(prompt):
        hint = expert.evaluate(prompt).advice()
        assert hint.action in prompt.legal
        assert re.fullmatch(r"[A-Z][ -~]{20,250}\.", hint.why)
        assert "%" not in hint.why
        costs = [hint.values[0].value - each.value for each in hint.values]
        assert all(min(abs(shown - cost) for cost in costs) < 0.06 for shown in figures(hint.why))
        return hint.action

    table = new_table("hearts", hands=1, jack=True, setup={"scores": [60, 45, 90, -5]})
    play_out(table, hinted, tyro.decide, tyro.decide, tyro.decide)


def test_the_hint_in_the_manual_is_real():
    page = (Path(__file__).parents[2] / "docs/experts.md").read_text()
    shown = " ".join(re.search(r"^    Keep the game .*\n.*", page, re.M)[0].split())
    why = advice(GUARDED_QUEEN, CLUB_TO_THE_LEFT, scores=(60, 88, 45, 60)).why
    # Another processor may round otherwise, and so sample other deals.
    wording = [re.sub(r"\d+|(?<=next best, the )\w+ of \w+", "", each) for each in (why, shown)]
    assert wording[0] == wording[1]
    assert figures(why) == pytest.approx(figures(shown), abs=2)


def test_warming_up_leaves_nothing_to_compile():
    expert.warm_up()
    move(MOON_HAND, to="left")
    entries = (policy.fill_choices, hand_inference.metropolis_walk, playouts.play_out)
    assert [len(function.signatures) for function in entries] == [1, 1, 1]
