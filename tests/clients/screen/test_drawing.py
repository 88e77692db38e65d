"""What can be told from a picture alone."""

import re

import pytest
import wcwidth
from hypothesis import example, given
from hypothesis import strategies as st

from parlour_clients.screen.cards import HUGE, LARGE, draw_card
from parlour_clients.screen.games.cribbage import board
from parlour_clients.screen.picture import Picture
from parlour_protocol.games.cribbage import Board
from tests.clients.screen.windows import lines_of


def drawn(state):
    picture = Picture(board.WIDTHS[0], board.HEIGHT)
    board.draw_board(picture, state)
    return lines_of(picture)


@given(st.lists(st.tuples(st.integers(-3, 9), st.text("a世é\u0301\x1b\n\x9b🙂⌚♠", max_size=6))))
@example([(7, "⌚")])
def test_whatever_is_written_a_row_keeps_its_width_and_holds_no_control_character(writings):
    for picture in Picture(8, 1), Picture(8, 1, ascii_only=True):
        for x, text in writings:
            picture.put(x, 0, text)
        [line] = lines_of(picture)
        assert (wcwidth.wcswidth(line), line.isprintable()) == (8, True)


@pytest.mark.parametrize("size", [LARGE, HUGE])
def test_a_large_card_has_as_many_pips_as_its_rank_and_one_in_two_corners(size):
    for pips, rank in enumerate("A23456789T", 1):
        picture = Picture(*size)
        draw_card(picture, f"{rank}H")
        assert "".join(lines_of(picture)).count("♥") == pips + 2


def test_in_ascii_a_large_card_has_no_letters_for_pips():
    picture = Picture(*LARGE, ascii_only=True)
    draw_card(picture, "TD")
    assert re.findall(r"\w+", "".join(lines_of(picture))) == ["10D", "D", "10"]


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
        picture = "".join(drawn(Board(target, 0, (score, target), (0, 0))))
        assert [picture.count(glyph) for glyph in "●○■□★"] == [1, 1, 1, 1, score < target]
