"""On a server that has what the protocol requires, and none of this one's additions."""

from itertools import cycle

import pytest

from parlour_protocol.cards import PACK
from tests.clients.conformance.other_server import OtherServer

IN_A_ROW = {"e4": "K", "f4": "Q", "g4": "R", "h4": "B", "a4": "N"}
GUESSES = "gklgqlgrlgb0gn"


class Terse(OtherServer):
    sends_nulls = True


@pytest.fixture
def window(open_window):
    return open_window(Terse)


@pytest.mark.parametrize(
    ("game", "table", "keys", "last_screen"),
    [
        ("hearts", {"options": {"hands": 1}}, [*" l l ", "enter"], r"Total( +\d+){4}"),
        ("cribbage", {"options": {"target": 31}}, "1234g", r" 31 │"),
        ("gambler", {"options": {"goal": 200}}, ["enter"], "█{14}"),
        ("pairs", {"setup": {"decks": [sorted(PACK)]}}, "ab", "52 taken"),
        ("chessguess", {"setup": {"layout": IN_A_ROW}}, GUESSES, "♞ N +♚ K +♛ Q +♜ R +♝ B"),
    ],
)
def test_a_game_is_played_to_its_end_and_then_again(window, game, table, keys, last_screen):
    keys = cycle(keys)
    window.plays(game, seed="1", **table)
    while "Game over" not in window.caption:
        window.press(next(keys))
    window.sees(last_screen)
    window.press("s").sees("0 games played, 0 won")
    window.press("esc", "a")
    assert window.table not in window.text
    window.sees("Tab hint")


def test_options_can_be_changed_and_statistics_read(window):
    window.sees("Cribbage +Peg fifteens")
    window.press("down", "enter", *["down"] * 4, "left", "p").sees("Game to 120")
    assert window.caption.startswith("Discard two")
    window.press("x", "y", "esc", "s").sees("Cribbage +1 game played, 0 won")


def test_a_table_is_joined_and_watched_by_its_code_and_followed_by_its_views(open_window, parlour):
    host, guest, watcher = parlour.connect(), open_window(Terse), open_window(Terse)
    table = host.create("cribbage", "me", "open", private=True, setup={"decks": [PACK]})
    guest.press("t", "c", *table, "enter").sees("Discard two")
    watcher.press("t", "c", *table, "enter").sees("You are watching")
    host.move()
    guest.press("1", "2", "1")
    assert "count 5" in guest.text
    assert "count 5" in watcher.wait(1).text
