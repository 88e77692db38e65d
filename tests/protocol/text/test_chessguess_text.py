"""Chess guess as a person types and reads it."""

import re

import pytest

from parlour_protocol.games.chessguess import PIECES

FIVE = {"a1": "R", "a4": "K", "d4": "Q", "g7": "B", "h2": "N"}
ALL_RIGHT = [f"{piece} {square}" for square, piece in FIVE.items()]


def seated(club, variant="classic"):
    terms = {"setup": {"layout": FIVE}, "options": {"variant": variant}}
    return club.person(f"join {club.connect().create('chessguess', 'open', **terms)}")


@pytest.mark.parametrize("line", ["b4", "B4", "query b4"])
def test_a_square_alone_is_a_query(club, line):
    assert "b4 is attacked by 2 pieces." in seated(club).type(line)


@pytest.mark.parametrize("line", ["q d4", "Qd4", "d4 q", "queen d4", "guess q d4"])
def test_a_piece_and_a_square_are_a_guess(club, line):
    assert "Right: d4 is a queen." in seated(club).type(line)


@pytest.mark.parametrize(
    ("line", "why"),
    [("j9", "not a square"), ("p d4", "not a piece"), ("d4", "A piece stands"), ("k", "like k e4")],
)
def test_a_near_miss_at_a_move_is_told_what_is_wrong(club, line, why):
    assert why in seated(club).type(line)


@pytest.mark.parametrize(
    ("board", "rank"),
    [("chequered", " 4 |[K]:2:   (?)   :::   :::|"), ("plain", " 4 |[K] 2  . (?) .  .  .  . |")],
)
def test_the_board_is_chequered_or_plain(club, board, rank):
    assert rank in seated(club).type(f"set board {board}", "b4", "k a4")


def test_what_has_no_room_on_the_board_is_noted_below(club):
    ann = seated(club, "hidden")
    ann.type("a4", "k c3", "q c3")
    assert "Counts under the pieces: 2 on a4.\nRuled out: Q c3.\n" in ann.type("k a4")


@pytest.mark.parametrize("variant", PIECES)
def test_the_reminder_fits_beside_the_board_and_its_examples_are_legal(club, variant):
    ann = club.person("set bell on", f"chessguess variant={variant} seed=reminder")
    examples = re.findall(r"[+|]   (q \w\d|\w\d) ", ann.type("look"))
    assert len(examples) == (1 if variant == "attacks" else 2)
    assert "\a" not in ann.type(*examples)
    assert re.search(r"\n 1 \|.{24}\|   Spent: .*\n   \+-+\+\n", ann.type("look"))


def test_the_last_screen_has_the_layout_and_what_it_cost(club):
    screen = seated(club).type("b4", "b5", "q a1", *ALL_RIGHT)
    assert re.search(r"Queries  2\n.*\[B\].*Misses   1\n.*Score    3\n", screen)


def test_resigning_shows_the_layout_but_no_score(club):
    screen = seated(club, "hidden").type("resign")
    assert " 4 |[K]:::   [Q]" in screen
    assert "Score" not in screen


def test_a_watcher_sees_the_board_after_each_move(club):
    ann = seated(club)
    ann.type("b4")
    watcher = club.person(f"watch {ann.table}")
    ann.type("k a4")
    assert " 4 |[K]:2:   (?)" in watcher.read()
