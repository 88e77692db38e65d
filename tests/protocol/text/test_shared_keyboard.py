"""Several people who share a connection, and must not see each other's cards."""

import re

import pytest

from tests.text_users import as_tyro, play_out

TALL_TERMINAL = 60


def in_sight(person):
    return "\n".join(person.seen.split("\r\n")[-TALL_TERMINAL:])


def cards_in(text):
    return set(re.findall(r"\b[2-9TJQKA][CDHS]\b", text))


def secrets(club, table, seat):
    """The cards that only this seat knows of."""
    game = club.running_game(table).game
    return cards_in(repr(game.view(seat))) - cards_in(repr(game.view(None)))


def test_each_is_asked_by_name_and_sees_a_hand_on_pressing_enter(club):
    pair = club.person("name Ann", "hearts me:Bob")
    assert pair.prompt == "Ann: Press Enter for your hand> "
    assert "Ann's hand" in pair.type("")
    assert pair.prompt == "Ann: Pass three cards to Bob> "
    pair.move()
    assert pair.prompt == "Bob: Press Enter for your hand> "
    assert "Bob's hand" in pair.type("look")
    assert pair.prompt == "Bob: Pass three cards to tyro1> "


@pytest.mark.parametrize("game", ["hearts me me me", "cribbage me"])
@pytest.mark.parametrize("peek", ["", "hint"])
def test_no_hidden_card_is_in_sight_when_the_keyboard_changes_hands(club, game, peek):

    people = club.person(f"{game} hands=1 seed=a")
    people.seen = re.sub(".* cuts .*", "", people.seen)  # A card that was cut may then be dealt.
    while people.turn:
        for seat in range(len(people.players)):
            assert not secrets(club, people.table, seat) & cards_in(in_sight(people))
        people.pipe(peek)
        assert peek or secrets(club, people.table, people.turn.seat) <= cards_in(in_sight(people))
        people.pipe(as_tyro(people.turn))
    assert "\nGame over" in in_sight(people)


def test_a_hand_is_put_out_of_sight_when_its_clock_runs_out(club):
    pair = club.person("name Ann", "cribbage me:Bob clock=30", "")
    club.wait(31)
    assert "Ann runs out of time." in in_sight(pair)
    assert "'s hand" not in in_sight(pair)


def test_talk_leaves_a_hand_in_sight(club):
    assert "Ann's hand" in in_sight(club.person("name Ann", "cribbage me", "", "say hm"))


@pytest.mark.parametrize("game", ["hearts", "cribbage"])
def test_coming_back_to_the_table_shows_no_hand(club, game):
    pair = club.person(f"{game} me seed=a", "auto", "auto", "", "leave")
    shown = cards_in(pair.type(f"join {pair.table}"))
    assert not shown & (secrets(club, pair.table, 0) | secrets(club, pair.table, 1))
    assert pair.prompt.endswith(": Press Enter for your hand> ")


def test_looking_while_a_friend_is_to_move_shows_no_hand(club):
    pair = club.person("host hearts me tyro")
    club.person("name Cy", f"join {pair.table}")
    play_out(pair)
    assert (cards_in(pair.type("look")), pair.prompt) == (set(), "Waiting for Cy> ")


def test_moves_are_taken_without_a_look_and_then_nothing_scrolls(club):
    pair = club.person("cribbage me hands=1")
    play_out(pair)
    assert "\nGame over" in pair.seen
    assert "\r\n" * 4 not in pair.seen


def test_a_game_with_nothing_to_hide_asks_at_once(club):
    assert club.person("name S", "gambler me:Bob").prompt.startswith("S: Spin (s)")


def test_they_must_say_who_resigns(club):
    pair = club.person("cribbage me")
    assert "resign Player 1 or resign Player 2" in pair.type("resign")
    assert "Game over: Player 1 wins." in pair.type("resign player 2")
