"""The expert's fast scoring and search, checked against the engine's rules."""

import random
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest

from parlour_bots.cribbage import pegging_search, pile_points
from parlour_bots.cribbage.discards import crib_distributions, hand_points
from parlour_bots.cribbage.hand_numbering import HANDS, TWO_CARDS, number_of, rank_of
from parlour_bots.cribbage.learned_tables import load_tables
from parlour_bots.cribbage.pegging import expectation, new_context, packed
from parlour_engine.games.cribbage.counting import VALUE, pegs, playable, show, worth
from parlour_engine.games.cribbage.hidden_cards import cards_played, said_go
from parlour_protocol.cards import PACK
from tests.cribbage_deals import in_play
from tests.games import of_kind


def ranks(cards):
    return [rank_of(card) for card in cards]


def close_cards(rng, number):
    """Cards of a few neighbouring ranks, which make many pairs and runs."""
    lowest = rng.randrange(8)
    return rng.sample([card for card in PACK if lowest <= rank_of(card) < lowest + 7], number)


def test_a_packed_pile_pegs_what_the_rules_say():
    rng = random.Random(1)
    for _ in range(500):
        pile, count = [], 0
        for card in close_cards(rng, 8):
            if count + VALUE[card] <= 31:
                by_rank = pile_points.pegs_by_rank(packed(ranks(pile)), count)
                pile, count = [*pile, card], count + VALUE[card]
                assert pile_points.pegs(by_rank, rank_of(card)) == worth(pegs(pile))


def test_hands_are_worth_what_the_rules_say():
    rng = random.Random(2)
    for cards in [PACK[:12], *(close_cards(rng, 12) for _ in range(20))]:
        keeps, starters = list(combinations(cards[5:11], 4)), [*cards[:5], cards[11]]
        expected = [[worth(show(kept, starter)) for starter in starters] for kept in keeps]
        assert hand_points(keeps, starters).tolist() == expected


@pytest.mark.parametrize(("thrown", "starter"), [("5H JH", "4H"), ("2C 9D", "2S"), ("7D 8D", "JD")])
def test_a_cribs_mean_is_exact_over_all_that_could_be_thrown(thrown, starter):
    six = [*thrown.split(), "AC", "5S", "JC", "KS"]
    others = combinations([card for card in PACK if card not in [*six, starter]], 2)
    exact = fmean(worth(show([*six[:2], *two], starter, crib=True)) for two in others)
    at_random = np.array([6.0 if low == high else 16.0 for low, high in HANDS[TWO_CARDS]])
    [[distribution]] = crib_distributions([six[:2]], six, [starter], at_random)
    assert distribution @ np.arange(30) == pytest.approx(exact)


def slow_chance(game, me, action, by_scores):
    """Plays on by the real rules: I do my best, and the other picks among its ranks at random."""
    game = game.copy()
    events = game.apply(game.turn, action)
    if of_kind(events, "show"):
        return by_scores(of_kind(events, "pegged")[-1].scores)
    if not game.to_act():
        return game.winners() == [me]
    choices = {legal[:-1]: legal for legal in game.legal(game.turn)}.values()
    chances = [slow_chance(game, me, choice, by_scores) for choice in choices]
    return max(chances) if game.turn == me else fmean(chances)


@pytest.mark.parametrize("seed", range(40))
def test_against_a_known_hand_the_search_finds_what_the_rules_lead_to(seed):
    rng = random.Random(seed)
    cards = close_cards(rng, 9) if seed % 2 else rng.sample(PACK, 9)
    table = in_play(" ".join(cards[:4]), " ".join(cards[4:8]), cards[8])
    game = table.game
    while len(game.played) < 2 + seed % 3 or game.legal(game.turn) == ["go"]:
        table.act(game.turn, rng.choice(game.legal(game.turn)))
    me, view, game.front_pegs = game.turn, game.view(game.turn), [0, 0]
    chances, weights = np.random.default_rng(seed).random((32, 32)), np.zeros(len(HANDS))
    weights[number_of(ranks(game.hands[1 - me]))] = 1
    context = new_context(load_tables(), weights, chances)._replace(
        feature_odds=np.ones(pegging_search.FEATURE_COUNT)
    )
    card = playable(view.hand, view.count)[0]
    rest, pile = ranks(set(view.hand) - {card}), ranks(card for _, card in view.pile)
    others = ranks(cards_played(view, 1 - me))
    chance, *_ = expectation(context, rank_of(card), rest, pile, others, 1 - me in said_go(view))
    slow = slow_chance(game, me, f"play {card}", lambda scores: chances[scores[me], scores[1 - me]])
    assert chance == pytest.approx(slow, abs=1e-3)


@pytest.mark.parametrize(("my_card", "other_card", "chance"), [("5C", "5D", 1), ("2C", "5D", 0)])
def test_whoever_pegs_out_first_wins(my_card, other_card, chance):
    weights = np.zeros(len(HANDS))
    weights[number_of(ranks([other_card]))] = 1
    context = new_context(load_tables(), weights, np.full((32, 32), 0.5))._replace(
        need=2, other_need=1
    )
    others = ranks(["QD", "JD", "KD"])
    assert expectation(context, rank_of(my_card), [], ranks(["KD"]), others)[0] == chance


@pytest.mark.parametrize("alike", [1, 2, 3, 4])
def test_after_cards_of_one_rank_every_other_card_pegs_what_the_rules_say(alike):
    for rank in "A234567":
        pile = [rank + suit for suit in "CDHS"[:alike]]
        count = alike * VALUE[pile[0]]
        by_rank = pile_points.pegs_by_rank(packed(ranks(pile)), count)
        for card in playable(set(PACK) - set(pile), count):
            assert pile_points.pegs(by_rank, rank_of(card)) == worth(pegs([*pile, card]))
