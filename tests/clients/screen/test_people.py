"""Seeking, inviting, talking and standing in, on the full screen."""

import re

import pytest


@pytest.fixture
def bob(parlour):
    return parlour.connect(name="Bob")


def test_the_first_page_shows_who_waits_and_enter_joins_them(window, bob):
    bob.ok("seek", game="cribbage", clock=30)
    window.wait(2).press("end").sees("Waiting +Cribbage, clock=30: Bob")
    assert window.press("enter").caption.startswith("Discard two")
    assert window.messages.count("Cribbage at table") == 1


def test_those_who_wait_are_in_sight_on_a_small_screen_with_saved_games(window, bob):
    bob.ok("seek", game="cribbage")
    window.press("3", "esc", "3", "esc").wait(2).sees("(?s)Resume.*Waiting +Cribbage: Bob")


def test_a_seek_outlasts_a_reconnection_and_leads_to_the_house(window):
    window.press("p", "f", "esc").disconnect()
    window.connect().wait(30).sees("Play now +Cribbage")
    assert window.press("y").caption.startswith("Discard two")


def test_a_player_in_another_game_stays_in_it(window, bob):
    window.press("p", "f", "esc", "1")
    bob.ok("seek", game="cribbage")
    window.settle().sees("Hearts, table")
    assert bob.got("away")
    assert "with Bob, is ready" in window.press("right").messages
    window.press("esc").sees("Resume +Cribbage")


def test_invitations_and_messages_go_both_ways_until_ignored(window, bob):
    name = window.client.name
    bob.ok("invitation", table=bob.create("cribbage", "me", "open"), player=name)
    window.settle().sees("Accept +Bob invites you to cribbage")
    assert window.press("a").caption.startswith("Discard two")
    window.press("esc", "p", "end", "enter", "t", *"Hi", "enter", "x")
    assert bob.got("told")[0]["text"] == "Hi"
    bob.ok("tell", player=name, text="unheard")
    window.press("x")
    bob.ok("tell", player=name, text="heard")
    window.settle().press("esc", "m").sees(r"Bob tells you: heard.*\n.*You tell Bob: Hi")
    window.press("esc", "end", "enter", "i").sees(r"\(open\)")
    assert bob.got("invited")[0]["player"] == name


def test_the_house_stands_in_and_there_is_talk_after_the_result(parlour, window, bob):
    token = bob.ok("login")["token"]
    window.plays("cribbage", "me", "open", seed="gone")
    bob.ok("join", table=window.table)
    bob.hang_up()
    assert "G lets the house play for Bob" in window.settle().press("1", "2").caption
    assert "tyro plays for Bob" in window.press("g", "y").messages
    bob = parlour.connect(token=token)
    bob.ok("resign", table=window.table)
    bob.ok("tell", table=window.table, text="gg")
    window.settle().press("t", *"thanks", "enter")
    assert re.search("Bob says: gg .*You say: thanks", window.messages)
    assert bob.got("told")[0]["text"] == "thanks"


def test_a_guest_who_takes_a_name_is_led_to_a_password(parlour, window):
    assert "press P" in window.press("o", "enter", *"Ann", "enter").caption
    window.press("p", "enter", *"secret", "enter")
    assert parlour.connect().ok("login", name="Ann", password="secret")["has_password"]
