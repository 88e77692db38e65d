"""The terminal: its size, colours and characters, and restoring it at the end."""

import re
import signal
import sys

import pytest

from tests.terminals import ESC

CRASHING = """
from parlour.cli import main
from parlour_clients.screen.lobby.home import HomePage
HomePage.press = lambda *_: 1 / 0
main()
"""


def colours(terminal):
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    return {cell.fg for cell in cells} | {cell.bg for cell in cells}


def test_a_game_survives_any_resize_and_grows_with_the_window(terminal_player):
    terminal = terminal_player.plays("pairs")
    terminal.sees("╭─{3} A ─{3}╮")
    assert len(colours(terminal)) > 5
    terminal.resize(132, 43).sees("╭─{5} A ─{5}╮")
    terminal.resize(60, 10).sees("This window is 60 x 10")
    terminal.resize(1, 1).sees(r"\AT\Z")
    terminal.resize(80, 24).sees("╭─{3} A ─{3}╮")
    terminal.press(ESC, "q")
    assert (terminal.exit_status(), terminal.is_restored) == (0, True)


def test_with_no_color_in_an_ascii_locale_there_is_neither_colour_nor_unicode(terminal_player):
    terminal = terminal_player.opens(NO_COLOR="1", LC_ALL="C")
    terminal.sees(r"\|QS   \|")
    for key, caption in enumerate(("Pass three", "Discard", "Take two", "to spin", "On e4"), 1):
        terminal.press(str(key)).sees(caption)
        assert colours(terminal) == {"default"}
        assert "?" not in re.sub(r" \? |here\?", "", terminal.text), "a glyph has no stand-in"
        terminal.press(ESC).sees("Quit")
    assert terminal.output.isascii()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal(terminal_player, ending):
    terminal = terminal_player.opens()
    terminal.sees("Quit")
    assert not terminal.is_restored
    if ending == signal.SIGINT:
        terminal.press("\x03")
    else:
        terminal.process.send_signal(ending)
    assert (terminal.exit_status(), terminal.is_restored) == (128 + ending, True)
    assert b"Traceback" not in terminal.output


def test_a_crash_restores_the_terminal_before_it_is_reported(terminal_player):
    terminal = terminal_player.opens(command=[sys.executable, "-c", CRASHING])
    terminal.sees("Quit")
    terminal.press("1")
    assert (terminal.exit_status(), terminal.is_restored) == (1, True)
    assert b"ZeroDivisionError" in terminal.output.rpartition(b"\x1b[?1049l")[2]
