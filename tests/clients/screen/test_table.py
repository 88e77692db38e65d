"""What a table shows and says."""

import re

import pytest

from parlour_protocol.cards import PACK
from parlour_protocol.replies import ActionValue
from parlour_protocol.requests import Advise

PASS = [*" l l ", "enter"]


def play_a_deal(window):
    window.press(*PASS)
    while not re.search("is scored|Game over", window.caption):
        window.press("enter")
    return window


def score_card(window):
    rows = re.findall(r"│ (\S+) +(-?\d+) +(-?\d+) +(-?\d+) +(-?\d+) +│", window.text)
    return {label: [*map(int, points)] for label, *points in rows}


def test_after_a_resume_the_score_card_still_adds_up(window):
    first = score_card(play_a_deal(window.plays("hearts", seed="1")))
    second = score_card(play_a_deal(window.press("z")))
    assert (list(second), second["1"]) == (["1", "2", "Total"], first["1"])
    third = score_card(play_a_deal(window.press("esc", "enter")))
    assert (list(third), third["1-2"]) == (["1-2", "3", "Total"], second["Total"])


def test_a_fixed_game_says_so_and_shows_no_statistics(window):
    window.plays("chessguess", seed="1")
    assert "is fixed" in window.messages
    assert window.press("x", "y").messages.endswith("You resign.")


@pytest.mark.parametrize(
    ("game", "setup", "keys", "news"),
    [
        (
            "pairs",
            {"decks": [["KS", "KH", *PACK[:12], "KD", "AH", "2H"]]},
            "ab",
            "No pair touches: 2",
        ),
        ("pairs", {"decks": [sorted(PACK)]}, "abxy", "You take 2♣ and 2♦. You resign. 2 cards"),
        (
            "cribbage",
            {"decks": [[*PACK[:12], "JH"]], "scores": [119, 0]},
            "12",
            "You peg 2 for his heels. tyro is skunked: that counts as two games.",
        ),
    ],
)
def test_the_last_messages_tell_how_a_game_ended(window, game, setup, keys, news):
    window.plays(game, setup=setup).press(*keys)
    assert news in window.messages


def test_a_hint_and_a_refusal_write_cards_as_they_are_drawn(window, parlour):
    window.plays("pairs", setup={"decks": [["TS", "TH", "9D"]]}, seed="1")
    assert window.press("a", "c").caption == "A (10♠) and C (9♦) are not the same rank."
    expert = parlour.house["expert"]
    window.press("tab")
    expert.request(Advise(expert.messages[-1].ticket, "pair A B", "TS goes with TH."))
    assert window.settle().caption == "Hint: pair A B. 10♠ goes with 10♥. Tab again plays it."
    window.press("tab").sees(" 2 taken")


def test_shift_tab_ranks_the_moves_and_explains_or_plays_any(window, parlour):
    window.plays("pairs", setup={"decks": [["TS", "TH", "9D", "9C"]]}, seed="1")
    expert, values = parlour.house["expert"], [("pair A B", 40), ("pair C D", 28)]

    def advise(why):
        ranked = [ActionValue(*each) for each in values]
        expert.request(Advise(expert.messages[-1].ticket, "pair A B", why, "% chance", ranked))
        return window.settle()

    window.press("shift tab")
    advise("So.").sees(r"pair A B +0.0% +the best(?s:.*)pair C D +12.0%")
    window.press("down", "enter")
    advise("TS is better.").sees("pair C D costs 12.0% chance, against pair A B. 10♠ is better.")
    window.press("tab").sees(" 2 taken")


def test_a_long_question_keeps_its_clock_in_sight(window):
    seats = [{"player": "me", "label": name * 20} for name in "AB"]
    window.plays("gambler", *seats, clock=30).sees(r"A{20}: Press a key(?s:.*)\[30\s+s\]")


def test_a_seat_that_its_clock_resigned_in_an_outage_is_watched(window, parlour):
    friend = parlour.connect()
    window.plays("gambler", "me", "open", "tyro", clock=10, seed="1")
    friend.ok("join", table=window.table)
    window.settle().disconnect()
    while not friend.got("resigned"):
        parlour.play_out(friend)
        parlour.wait(10)
    assert window.connect().caption == "You are watching."


def test_talk_stays_text_and_is_not_taken_for_cards(open_window):
    host, guest = open_window(), open_window()
    host.plays("cribbage", "me", "open")
    guest.press("t", "enter")
    host.settle()
    guest.press("t", *"Boo\N{RIGHT-TO-LEFT OVERRIDE} AS TS", "enter")
    assert host.settle().messages.endswith("says: Boo AS TS")


def test_people_at_one_keyboard_take_turns_unseen_and_the_two_of_clubs_leads_itself(window):
    seats = [{"player": "me", "label": name} for name in ("Ann", "Bob", "Cy", "Di")]
    window.plays("hearts", *seats, setup={"decks": [PACK]})
    for name in "Ann", "Bob", "Cy", "Di":
        window.sees(f"{name}: take the keyboard")
        assert not re.search(r"\w[♣♦♥♠]", window.text)
        window.press("z", *["left", " "] * 3, "enter")
    window.sees("Bob: take the keyboard")
    window.press("z").sees("Received from Ann")
    window.press("z").sees("Bob leads 2♣")


def test_neither_a_clock_nor_an_outage_turns_a_hand_face_up(window):
    window.plays("cribbage", "me", "me", clock=30, setup={"decks": [PACK]}).wait(20)
    assert not re.search(r"│\w+♣", window.sees("take the keyboard").string)
    window.disconnect()
    assert not re.search(r"│\w+♣", window.text)
    window.connect().press("z").sees("│2♣")


def test_the_clock_runs_down_and_open_seats_are_given_to_the_house(window):
    window.plays("hearts", "me", "open", "open", "open", clock=30).sees("Waiting for players")
    assert window.press("f").caption == "Pass three cards to tyro1.  [30 s]"
    assert window.wait(10).caption.endswith("[20 s]")


def test_a_seat_can_be_given_up_before_the_start(window):
    window.plays("cribbage", "me", "open").press("x")
    assert window.client.notice is None
    assert "Resume" not in window.sees("Quit").string


def test_a_private_table_is_watched_by_its_code(window, parlour):
    other = parlour.connect()
    table = other.create("hearts", *["me"] * 4, private=True)
    window.press("t", "c", *table.upper(), "enter").sees("(?s)pass left.*You are watching")
    other.move()
    window.settle().sees("▒")
    for _ in range(4):
        other.move()
    assert "▒" not in window.settle().sees("│2♣").string, "the passed cards have left the table"


def test_enter_goes_back_to_the_game_that_was_left_and_the_lobby_counts_the_rest(window):
    window.press("3", "esc", "3", "esc", "3", "esc", "end", "5", "esc").sees("resume 1 more")
    window.press("enter").sees("Chess guess, table")
