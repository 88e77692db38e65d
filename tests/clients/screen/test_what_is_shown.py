"""What the screens tell a player at 80 x 24: hints, keys, terms, and the state of the game."""

import re

import pytest

from parlour_protocol.games.gambler_wheel import WHEEL
from parlour_protocol.requests import Advise


def footer(window):
    return window.text.splitlines()[-1]


def until(window, caption, *keys):
    for _ in range(200):
        if re.search(caption, window.caption):
            return window
        window.press(*keys or ["g" if "go" in footer(window).split()[:2] else "1"])
    raise AssertionError(window.text)


@pytest.fixture
def friend(parlour):
    return parlour.connect(name="Bea")


@pytest.mark.parametrize(
    ("game", "kept_clear"),
    [("cribbage", (58, 21)), ("hearts", (48, 21)), ("pairs", (59, 21)), ("chessguess", (45, 21))],
)
def test_a_long_hint_is_shown_whole_and_covers_no_card(window, parlour, game, kept_clear):
    def playing_area():
        return [line[: kept_clear[0]] for line in window.text.splitlines()[1 : 1 + kept_clear[1]]]

    def hint(reason):
        consult = window.press("tab") and parlour.house["expert"].messages[-1]
        parlour.house["expert"].request(Advise(consult.ticket, consult.prompt.legal[0], reason))
        return window.settle()

    window.plays(game, seed="1")
    hint("Short.")
    before = playing_area()
    window.press("esc", "enter")
    assert hint("word " * 50).text.count("word") == 50
    assert playing_area() == before


def test_the_footer_offers_hints_against_the_house_and_talk_with_people(window, friend):
    assert "Tab hint" in footer(window.plays("pairs", seed="1"))
    assert "talk" not in footer(window)
    window.press("x", "y", "esc").plays("cribbage", "me", "open")
    friend.ok("join", table=window.table)
    assert re.search("1-6 choose two cards  T talk", footer(window.settle()))


def test_the_footer_names_just_the_cards_that_can_be_played(window):
    window.plays("cribbage", seed="transcript").press("5", "6")
    assert footer(window).startswith(" 1-4 play a card  Tab")
    assert footer(window.press("1")).startswith(" 1 play a card  Tab")
    assert window.caption.endswith("Play 7♠.")


def test_the_others_are_told_of_esc_and_of_the_return(window, friend):
    friend.ok("join", table=window.plays("cribbage", "me", "open").table)
    window.settle().press("esc")
    assert (len(friend.got("away")), len(friend.got("back"))) == (1, 0)
    window.press("enter")
    assert len(friend.got("back")) == 1


def test_a_game_that_ends_out_of_sight_says_who_won(window, friend):
    friend.ok("join", table=window.plays("cribbage", "me", "open").table)
    window.settle().press("esc")
    friend.ok("resign", table=window.table)
    assert window.settle().caption.endswith("is over: you win!")


def test_the_terms_show_before_joining(window, friend):
    table = friend.create("cribbage", "me", "open", clock=30, options={"target": 61})
    window.press("t").sees("Join .* target=61 clock=30")
    window.press("c", *table, "enter").sees("Sit down, with target=61 clock=30")
    assert not friend.got("start")
    assert "Options: target=61 clock=30" in window.press("y").messages


def test_the_set_up_says_what_each_choice_means(window):
    window.press("enter").sees("Moon +◂ add ▸  26 to each of the others")


def test_the_wheel_names_every_slot(window):
    text = window.plays("gambler", seed="1").text
    assert all(text.count(game) >= WHEEL.count(game) for game in WHEEL)


def test_pairs_draws_each_rank_large(window):
    window.plays("pairs", setup={"decks": [["7C", "7H"]]})
    faces = [line[2:8] for line in window.text.splitlines()[2:7]]
    assert faces == ["██████", *["    ██"] * 4]


def test_hearts_shows_the_trick_and_the_last_one_and_f10_passes_and_plays(window):
    window.plays("hearts", seed="1").press(*" l l ", "f10", "z").sees("Trick 2 of 13")
    window.sees(r"Last trick.*\n 2♣ 3♣ 6♣ 4♣ .*\n tyro2 took it")
    window.press("f10").sees("Trick 3 of 13")


def test_a_claim_is_typed_or_clicked_and_what_was_missed_is_shown(window):
    window.plays("cribbage", seed="transcript", options={"muggins": True}).press("5", "6")
    until(window, "Claim the points in your hand").sees("Your claim")
    assert window.press("9", "1", "3", "backspace", "2").caption == "Press Enter to claim 12."
    until(window.press("enter"), "Muggins! tyro takes the 4 that you missed.", "z")
    assert "Most likely missed: a flush (4♠ 7♠ 8♠ 9♠)." in window.messages
    until(window, "Claim the points in the crib", "z")
    y, line = next((y, line) for y, line in enumerate(window.text.splitlines()) if " 28 " in line)
    until(window.press(window.canvas().key_at(line.index("28"), y)), r"That is \d+, not 28", "z")


def test_the_setting_plays_forced_moves(window):
    window.press("o")
    window.client.pages[-1].menu.point_at(lambda row: row.label == "Forced moves")
    window.press("enter", "esc").plays("cribbage", seed="transcript", options={"hands": 1})
    asked = 0
    while "Game over" not in window.press("1").caption:
        asked += footer(window).startswith((" 1 play", " G go"))
        window.press(*"2" * window.caption.startswith("Discard"))
    assert asked == 0


def test_playing_again_shows_the_running_score(window):
    window.plays("cribbage").press("x", "y", "a")
    assert "Running score, after 1 game: you 0, tyro 1." in window.messages
    assert "Running score, after 2 games: you 0, tyro 2." in window.press("x", "y").messages
