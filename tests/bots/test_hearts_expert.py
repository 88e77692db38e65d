"""The expert at hearts. Seat 0 is the expert, and seat 1 is on its left.

A test of its judgement counts over many positions of one kind, so that it holds for any good
weights. The searches are small, to be quick.
"""

import re
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from parlour_bots.hearts import expert, hand_inference, playouts, policy, tyro
from parlour_protocol.cards import PACK
from tests.bots.hearts_positions import position, positions
from tests.games import new_table, of_kind, play_out

POSITIONS, EFFORT = 16, 1 / 8
MOST, FEW = 0.7, 0.3

MOON_HAND = "AC KC 3-9C AD KD 2-9D AH KH QH JH 2-TH AS KS"
MOON_PASS = "3-5C KC AC 2-5D KD AD TH JH QH KH AH 2-5S AS"
# Seat 3 leads the jack of hearts, which only seat 0 can beat, and has the only clubs left. It has
# every point so far, unless seat 2 took the queen.
MOON_THREAT, POINTS_SPLIT = (
    (
        "2-4H QH 2-JS*2",
        f"2C 3-7C*2 AC, KC 3-7C*3, {spades}, AD 2-KD*3, QC 2-KD*3, JC 2-KD*2 2-TH,"
        " AH 2-TH*3, KH 2-TH*3, JH",
    )
    for spades in ("AS 2-JS QS 2-JS, KS 2-JS*3", "2-JS*2 QS AS, 2-JS KS 2-JS*2")
)
# Seat 0 is last to play and out of clubs, with a queen so well guarded that she can wait.
CLUB_TO_THE_LEFT = "2C AC 3-9C*2, KC 3-9C*2"
GUARDED_QUEEN = "2-5D*2 2-5H*3 8-TH 2-8S*5 QS", CLUB_TO_THE_LEFT
# Seat 1 has no clubs, and was passed the queen.
VOID_ON_THE_LEFT = "9-QC*4 2-4D 4-TH*3 QH KS AS", "2C AC 2-9S KC, TD 5-9D*3"
PASSED_LEFT = {"to": "left", "passed": "KD AD QS", "received": "QH KS AS"}
JACK_LED = (
    "3-6C 2-4D*2 8-TD AD 2-6H*2 2-4S*3",
    "2C 3-6C*2 AC, 5-9S AS QS 5-9S, 7-QC*2 KC 9H, JD 5-7D 7H",
)
KING_AND_A_LOW_SPADE = "5-9C*2 2-9D*4 2-9H*4 2-4S KS"


def share_of_moves(pattern, *notes, **options):
    prompts = positions(POSITIONS, *notes, **options)
    return fmean(bool(re.search(pattern, expert.decide_with_effort(p, EFFORT))) for p in prompts)


def advice(*notes, **options):
    return expert.evaluate(position(*notes, **options)).advice()


def figures(why):
    return [float(figure) for figure in re.findall(r"\d+\.\d", why)]


@pytest.mark.slow
def test_it_passes_for_the_moon_when_the_cards_allow():
    assert share_of_moves("pass [2-5]C [2-5]D [2-5]S", MOON_PASS, to="left") > MOST


@pytest.mark.slow
def test_it_shoots_the_moon_when_the_cards_allow():
    def shoots(seed, hand):
        deck = [card for card in PACK if card not in hand]
        Random(seed).shuffle(deck)
        for place, card in enumerate(hand):
            deck.insert(4 * place, card)
        table = new_table("hearts", hands=1, setup={"decks": [deck]})
        events = play_out(table, lambda p: expert.decide_with_effort(p, EFFORT), *[tyro.decide] * 3)
        return of_kind(events, "scored")[0].moon == 0

    hands = [prompt.view.hand for prompt in positions(8, MOON_HAND, to="left")]
    assert fmean(shoots(seed, hand) for seed, hand in enumerate(hands)) >= 0.5


def test_it_spends_points_on_a_trick_only_to_stop_a_moon():
    assert share_of_moves("QH", *MOON_THREAT) > MOST
    assert share_of_moves("QH", *POINTS_SPLIT) < FEW


def test_it_passes_a_bare_queen_and_keeps_a_guarded_one():
    assert share_of_moves("QS", "3-9C*3 KC 2-9D*3 KD 2-JH*3 2-JS QS", to="left") > MOST
    assert share_of_moves("QS", "3-6C*2 KC 2-5D KD 2-5H JH 2-JS*5 QS", to="left") < FEW


def test_it_keeps_the_queen_for_the_leader():
    assert share_of_moves("QS", *GUARDED_QUEEN, scores=(50, 35, 70, 70)) > MOST
    assert share_of_moves("QS", *GUARDED_QUEEN, scores=(50, 70, 35, 70)) < FEW


def test_it_ends_a_game_only_if_it_is_winning():
    assert share_of_moves("QS", *GUARDED_QUEEN, scores=(40, 88, 55, 60)) > MOST
    assert share_of_moves("QS", *GUARDED_QUEEN, scores=(60, 88, 45, 60)) < FEW


def test_it_does_not_lead_high_in_a_suit_that_the_queen_can_be_thrown_on():
    assert share_of_moves("[9TJQ]C", *VOID_ON_THE_LEFT, **PASSED_LEFT) < FEW


def test_it_remembers_where_it_passed_the_queen():
    notes = (
        KING_AND_A_LOW_SPADE.replace("2-9D*4 2-9H*4", "2-8D*3 9D 2-8H*3 9H"),
        "2C 3C AC 4C, 5-9S*2",
    )
    cards = {"passed": "AD AH QS", "received": "9D 9H KS"}
    assert share_of_moves("KS", *notes, to="right", **cards) > MOST
    assert share_of_moves("KS", *notes, to="left", **cards) < FEW


def test_it_goes_after_the_jack_only_when_the_jack_counts():
    assert share_of_moves("AD", *JACK_LED, jack=True) > MOST
    assert share_of_moves("AD", *JACK_LED) < FEW


@pytest.mark.slow
def test_it_keeps_high_diamonds_only_when_the_jack_counts():
    hand = "3-5C*2 6-TC*2 JD KD AD 2-4H 5-9H*2 2-9S*3"
    assert share_of_moves("D .D", hand, to="left") > MOST
    assert share_of_moves("D .D", hand, to="left", jack=True) < FEW


@pytest.mark.slow
def test_it_allows_a_moon_only_if_that_ends_the_game_in_its_favour():
    scores = (30, 80, 45, 60)
    assert share_of_moves("QH", *MOON_THREAT, scores=scores) < FEW
    assert share_of_moves("QH", *MOON_THREAT, scores=scores, moon="subtract") > MOST
    assert share_of_moves("QH", *MOON_THREAT, scores=scores, target=150) > MOST


@pytest.mark.slow
def test_on_the_last_deal_it_plays_for_first_place():
    notes = "2-6D*4 2-5H*3 8-TH 2-6S*3 QS", CLUB_TO_THE_LEFT
    options = {"scores": (20, 45, 12, 45), "target": 1000}
    assert share_of_moves("QS", *notes, **options) > MOST
    assert share_of_moves("QS", *notes, **options, hands=4) < FEW


def test_it_throws_the_queen_on_the_first_trick_when_it_may():
    assert share_of_moves("QS", "2-KD*6 2-JH*5 2-JS QS", "2C AC", first_trick_points=True) > MOST


def test_it_ducks_the_first_trick_when_the_queen_has_fallen_on_it():
    notes = "3-8C AC 2-9D*4 2-9H*4 2-9S*3", "2C 9-KC QS"
    assert share_of_moves("AC", *notes, first_trick_points=True) < FEW


@pytest.mark.parametrize("option", [{"break_hearts": False}, {"queen_breaks": True}])
def test_it_gets_off_lead_with_a_low_heart_when_an_option_allows(option):
    notes = "8-KC*3 8-KD*3 2-6H*4", "2C 3-7C*2 AC, 2-JS KS QS 2-JS, 2-7D*3 AD"
    assert share_of_moves("H", *notes, **option) > MOST


@pytest.mark.slow
@pytest.mark.parametrize(
    ("notes", "options", "words"),
    [
        ([MOON_PASS], {"to": "left"}, "Play for the moon"),
        (MOON_THREAT, {}, "Stop the moon: the player on your right has taken every point"),
        (
            GUARDED_QUEEN,
            {"scores": (50, 70, 35, 70)},
            "Save the queen for the leader, the player a",
        ),
        (GUARDED_QUEEN, {"scores": (60, 88, 45, 60)}, "Keep the game going: if this deal ends it"),
        (JACK_LED, {"jack": True}, "Go for the jack of diamonds"),
        (
            [KING_AND_A_LOW_SPADE, "2C 3C 4C AC, 5-9S"],
            {},
            "Keep the king of spades back: the queen could be dropped on it.",
        ),
    ],
)
def test_a_hint_names_the_plan(notes, options, words):
    hints = [expert.evaluate(prompt).advice() for prompt in positions(POSITIONS, *notes, **options)]
    assert fmean(hint.why.startswith(words) for hint in hints) > MOST


@pytest.mark.slow
def test_a_hint_says_why_a_suit_is_not_to_be_led():
    def why_not_a_high_club(prompt):
        club = max((each for each in prompt.legal if each[-1] == "C"), key=prompt.legal.index)
        return expert.evaluate(prompt).why(club)

    whys = map(why_not_a_high_club, positions(POSITIONS, *VOID_ON_THE_LEFT, **PASSED_LEFT))
    assert fmean(why.startswith("Stay off clubs: the player on your left") for why in whys) > MOST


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
    notes = "2D 3D 2H 3H 4H 9H 2S 3S 4S 5S 6S QS", "2C AC 3C 4C, KC 5C 6C"
    why = advice(*notes, scores=(60, 88, 45, 60)).why
    # Another processor may round otherwise, and so sample other deals.
    wording = [re.sub(r"\d+|(?<=next best, the )\w+ of \w+", "", each) for each in (why, shown)]
    assert wording[0] == wording[1]
    assert figures(why) == pytest.approx(figures(shown), abs=2)


def test_warming_up_leaves_nothing_to_compile():
    expert.warm_up()
    expert.decide(next(positions(1, MOON_HAND, to="left")))
    entries = (policy.fill_choices, hand_inference.guess_hands, playouts.play_out)
    assert [len(function.signatures) for function in entries] == [1, 1, 1]
