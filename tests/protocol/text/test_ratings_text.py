"""Rated games, `top` and `stats`, as they are typed and read."""

import re

import pytest

from parlour_engine.store.ladder import Fitted
from tests.protocol.text.test_docs import DOCS, blocks


def test_the_example_in_the_manual_is_what_the_screen_shows(club):
    [example] = blocks((DOCS / "ratings.md").read_text("utf-8"), "screen")
    ann, bob = club.person("login ann sesame"), club.person("login bob sesame")
    ann.type("host cribbage rated")
    bob.type(f"join {ann.table}", "resign")
    screen = ann.read() + "".join(map(ann.keys, re.findall(r"> (.+)", example)))
    for piece in example.split("\n...\n"):
        assert piece in screen


def test_a_rated_game_sets_default_options_aside_and_offers_no_hint(club):
    ann = club.person()
    assert "Use login" in " ".join(ann.type("cribbage rated").split())
    assert "Use login" in " ".join(ann.type("seek cribbage rated").split())
    assert "login" not in ann.type("seek chessguess rated")
    start = ann.type("login ann x", "set cribbage target=61", "cribbage rated expert")
    assert "This game is rated" in start
    assert "target" not in start.partition("Cribbage at table")[2]
    assert "type hint" not in start
    assert "no hints in a rated game" in ann.type("auto")
    assert "Your rating falls by" in ann.type("resign")


def test_whoever_may_sit_down_is_told_that_the_table_is_rated(club):
    ann = club.person("login ann x")
    assert "Options: rated" in ann.type("host hearts rated")
    assert "; rated" in club.person().type("tables")


def test_a_resigners_rating_is_told_under_their_own_name(club):
    ann, bob = club.person("login ann x", "host hearts rated tyro tyro"), club.person("login bob x")
    bob.type(f"join {ann.table}", "resign")
    assert "bob's rating falls" in ann.type("resign")
    assert "Your rating falls" in bob.read()


def test_top_pages_through_the_ladder_and_keeps_a_version_harmless(club):
    bot = club.store.players.add("robot", club.now).id
    fit = [Fitted(bot, f"v{n}\x1b[2J", 2000 - n, 1900, 2100, 50) for n in range(13)]
    club.store.ladder.save_fit("hearts", fit)
    ann = club.person()
    assert "For more: top hearts bots 13" in ann.type("top bots Hearts")
    assert re.search(r"13  robot v12\S* +1988", ann.type("top hearts bots 13"))
    assert "Cribbage, the ladder: no bot has played yet." in ann.type("top ladder")
    assert "\x1b[2J" not in ann.seen


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("top pairs", "played alone"),
        ("top hearts 0", "does not belong"),
        ("top hearts yes", "does not belong"),
        ("top hearts 2", "ends before place 2"),
        ("top herats", "Did you mean hearts?"),
        ("set hearts rated", "hearts rated"),
    ],
)
def test_a_mistake_is_explained(club, line, answer):
    assert answer in club.person().type(line)
