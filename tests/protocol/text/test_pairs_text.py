"""Pairs as a person types and reads it."""

import pytest

from parlour_protocol.cards import PACK

BY_RANK = sorted(PACK)


def dealt(club, deck):
    table = club.connect().create("pairs", "open", setup={"decks": [deck]})
    return club.person(f"join {table}")


@pytest.mark.parametrize("line", ["a b", "ab", "BA", "b,a", " a-b ", "pair b a", "PAIR ab"])
def test_a_pair_can_be_typed_in_many_ways(club, line):
    screen = dealt(club, BY_RANK).type(line)
    assert "You take 2C and 2D. The rest slide toward A. New: 5S at N and 6C at O." in screen


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ad", "not touching"),
        ("d e", "not the same rank"),
        ("a z", "not a place"),
        ("a", "both letters"),
    ],
)
def test_an_illegal_pair_is_told_why(club, line, why):
    assert why in dealt(club, BY_RANK).type(line)


def test_the_grid_shrinks_once_the_stock_is_gone(club):
    ann = dealt(club, BY_RANK)
    ann.type(*["ab"] * 24)
    grid = "  +-A--+  +-B--+\n  | TH |  | TS |\n  +----+  +----+\n  50 taken, none in the stock."
    assert grid in ann.type("ab")
    assert "You take TH and TS.\n\nAll 52 cards are taken.\n\nGame over: you win!" in ann.type("ab")


def test_a_stacked_deal_with_no_move_is_shown_and_explained(club):
    screen = dealt(club, list(PACK)).seen
    assert "| AC |" in screen
    assert "No pair touches, and 52 cards are left." in screen


def test_resigning_does_not_claim_that_no_pair_touches(club):
    assert "\n52 cards are left.\n" in dealt(club, BY_RANK).type("resign")


def test_a_watcher_sees_the_grid_after_each_move(club):
    ann = dealt(club, BY_RANK)
    watcher = club.person(f"watch {ann.table}")
    ann.type("ab")
    assert "  | 2H |  | 2S |  | 3C |" in watcher.read()
