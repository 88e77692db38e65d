"""What cards are worth in cribbage, against published figures and an independent scorer."""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import comb, prod

import pytest
from cribbage_scorer import cribbage_scorer

from parlour_engine.games.cribbage.counting import (
    RANK,
    combinations_in,
    flush,
    his_nobs,
    pegs,
    show,
    worth,
)
from parlour_protocol.cards import RANKS, SUITS
from tests.games import at_random, new_table, play_out

# By points: how many of all the hands, and how many of all the cribs, score them.
PUBLISHED_COUNTS = {
    0: (1_009_008, 1_022_208), 1: (99_792, 99_792), 2: (2_813_796, 2_839_800),
    3: (505_008, 508_908), 4: (2_855_676, 2_868_960), 5: (697_508, 703_496),
    6: (1_800_268, 1_787_176), 7: (751_324, 755_320), 8: (1_137_236, 1_118_336),
    9: (361_224, 358_368), 10: (388_740, 378_240), 11: (51_680, 43_880), 12: (317_340, 310_956),
    13: (19_656, 16_548), 14: (90_100, 88_132), 15: (9_168, 9_072), 16: (58_248, 57_288),
    17: (11_196, 11_196), 18: (2_708, 2_264), 20: (8_068, 7_828), 21: (2_496, 2_472),
    22: (444, 444), 23: (356, 356), 24: (3_680, 3_680), 28: (76, 76), 29: (4, 4),
}  # fmt: skip


def suit_points(ranks, starter, crib):
    """How many ways of giving suits to these ranks score each number of points for the suits."""
    ways = prod(comb(4 - (rank == starter), ranks.count(rank)) for rank in set(ranks))
    hands = product(*([rank + suit for suit in SUITS] for rank in ranks))
    # The starter is a club. The other three suits give the same counts.
    hands = {frozenset(hand) for hand in hands if len({*hand, starter + "C"}) == 5}
    assert len(hands) == ways
    scores = (flush(list(h), starter + "C", crib) + his_nobs(h, starter + "C") for h in hands)
    return Counter(map(worth, scores))


@pytest.mark.parametrize(("crib", "mean"), [(False, 4.76915), (True, 4.73482)])
def test_all_12_994_800_shows_score_as_published(crib, mean):
    found, by_shape = Counter(), {}
    for ranks, starter in product(combinations_with_replacement(RANKS, 4), RANKS):
        # The points for a flush and his nobs depend on only this much of the ranks.
        shape = tuple(sorted((ranks.count(r), r == starter, r == "J") for r in set(ranks)))
        if shape not in by_shape:
            by_shape[shape] = suit_points(ranks, starter, crib)
        five = tuple(sorted(RANKS.index(rank) + 1 for rank in (*ranks, starter)))
        in_ranks = sum(points for _, _, points in combinations_in(five))
        for in_suits, ways in by_shape[shape].items():
            found[in_ranks + in_suits] += 4 * ways
    assert found == {points: counts[crib] for points, counts in PUBLISHED_COUNTS.items()}
    assert round(sum(points * ways for points, ways in found.items()) / 12_994_800, 5) == mean


@pytest.mark.parametrize(
    ("pile", "points"),
    [
        ("4C 6D 5H", 5),
        ("TC 9D 4H 5S 3C", 5),
        ("6C 5D 6H 5S", 0),
        ("4C KD 6H 5S", 0),
        ("7C 7D", 2),
        ("5C 5D 5H", 8),
        ("2C 2D 2H 2S", 12),
        ("TC JD", 0),
        ("QC KD AH", 0),
        ("AC 7D 2H 6S 3C 5D 4H", 7),
    ],
)
def test_the_last_card_of_a_pile_pegs(pile, points):
    assert worth(pegs(pile.split())) == points


@pytest.mark.parametrize(
    ("hand", "starter", "crib", "points"),
    [
        ("2C 4C 8C QH", "KC", False, 0),
        ("2C 4C 8C QC", "KH", False, 4),
        ("2C 4C 8C QC", "KH", True, 0),
        ("2C 4C 8C QC", "KC", True, 5),
        ("2C 4D 8H KS", "JS", False, 0),
        ("5C 5D 5H JS", "5S", False, 29),
    ],
)
def test_a_show_scores(hand, starter, crib, points):
    assert worth(show(hand.split(), starter, crib)) == points


def test_a_show_lists_each_item_with_its_cards():
    items = show(["4C", "4D", "5H", "JS"], "6S")
    assert [(item.name, " ".join(item.cards), item.points) for item in items] == [
        ("fifteen", "5H JS", 2),
        ("fifteen", "4C 5H 6S", 2),
        ("fifteen", "4D 5H 6S", 2),
        ("pair", "4C 4D", 2),
        ("run", "4C 5H 6S", 3),
        ("run", "4D 5H 6S", 3),
        ("nobs", "JS", 1),
    ]


def scorer_card(card):
    return RANK[card], card[1]


def scores_by_cribbage_scorer(events):
    """Replays the cards through cribbage-scorer, yielding its totals beside ours at each show."""
    scores, pile, players = [0, 0], [], []

    def settle_count():
        for length, seat in enumerate(players, 1):
            last = length == len(pile)
            scores[seat] += cribbage_scorer.play_score_ongoing(pile[:length], last)[1]
        pile.clear()
        players.clear()

    for event in events:
        if event.kind == "deal":
            dealer = event.dealer
        elif event.kind == "starter":
            scores[dealer] += cribbage_scorer.cut_calc_score(scorer_card(event.card), [0], 0)[0][0]
        elif event.kind == "played":
            if cribbage_scorer.count_cards([*pile, scorer_card(event.card)]) > 31:
                settle_count()
            pile.append(scorer_card(event.card))
            players.append(event.seat)
            assert event.count == cribbage_scorer.count_cards(pile)
        elif event.kind == "show":
            settle_count()
            hand, starter = list(map(scorer_card, event.cards)), scorer_card(event.starter)
            scores[event.seat] += cribbage_scorer.show_calc_score(starter, hand, event.crib)[0]
            yield tuple(scores), event.scores


@pytest.mark.parametrize("seed", range(4))
def test_every_count_in_random_deals_agrees_with_cribbage_scorer(seed):
    compared = []
    for game in range(10):
        table = new_table("cribbage", seed=f"{seed} {game}", target=361, hands=20)
        compared += scores_by_cribbage_scorer(table.opening + play_out(table, at_random(game)))
    assert len(compared) == 10 * 20 * 3
    assert all(expected == ours for expected, ours in compared)
