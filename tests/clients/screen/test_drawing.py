"""Drawing on a canvas, with no client or server."""

import re

import pytest
import wcwidth
from hypothesis import example, given
from hypothesis import strategies as st

from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.cards import HUGE, LARGE, draw_card
from parlour_clients.screen.games.cribbage import board
from parlour_protocol.games.cribbage import Board
from tests.clients.screen.headless_window import lines_of


def drawn(state):
    canvas = Canvas(board.WIDTHS[0], board.HEIGHT)
    board.draw_board(canvas, state)
    return lines_of(canvas)


@given(st.lists(st.tuples(st.integers(-3, 9), st.text("a世é\u0301\x1b\n\x9b🙂⌚♠", max_size=6))))
@example([(7, "⌚")])
def test_whatever_is_written_a_row_keeps_its_width_and_holds_no_control_character(writings):
    for canvas in Canvas(8, 1), Canvas(8, 1, ascii_only=True):
        for x, text in writings:
            canvas.put(x, 0, text)
        [line] = lines_of(canvas)
        assert (wcwidth.wcswidth(line), line.isprintable()) == (8, True)


@pytest.mark.parametrize("size", [LARGE, HUGE])
def test_a_large_card_has_as_many_pips_as_its_rank_and_one_in_two_corners(size):
    for pips, rank in enumerate("A23456789T", 1):
        canvas = Canvas(*size)
        draw_card(canvas, f"{rank}H")
        assert "".join(lines_of(canvas)).count("♥") == pips + 2


def test_in_ascii_a_large_card_has_no_letters_for_pips():
    canvas = Canvas(*LARGE, ascii_only=True)
    draw_card(canvas, "TD")
    assert re.findall(r"\w+", "".join(lines_of(canvas))) == ["10D", "D", "10"]


def test_the_board_winds_in_an_s_with_two_pegs_each_and_the_skunk_line():
    assert drawn(Board(121, 61, scores=(43, 120), back_pegs=(40, 0))) == [
        "              10          20          30          40      ",
        "  ·· ····· ····· ····· ····· ····· ····· ····· ····○   ╮  ",
        "  □· ····· ····· ····· ····· ····· ····· ····· ····· ╮ │  ",
        "     80          70        S 60          50          │ │  ",
        " ╭   ····· ····· ····· ····│ ····· ····· ····· ····· ╯ │  ",
        " │ ╭ ····· ····· ····· ····│ ····· ····· ····· ··●··   ╯  ",
        " │ │          90         100         110         120      ",
        " │ ╰ ····· ····· ····· ····· ····· ····· ····· ····· ★    ",
        " ╰   ····· ····· ····· ····· ····· ····· ····· ····■ ★    ",
    ]


@pytest.mark.parametrize("target", [31, 32, 61, 62, 121, 122, 181, 241, 361])
def test_at_any_target_every_score_has_a_hole_and_only_a_win_takes_the_game_hole(target):
    for score in range(1, target + 1, 1 + target // 40):
        canvas = "".join(drawn(Board(target, 0, (score, target), (0, 0))))
        assert [canvas.count(glyph) for glyph in "●○■□★"] == [1, 1, 1, 1, score < target]
