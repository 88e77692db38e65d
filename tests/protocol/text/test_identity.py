"""Names, passwords, codes, and coming back."""

import pytest


def test_a_guest_is_shown_one_code_on_first_sitting_down_and_at_save_and_quit(club):
    ann = club.person()
    shown = [ann.type(line) for line in ("hearts", "pairs", "name Ann", "save", "quit")]
    assert [f"resume {ann.code}" in text for text in shown] == [True, False, False, True, True]


def test_a_returning_player_goes_to_their_game_with_their_settings(club):
    ann = club.person("set suits symbols", "hearts seed=a", "auto")
    ann.hang_up()
    back = club.person(paced=True)
    assert "♦" in back.type(f"RESUME {ann.code.upper().replace('-', ' ')}")
    assert back.prompt == ann.prompt


def test_a_returning_player_with_several_games_picks_from_a_list(club):
    ann = club.person("login Ann open sesame", "hearts", "cribbage", "host gambler")
    tables = [push["table"] for push in ann.guest.got("seated")]
    ann.hang_up()
    back = club.person()
    menu = back.type("login ann open sesame")
    assert [menu.count(f"join {table}") for table in tables] == [1, 1, 1]
    assert "Discard two" in back.type(f"join {tables[1]}")


def test_again_finds_the_last_table_of_an_earlier_visit(club):
    ann = club.person("cribbage target=61", "resign")
    ann.hang_up()
    back = club.person()
    assert "are over: history" in back.type(f"resume {ann.code}")
    assert ann.table in back.type("history")
    assert ann.table in back.type("tables finished")
    assert "Options: target=61" in back.type("again")


def test_setting_a_password_in_the_middle_of_a_game_keeps_the_game(club):
    ann = club.person("hearts")
    prompt = ann.prompt
    assert ann.type("login Ann secret") == f"\nYou are logged in as Ann.\n{prompt}"
    assert "You receive" in ann.move()


def test_logging_in_as_somebody_else_leaves_the_guests_game_behind(club):
    club.person("login Ann secret").hang_up()
    guest = club.person("hearts")
    assert guest.table not in guest.type("login Ann secret")
    assert guest.prompt == "parlour> "


def test_logging_in_as_the_opponent_takes_only_the_opponents_seat(club):
    ann = club.person("login Ann secret", "host cribbage")
    bob = club.person("name Bob", f"join {ann.table}")
    assert ": you and Bob." in bob.type("login Ann secret")
    assert ann.seen.endswith("logged in somewhere else, so this connection ends.\r\n")


def test_name_suggests_a_password(club):
    assert "login Zoë PASSWORD" in club.person().type("name Zoë")


def test_a_taken_name_suggests_login_and_resume(club):
    club.person("name Ann")
    text = club.person().type("name ann")
    assert "login ann PASSWORD" in text
    assert "resume" in text


def test_a_wrong_code_leaves_the_game_on_the_screen(club):
    ann = club.person("hearts")
    assert "That code is not known here" in ann.type("resume abc")
    assert "You receive" in ann.move()


@pytest.mark.parametrize(
    "line",
    [
        "login Ann hunter2!",
        "login Bob hunter2!",
        "login hunter2!",
        "login hunter2! Ann",
        "login tyro hunter2!",
        f"login Bob {'hunter2!' * 200}",
        "name Ann hunter2!",
        "logn Ann hunter2!",
        "resume hunter2!",
        "hunter2!",
    ],
)
def test_a_password_is_never_repeated(club, line):
    club.person("login Ann another")
    assert "hunter" not in club.person(line, "hearts", line, "save").seen
