"""Rated games, and the page of ratings."""

from parlour_engine.store.ladder import Fitted
from parlour_protocol.requests import Login


def test_a_rated_game_shows_in_the_result_the_statistics_and_the_board(window):
    window.client.log_in(Login("ann", "sesame"))
    window.settle().press("enter", "r").sees("standard options")
    window.press("p").sees("rated table")
    assert "Tab hint" not in window.text
    window.press("x", "y")
    assert "Your rating falls by" in window.messages
    rating = window.press("esc", "s").sees(r"Rating (\d+) \(provisional\)")[1]
    window.press("m").sees("Against tyro: 0 won, 1 lost")
    window.press("esc", "esc", "r").sees(rf"(?s)tyro +1500.* 1  ann +{rating}\?")


def test_the_ladder_is_shown_a_page_at_a_time(parlour, window):
    bot = parlour.store.players.add("robot", parlour.now).id
    fit = [Fitted(bot, f"v{n}", 2000 - n, 1900, 2100, 50) for n in range(10)]
    parlour.store.ladder.save_fit("hearts", fit)
    window.press("r", "down", "right").sees("9  robot v8 +1992")
    window.press("page down", "page down").sees("10  robot v9 +1991")
    window.press("up", "right").sees("No bot has played")
