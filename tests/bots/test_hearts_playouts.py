"""The expert's compiled rules and its sampled deals, checked against the engine."""

import numpy as np
import pytest

from parlour_bots.hearts.bitboards import cards_in, to_bitboard
from parlour_bots.hearts.deal_sampling import sample_deals
from parlour_bots.hearts.policy import policy_choices
from parlour_bots.hearts.search import Search
from parlour_engine.games.hearts.hidden_cards import possible_holders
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
        search = Search(prompt.view, prompt.seat, seed=0, samples=1)
        results = search.playout_results(to_bitboard(prompt.view.hand))
        assert results.points.tolist() == [list(points)]


def test_every_sampled_deal_respects_the_voids_and_the_cards_passed():
    for prompt in prompts_in_play("worlds")[0][::9]:
        view, holders = prompt.view, possible_holders(prompt.view, prompt.seat)
        holders |= {card: {prompt.seat} for card in view.hand}
        sizes = [13 - len(view.tricks) - (seat in dict(view.trick)) for seat in range(4)]
        for hands in samples_of(prompt, 20)["hands"].tolist():
            held = [(card, seat) for seat, hand in enumerate(hands) for card in cards_in(hand)]
            assert [hand.bit_count() for hand in hands] == sizes
            assert sorted(card for card, _ in held) == sorted(holders)
            assert all(seat in holders[card] for card, seat in held)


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
