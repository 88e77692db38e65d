"""The expert's compiled rules and its sampled deals, checked against the engine."""

from itertools import product

import numpy as np
import pytest
from attrs import evolve

from parlour_bots.hearts import deal_sampling, search
from parlour_bots.hearts.bitboards import cards_in, to_bitboard
from parlour_bots.hearts.deal_sampling import sample_deals
from parlour_bots.hearts.hand_inference import inference_weights
from parlour_bots.hearts.policy import policy_choices, weights_for
from parlour_engine.games.hearts.hidden_cards import can_be_dealt, possible_holders, room_in_hands
from parlour_protocol.games.hearts import ORDER
from tests.bots.hearts_positions import positions
from tests.games import at_random, new_table, play_out

OPTIONS = [
    {},
    {"jack": True, "moon": "subtract", "queen_breaks": True},
    {"break_hearts": False, "first_trick_points": True},
]


def prompts_in_play(seed, **options):
    table, prompts, choose = (
        new_table("hearts", seed=seed, hands=4, target=999, **options),
        [],
        at_random(seed),
    )
    play_out(table, lambda prompt: prompts.append(prompt) or choose(prompt))
    return [prompt for prompt in prompts if prompt.view.phase == "play"], table


def samples_of(prompt, count):
    return sample_deals(prompt.view, prompt.seat, count, np.random.default_rng(0))


def share_holding(card, seat, *notes, **options):
    prompts = positions(10, *notes, **options)
    hands = np.array([samples_of(prompt, 200)["hands"][:, seat] for prompt in prompts])
    return np.mean(hands & to_bitboard([card]) > 0)


def lowest_equivalent(card, prompt):
    """The lowest legal card that is as good as this one."""
    view = prompt.view
    gone = {each for trick in view.tricks for _, each in trick}
    special = {"QS", "JD"} if view.options.jack else {"QS"}
    lower = [each for each in reversed(ORDER) if each[1] == card[1] and ORDER[each] < ORDER[card]]
    for each in [] if card in special else lower:
        if each in special or each not in {*gone, *view.hand}:
            break
        card = each if each in view.hand else card
    return card


@pytest.mark.parametrize("options", OPTIONS)
def test_the_policy_chooses_among_the_legal_cards_less_their_equals(options):
    for prompt in prompts_in_play("legal", **options)[0][::3]:
        choice = policy_choices(samples_of(prompt, 1))[0]
        cards = cards_in(int((1 << choice["cards"][: choice["count"]]).sum()))
        assert set(cards) == {lowest_equivalent(action[-2:], prompt) for action in prompt.legal}


@pytest.mark.parametrize("options", OPTIONS)
def test_a_playout_of_the_last_card_scores_as_the_engine_does(options):
    prompts, table = prompts_in_play("scores", **options)
    for prompt, points in zip(prompts[51::52], table.outcome.detail.deals, strict=True):
        view = prompt.view
        results = search.results_of(
            to_bitboard(view.hand), samples_of(prompt, 1), view, prompt.seat
        )
        assert results.points.tolist() == [list(points)]


@pytest.mark.parametrize("options", OPTIONS)
def test_every_sampled_deal_respects_the_voids_and_the_cards_passed(options):
    for prompt in prompts_in_play("worlds", **options)[0][::3]:
        view, holders = prompt.view, possible_holders(prompt.view, prompt.seat)
        holders |= {card: {prompt.seat} for card in view.hand}
        sizes = [13 - len(view.tricks) - (seat in dict(view.trick)) for seat in range(4)]
        for hands in samples_of(prompt, 20)["hands"].tolist():
            held = [(card, seat) for seat, hand in enumerate(hands) for card in cards_in(hand)]
            assert [hand.bit_count() for hand in hands] == sizes
            assert sorted(card for card, _ in held) == sorted(holders)
            assert all(seat in holders[card] for card, seat in held)


@pytest.mark.parametrize("options", OPTIONS)
def test_only_the_rules_can_rule_out_a_holder(options, monkeypatch):
    monkeypatch.setattr(deal_sampling, "inference_weights", lambda: 0 * inference_weights())
    for prompt in prompts_in_play("holders", **options)[0][::13]:
        holders = possible_holders(prompt.view, prompt.seat)
        room = room_in_hands(prompt.view, prompt.seat)
        ever_held = np.bitwise_or.reduce(samples_of(prompt, 400)["hands"]).tolist()
        for card, seat in product(holders, room):
            is_possible = seat in holders[card] and can_be_dealt(holders | {card: {seat}}, room)
            assert (card in cards_in(ever_held[seat])) == is_possible


def test_a_view_that_no_deal_fits_is_refused():
    prompt = prompts_in_play("refused")[0][20]
    for wrong in ({"hand": prompt.view.hand[1:]}, {"tricks": prompt.view.tricks * 9}):
        with pytest.raises(ValueError, match="No deal of the other hands fits"):
            samples_of(evolve(prompt, view=evolve(prompt.view, **wrong)), 1)


def test_weights_for_other_features_are_refused(tmp_path):
    np.savez(tmp_path / "short.npz", plain=weights_for(False)[:-1])
    with pytest.raises(ValueError, match="other features"):
        weights_for(False, tmp_path / "short.npz")


def test_the_search_stops_early_unless_the_choice_is_close(monkeypatch):
    def playouts(*notes):
        counts.clear()
        for prompt in positions(10, *notes):
            search.best_move(prompt.view, prompt.seat, seed=0, effort=0.25)
        return sum(counts)

    counts, play_out = [], search.play_out
    monkeypatch.setattr(search, "play_out", lambda *a: (counts.append(len(a[1])), play_out(*a)))
    queen_under_the_ace = playouts("5-KC*2 2-AD*4 2-AH*4 2-9S QS", "2C 3C AC 4C, AS")
    assert 3 * queen_under_the_ace < playouts("5-KC*2 2-AD*4 2-AH*4 2-JS*2", "2C 3C 4C AC")


def test_with_nothing_to_go_on_a_card_is_as_likely_in_any_hand():
    shares = [share_holding("QS", seat, "2C 3-AC*3 2-AD*2 2-AH*3 2-JS*3 AS") for seat in (1, 2, 3)]
    assert shares == pytest.approx([1 / 3] * 3, abs=0.06)


def test_a_seat_that_threw_a_low_card_on_a_trick_is_unlikely_to_hold_the_queen():
    notes = "7-QC 8-KD*3 2-AH*3 2-JS*3 AS", "2C 3C 4C AC, KC 5C 2-4D 6C, 7D 5D 6D"
    assert share_holding("QS", 3, *notes) < 0.2


def test_a_seat_that_passed_low_clubs_is_thought_short_of_them():
    hand = "2C 5C 7C 8C 3D 8D TD 2-QH*3 2-JS*3"
    after_clubs, after_diamonds = (
        share_holding("KC", 3, hand, to="left", passed="KD AD KH", received=received)
        for received in ("5C 7C 8C", "3D 8D TD")
    )
    assert after_clubs + 0.1 < after_diamonds
