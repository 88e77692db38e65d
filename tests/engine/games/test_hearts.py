"""The rules of hearts. Legal moves and scores are also checked against OpenSpiel."""

import random
from collections import Counter

import pyspiel
import pytest

from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_engine.games.hearts.tricks import (
    breaks_hearts,
    playable,
    shoots_the_moon,
    trick_points,
)
from parlour_protocol.errors import Refusal
from parlour_protocol.games.hearts import LOW_TO_HIGH, HeartsOptions
from tests.games import at_random, new_table, of_kind, play, play_out

HEARTS = [rank + "H" for rank in LOW_TO_HIGH]
# Each seat is dealt one suit. All pass their lowest three to the left.
A_SUIT_EACH = [rank + suit for rank in LOW_TO_HIGH for suit in "CDHS"]


def may_play(hand, led=None, first_trick=False, broken=False, **options):
    trick = [(0, led)] if led else []
    return list(playable(hand, trick, first_trick, broken, HeartsOptions(**options))[0])


def held_deal(deck=A_SUIT_EACH, scores=None, **options):
    """A table at its fourth deal, where there is no pass."""
    table = new_table("hearts", setup={"decks": [[], [], [], deck], "scores": scores}, **options)
    table.game.deal = 3
    table.game.start()
    table.turns = {table.game.turn: 99}
    return table


def first_legal(prompt):
    return prompt.legal[0]


def first_score(table, decide=first_legal):
    while True:
        seat = min(table.turns)
        if scored := of_kind(table.act(seat, decide(table.prompt(seat))), "scored"):
            return scored[0]


def test_the_two_of_clubs_leads_even_on_a_hold_deal():
    table = held_deal(A_SUIT_EACH[1:])
    prompt = table.prompt(*table.turns)
    assert (prompt.seat, prompt.view.direction, prompt.legal) == (3, "hold", ["play 2C"])


def test_on_the_first_trick_the_only_card_without_points_must_be_played():
    assert may_play(["5D", *HEARTS[:11], "QS"], "2C", first_trick=True) == ["5D"]


def test_on_the_first_trick_a_hand_of_nothing_but_points_may_throw_any():
    hand = [*HEARTS[:12], "QS"]
    assert may_play(hand, "2C", first_trick=True) == hand


def test_with_hearts_unbroken_the_queen_must_be_led_before_a_heart():
    assert may_play(["2H", "AH", "QS"]) == ["QS"]
    assert may_play(["2H", "AH"]) == ["2H", "AH"]


def test_options_lift_the_limits_on_points():
    assert may_play(["5D", "QS"], "2C", first_trick=True, first_trick_points=True) == ["5D", "QS"]
    assert may_play(["2H", "QS"], break_hearts=False) == ["2H", "QS"]


def test_passes_go_left_across_right_and_then_hold():
    table = new_table("hearts", hands=5, target=1000)
    events = table.opening + play_out(table, at_random(1))
    directions = [deal.direction for deal in of_kind(events, "deal")]
    assert directions == ["left", "across", "right", "hold", "left"]
    assert [got.giver for got in of_kind(events, "received") if got.seat == 0] == [3, 2, 1, 3]


def test_cards_are_received_only_when_all_have_passed():
    table = new_table("hearts", setup={"decks": [A_SUIT_EACH]})
    play(table, "pass 4c 2♣ 3C", "pass 10d,JD, qd", "pass 2H 3H 4H")
    assert (table.game.view(1).passed, table.game.view(1).received) == (("TD", "JD", "QD"), ())
    play(table, "pass 2S 3S 4S")
    assert table.game.view(1).received == table.game.view(1).hand[:3] == ("2C", "3C", "4C")


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({}, (0, 26, 26, 26)),
        ({"moon": "subtract"}, (-26, 0, 0, 0)),
        ({"jack": True}, (0, 26, 26, 26)),
    ],
)
def test_taking_every_trick_shoots_the_moon(options, points):
    scored = first_score(held_deal(**options))
    assert (scored.moon, scored.points) == (0, points)


def test_with_the_jack_on_all_26_without_it_is_just_26():
    swaps = {"AC": "AD", "AD": "AC", "JD": "2S", "2S": "AH", "AH": "JD"}
    scored = first_score(held_deal([swaps.get(card, card) for card in A_SUIT_EACH], jack=True))
    assert (scored.moon, scored.points) == (None, (26, -10, 0, 0))


def test_with_the_jack_on_the_queen_and_three_hearts_are_16_and_no_moon():
    options = HeartsOptions(jack=True)
    sixteen = [(0, "QS"), (1, "2H"), (2, "3H"), (3, "4H")]
    other = [(1, "AD"), (2, "JD"), (3, "5H"), (0, "2D")]
    assert (trick_points(sixteen, options), shoots_the_moon([sixteen, other], options)) == (
        16,
        None,
    )


def test_the_queen_breaks_hearts_only_if_the_option_says_so():
    assert not breaks_hearts("QS", HeartsOptions())
    assert breaks_hearts("QS", HeartsOptions(queen_breaks=True))


def test_play_goes_on_while_the_lowest_score_is_shared():
    table = held_deal(scores=[26, 0, 90, 50])
    assert first_score(table).scores == (26, 26, 116, 76)
    assert table.outcome is None


def test_a_limit_on_deals_lets_a_tie_share_the_win():
    table = held_deal(scores=[26, 0, 90, 50], hands=4)
    first_score(table)
    assert table.outcome.winners == [0, 1]


def test_the_target_ends_the_game_and_the_statistics_show_it():
    table, totals = held_deal(scores=[0, 80, 0, 0]), Counter(played=1, won=1)
    first_score(table)
    table.game.tally(0, True, totals)
    stats = Hearts.statistics(totals)
    assert table.outcome.winners == [0]
    assert (stats.deals, stats.mean_points, stats.queens, stats.moons, stats.best) == (
        1,
        0,
        1,
        1,
        0,
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"target": 0}, "`options.target` must be from 1 to 1,000"),
        ({"jack": 1}, "`options.jack` must be true or false"),
        ({"moon": "half"}, "add or subtract"),
        ({"jacks": True}, "`options.jacks` is not a known option"),
        ({"seats": 3}, "Hearts has 4 seats, not 3"),
        ({"setup": {"decks": [["QS", "q♠"]]}}, "QS twice"),
        ({"setup": {"decks": [["1S"]]}}, "'1S' is not a card"),
        ({"setup": {"layout": {}}}, "`setup.layout` is not a known key"),
        ({"setup": {"scores": [0, 0]}}, "4 numbers"),
        ({"setup": {"scores": [100, 0, 1, 1]}}, "already ended"),
    ],
)
def test_impossible_options_and_setups_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        new_table("hearts", **arguments)
    assert refusal.value.code == "bad_option"


def test_a_card_is_refused_in_the_same_words_whoever_else_holds_it():
    table = held_deal()
    play(table, "play 2C")
    for card, name in [("AH", "ace of hearts"), ("AS", "ace of spades"), ("2C", "two of clubs")]:
        with pytest.raises(Refusal, match=f"^You do not hold the {name}.$"):
            play(table, f"play {card}")


def test_an_imagined_deal_respects_voids_and_the_cards_passed():
    table, decide = new_table("hearts", hands=1), at_random(2)
    while table.turns:
        prompt = table.prompt(min(table.turns))
        view, imagined = (
            prompt.view,
            Hearts.imagine(prompt.view, prompt.seat, Chance(str(prompt.turn))),
        )
        played = {card for trick in (*view.tricks, view.trick) for _, card in trick}
        assert set(view.passed) - played <= set(imagined.hands[(prompt.seat + 1) % 4])
        for (_, led), *followers in view.tricks:
            for seat, card in followers:
                assert card[1] == led[1] or led[1] not in {held[1] for held in imagined.hands[seat]}
        table.act(prompt.seat, decide(prompt))


def spiel_number(card):
    return LOW_TO_HIGH.index(card[0]) * 4 + "CDHS".index(card[1])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"queen_breaks": True}, {"qs_breaks_hearts": True}),
        ({"break_hearts": False}, {"must_break_hearts": False}),
        ({"first_trick_points": True}, {"no_pts_on_first_trick": False}),
    ],
)
def test_random_deals_agree_with_open_spiel_on_every_legal_list_and_score(ours, theirs):
    open_spiel = pyspiel.load_game("hearts", {"qs_breaks_hearts": False, **theirs})
    table, rng = new_table("hearts", hands=100, target=1000, **ours), random.Random(0)
    for deal in range(1, 101):
        state = open_spiel.new_initial_state()
        for number in [deal % 4, *map(spiel_number, table.game.chance.deck(deal))]:
            state.apply_action(number)
        while not state.is_terminal():
            prompt = table.prompt(state.current_player())
            cards = {card for action in prompt.legal for card in action.split()[1:]}
            assert sorted(map(spiel_number, cards)) == state.legal_actions()
            action = rng.choice(prompt.legal)
            events = table.act(prompt.seat, action)
            for card in action.split()[1:]:
                state.apply_action(spiel_number(card))
        assert [26 - points for points in of_kind(events, "scored")[0].points] == state.returns()


@pytest.mark.parametrize("options", [{"hands": 4}, {"target": 26}])
def test_a_short_game_is_nobodys_best(options):
    table, totals = held_deal(**options), Counter(played=1, won=1)
    first_score(table)
    table.game.tally(0, True, totals)
    assert (table.outcome.reason, Hearts.statistics(totals).best) == ("finished", None)
