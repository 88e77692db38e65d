"""How the house plays cribbage."""

import re
from statistics import fmean

import pytest

from parlour_bots.cribbage import beginner, expert, tyro
from parlour_bots.cribbage.hand_numbering import DISTINCT_RANKS, rank_of
from parlour_bots.cribbage.learned_tables import load_tables
from parlour_bots.cribbage.pegging import other_hands
from parlour_engine.games.cribbage.counting import show, worth
from parlour_protocol.cards import PACK
from tests.cribbage_deals import in_play, open_prompt, stacked
from tests.games import new_table, play_out


def discarding(hand, *, dealing, scores=(0, 0), **options):
    """The prompt of a seat with this hand. Its own score is given first."""
    if dealing:
        return stacked("", hand, "6H", scores, **options).prompt(0)
    return stacked(hand, "", "6H", scores[::-1], **options).prompt(1)


def chance_of_holding(table, ranks):
    """How likely the seat to play thinks it that the other has a card of one of these ranks."""
    prompt = open_prompt(table)
    weights = other_hands(prompt.view, prompt.seat, load_tables())
    wanted = {rank_of(rank + "C") for rank in ranks}
    return sum(
        weight for weight, hand in zip(weights, DISTINCT_RANKS, strict=True) if wanted & {*hand}
    )


def test_tyro_clearly_beats_beginner():
    tables = [new_table("cribbage", seed=str(seed)) for seed in range(20)]
    for table in tables:
        play_out(table, tyro.decide, beginner.decide)
    assert sum(table.outcome.winners == [0] for table in tables) >= 17


def test_tyro_gives_a_pair_of_fives_to_its_own_crib_and_not_to_the_other():
    hand = "2C 5D 5H 7S 7C 8D"
    assert tyro.decide(discarding(hand, dealing=True)) == "discard 5D 5H"
    assert tyro.decide(discarding(hand, dealing=False)) != "discard 5D 5H"


def test_tyro_takes_points_and_otherwise_keeps_off_21():
    assert tyro.decide(open_prompt(in_play("7C", "8D 9D KD 2S", "3H", "7C"))) == "play 8D"
    table = in_play("4C KC 9S 3S", "7D", "2H", "4C 7D")
    assert tyro.decide(open_prompt(table)) == "play 9S"


@pytest.mark.parametrize("options", [{}, {"target": 31}, {"hands": 2}])
def test_every_hint_is_the_experts_own_legal_move_with_a_plain_reason(options):
    def decide(prompt):
        advice = expert.evaluate(prompt).advice()
        assert advice.action == expert.decide(prompt)
        assert advice.action in prompt.legal
        assert advice.why.isascii()
        assert advice.why.endswith(".")
        assert "nan" not in advice.why
        return advice.action

    table = new_table("cribbage", **options)
    play_out(table, decide, beginner.decide)
    assert table.outcome.reason == "finished"


def test_the_first_dealer_is_expected_to_win_about_56_games_in_100():
    assert 1 - load_tables().wins[121, 121] == pytest.approx(0.56, abs=0.01)


def test_self_play_pegs_and_shows_about_what_good_players_do():
    shows = load_tables().shows[0] @ range(30)
    pegging = load_tables().pegging.sum(axis=1) @ range(12)
    assert shows + pegging == pytest.approx(10.2, abs=0.2)


def test_the_longest_game_is_played_from_any_score():
    for scores in (0, 0), (0, 360), (360, 0):
        prompt = discarding("5C 5D 5H JS 9C KD", dealing=False, scores=scores, target=361)
        assert expert.decide(prompt) in prompt.legal


def test_a_go_rules_out_every_card_that_would_have_fitted():
    cards = "TC 5C 2C 3C", "TD KD QD JD", "9H"
    assert chance_of_holding(in_play(*cards, "TC TD 5C go"), "A23456") == 0
    assert chance_of_holding(in_play(*cards, "TC TD 5C go"), "7") > 0


def test_a_fifteen_not_taken_is_a_card_not_held():
    before = chance_of_holding(in_play("KC 2C 3C 9C", "7D", "8H"), "5")
    after = chance_of_holding(in_play("KC 2C 3C 9C", "7D", "8H", "KC 7D"), "5")
    assert after < before / 3


def test_a_card_shown_makes_likelier_those_that_are_kept_with_it():
    def sevens_after(lead):
        return chance_of_holding(in_play(lead, "AD 2D KD QD", "4H", lead), "7")

    assert sevens_after("8C") > 2 * sevens_after("JC")


def test_expert_holds_back_its_fives_but_keeps_a_sure_six_when_six_will_win():
    hand = "5C 5D 7H 8S 8C KD"
    assert "5" not in expert.decide(discarding(hand, dealing=False))
    advice = expert.evaluate(discarding(hand, dealing=False, scores=(115, 112))).advice()
    assert advice.action == "discard 5C 5D"
    assert "you need 6 and they need 9" in advice.why


def test_expert_keeps_low_cards_when_the_pegging_will_decide():
    hand = "AC 2D 4H TS JC QD"
    assert "2D" in expert.decide(discarding(hand, dealing=True))
    assert "2D" not in expert.decide(discarding(hand, dealing=True, scores=(119, 117)))


def test_a_hint_on_the_discard_gives_the_hands_true_average():
    prompt = discarding("5C 5D 7H 7S 8C 8D", dealing=False)
    kept = ["7H", "7S", "8C", "8D"]
    average = fmean(worth(show(kept, card)) for card in PACK if card not in prompt.view.hand)
    assert f"Keeping 7H 7S 8C 8D averages {average:.1f}" in expert.evaluate(prompt).advice().why


@pytest.mark.parametrize(("dealing", "whose"), [(True, "your"), (False, "their")])
def test_a_hint_on_the_discard_says_what_the_crib_will_average(dealing, whose):
    def crib_average(hand):
        why = expert.evaluate(discarding(hand, dealing=dealing)).advice().why
        return float(re.search(rf"{whose} crib will average (\d+\.\d)", why)[1])

    # The four sevens and eights are kept from each.
    assert crib_average("7C 7D 8H 8S TC KD") == pytest.approx(3.5, abs=1)
    assert crib_average("2C 3D 7C 7D 8H 8S") == pytest.approx(7, abs=1)


def test_expert_takes_a_fifteen_early_but_plays_safe_when_its_show_will_win():
    cards = "8C", "8D 7D 7H KH", "AH", "8C"
    assert expert.decide(open_prompt(in_play(*cards))) == "play 7D"
    advice = expert.evaluate(open_prompt(in_play(*cards, scores=(108, 108)))).advice()
    assert advice.action == "play KH"
    assert "more on average by playing 7D" in advice.why
