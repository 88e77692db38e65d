"""The rules of pairs."""

from collections import Counter
from itertools import count

import pytest

from parlour_engine.chance import Chance
from parlour_engine.games.pairs.grid import TOUCHING, touching_pairs
from parlour_protocol.cards import PACK
from parlour_protocol.errors import Refusal
from parlour_protocol.games.pairs import LETTERS, PairsDetail
from parlour_protocol.records import Entry
from tests.games import new_table, play

# A and B, C and H, and I and O touch. The fours at E and F are at opposite edges.
GRID = "AC AD 2C 3C 4C 4D 5C 2D 6C 7C 8C 9C TC 3D 6D"
NO_MOVE = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AD 2D"
BY_RANK = " ".join(sorted(PACK))


def stacked(cards):
    return new_table("pairs", setup={"decks": [cards.split()]})


def won():
    table = stacked(BY_RANK)
    play(table, *["pair A B"] * 26)
    return table


@pytest.mark.parametrize(
    ("place", "neighbours"), [("A", "BFG"), ("E", "DIJ"), ("F", "ABGKL"), ("H", "BCDGILMN")]
)
def test_cards_touch_at_sides_and_corners_but_not_round_the_edge(place, neighbours):
    pairs = ({LETTERS[a], LETTERS[b]} for a, b in TOUCHING)
    assert set().union(*(pair for pair in pairs if place in pair)) == {place, *neighbours}


def test_legal_pairs_come_in_the_order_of_the_grid():
    assert stacked(GRID).prompt(0).legal == ["pair A B", "pair C H", "pair I O"]


def test_the_cards_close_up_and_the_stock_fills_the_end():
    table = stacked(f"{GRID} KS QS")
    [event] = play(table, "pair C H")
    view = table.game.view(0)
    assert " ".join(view.grid) == "AC AD 3C 4C 4D 5C 6C 7C 8C 9C TC 3D 6D KS QS"
    assert (view.stock, view.removed) == (35, ("2C", "2D"))
    assert (event.places, event.drawn, event.grid) == (("C", "H"), ("KS", "QS"), view.grid)


def test_the_last_card_of_the_stock_comes_alone():
    events = play(stacked(BY_RANK), *["pair A B"] * 20)
    assert [(len(each.drawn), len(each.grid)) for each in events[17:]] == [
        (2, 15),
        (1, 14),
        (0, 12),
    ]


@pytest.mark.parametrize("action", ["pair h c", "PAIR C, H", "pair hc"])
def test_the_letters_may_come_in_any_order_and_case(action):
    assert stacked(GRID).game.read_action(0, action) == "pair C H"


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ("pair B C", "B (AD) and C (2C) are not the same rank."),
        ("pair E F", "E (4C) and F (4D) are not touching."),
        ("pair A A", "Name two different places."),
        ("pair A P", "'P' is not a place: the letters run from A to O."),
        ("pair A", "A move in pairs names two places, like 'pair A B'."),
    ],
)
def test_an_illegal_pair_is_refused_with_the_reason(action, why):
    with pytest.raises(Refusal) as refusal:
        play(stacked(GRID), action)
    assert (refusal.value.code, refusal.value.message) == ("illegal_action", why)


def test_a_place_that_has_emptied_cannot_be_named():
    with pytest.raises(Refusal, match="no card at O"):
        play(stacked(BY_RANK), *["pair A B"] * 19, "pair N O")


def test_taking_all_52_wins():
    outcome = won().outcome
    assert (outcome.scores, outcome.winners) == ((52,), [0])
    assert outcome.detail == PairsDetail((), 0, stuck=False)


def test_the_game_ends_by_itself_with_no_winner_when_no_pair_touches():
    table = stacked(f"5H 5S {NO_MOVE}")
    play(table, "pair A B")
    outcome = table.outcome
    assert (outcome.reason, outcome.scores, outcome.winners) == ("finished", (2,), [])
    assert outcome.detail.stuck


def test_resigning_wins_nothing():
    table = stacked(GRID)
    table.enter(Entry("resign", 0))
    assert (table.outcome.winners, table.outcome.detail.stuck) == ([], False)


def test_a_stacked_deal_with_no_move_is_over_at_once():
    table = stacked(NO_MOVE)
    assert (table.turns, table.outcome.scores, table.outcome.winners) == ({}, (0,), [])


def test_a_shuffled_deal_with_no_move_is_dealt_again():
    chances = (Chance(str(seed), [""]) for seed in count())
    chance = next(each for each in chances if not touching_pairs(each.deck(1)[:15]))
    assert list(new_table("pairs", seed=chance.seed).prompt(0).view.grid) == chance.deck(2)[:15]


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"decks": [["AC", "ac"]]}, "AC twice"),
        ({"decks": [["1C"]]}, "not a card"),
        ({"scores": [2]}, "setup.scores"),
    ],
)
def test_an_impossible_setup_is_refused(setup, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        new_table("pairs", setup=setup)
    assert refusal.value.code == "bad_option"


def test_a_loss_ends_a_streak_but_not_the_best():
    totals = Counter(played=4, won=3)
    for table in (won(), won(), stacked(NO_MOVE), won()):
        table.game.tally(0, bool(table.outcome.winners), totals)
    stats = table.game.statistics(totals)
    assert (stats.mean_cards, stats.streak, stats.best_streak) == (39, 1, 2)
