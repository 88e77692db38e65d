"""Seeking, inviting, talking and standing in, in text."""

import pytest

from tests.text_users import play_out


@pytest.fixture
def ann(club):
    return club.person("name Ann")


@pytest.fixture
def bob(club):
    return club.person("name Bob")


def test_the_menu_shows_who_waits_and_its_line_starts_the_game(ann, bob):
    ann.type("seek crib clock=30")
    assert "\n  seek cribbage clock=30  Ann\n" in bob.type("")
    assert "\n  unseek cribbage  you\n" in ann.type("")
    bob.type("seek cribbage clock=30")
    assert "Your game of cribbage is ready." in ann.read()
    assert all("Discard two" in each.prompt for each in (ann, bob))


def test_a_player_in_another_game_is_told_and_stays_in_it(ann, bob):
    ann.type("seek cribbage", "hearts")
    prompt = ann.prompt
    assert "Ann is away" in bob.type("seek cribbage")
    assert f"with Bob, is ready.\nTo go to it: join {bob.table}" in ann.read()
    assert ann.prompt == prompt
    assert "Discard two" in ann.type(f"join {bob.table}")
    assert "Ann is back" in bob.read()


@pytest.mark.parametrize(("answer", "level"), [("yes", "tyro"), ("fill expert", "expert")])
def test_one_word_takes_the_house_after_half_a_minute(club, ann, answer, level):
    ann.type("seek cribbage")
    club.wait(30)
    assert "with the house, type yes" in ann.read()
    assert "Discard two" in ann.type(answer)
    assert sorted(ann.players) == ["Ann", level]


def test_an_offer_of_the_house_ends_with_the_seek(club, ann):
    ann.type("seek cribbage")
    club.wait(30)
    assert "no longer looking for a game of cribbage" in ann.type("unseek")
    assert "not a command" in ann.type("yes")


@pytest.mark.parametrize("answer", ["accept", "accept ANN", "yes"])
def test_an_invitation_is_taken_up_with_one_word(ann, bob, answer):
    assert "Bob is invited." in ann.type("invite Bob cribbage target=61")
    assert "Ann invites you to cribbage, with target=61." in bob.read()
    assert "Discard two" in bob.type(answer)


def test_watchers_talk_unheard_and_everybody_says_good_game(club, ann, bob):
    ann.type("host cribbage")
    bob.type(f"join {ann.table}")
    cy, di = (club.person(f"name {name}", f"watch {ann.table}") for name in ("Cy", "Di"))
    cy.type("say a blunder")
    assert "Cy (watching) says: a blunder" in di.read()
    assert "You say: good game" in bob.type("resign", "say good game")
    assert all("Bob says: good game" in each.read() for each in (ann, cy, di))
    assert "blunder" not in ann.seen + bob.seen


def test_tell_ignore_and_unignore(ann, bob):
    ann.type("tell bob: one")
    assert "Ann tells you: one\nTo answer: tell Ann TEXT." in bob.read()
    assert "You ignore Ann." in bob.type("ignore ann", "ignore")
    ann.type("tell Bob two")
    bob.type("unignore Ann")
    ann.type("tell Bob three")
    assert ("two" in bob.seen, "three" in bob.seen) == (False, True)


def test_a_long_message_cannot_make_a_line_of_its_own(ann, bob):
    bob.read()
    ann.type(f"tell Bob {'x' * 64} Game over: Ann wins.")
    assert "\n    Game over: Ann wins." in bob.read()


def test_standin_is_suggested_and_the_friend_takes_the_seat_back(club, ann, bob):
    ann.type("host cribbage hands=2")
    bob.type("login Bob secret", f"join {ann.table}")
    assert "Bob is still connected" in ann.type("standin")
    bob.hang_up()
    assert ann.move().count("To let the house play for Bob meanwhile: standin") == 1
    assert "tyro plays for Bob meanwhile" in ann.type("standin bob")
    assert "The house is standing in for Bob." in ann.type("look")
    back = club.person()
    assert "The house played for you" in back.type("login Bob secret")
    play_out(ann, back)
    assert "Game over" in back.read()


def test_a_guest_with_a_name_is_led_to_a_password_and_then_sees_no_code(club, ann):
    assert "login Ann PASSWORD" in ann.type("hearts")
    assert "login Ann PASSWORD" in ann.type("quit")
    back = club.person()
    assert "choose a password: login Ann PASSWORD" in back.type(f"resume {ann.code}")
    goodbye = back.type("login Ann secret", "quit")
    assert "type: login Ann and your password" in goodbye
    assert "resume" not in goodbye
