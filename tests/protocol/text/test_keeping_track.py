"""What a player is told of the table, the others and the score, and the moves made for them."""

import re

import pytest

from tests.text_users import as_tyro, play_out


@pytest.fixture
def al(club):
    return club.person("name Al", "host cribbage clock=30 target=61")


@pytest.fixture
def bea(club, al):
    return club.person("name Bea", f"join {al.table}")


def test_the_terms_show_before_joining(club, al):
    bea = club.person()
    assert "Al, (open); target=61 clock=30" in bea.type("tables")
    assert "Options: target=61 clock=30" in bea.type(f"watch {al.table}")
    al.type("host hearts seed=mine")
    assert "(open); fixed deals" in bea.type("tables hearts")


@pytest.mark.parametrize("line", ["leave", "pairs", "host hearts"])
def test_whoever_turns_away_is_told_how_to_go_back_and_the_others_are_told_too(al, bea, line):
    table = al.table
    assert f"is kept. To go back to it: join {table}" in al.type(line)
    assert bea.read().count("Al is away.") == 1
    al.type(f"join {table}", f"join {table}")
    assert bea.read().count("Al is back.") == 1


def test_coming_and_going_cannot_flood_the_others(al, bea):
    al.type(*["leave", f"join {al.table}"] * 20)
    assert bea.seen.count("Al is") == 10


def test_the_third_timeout_loses_on_time(club):
    al = club.person("cribbage clock=5")
    for _ in range(3):
        club.wait(6)
    assert "You lose on time, after three timeouts in a row." in al.read()
    assert "You resign" not in al.seen


def test_a_game_that_ends_out_of_sight_says_who_won(al, bea):
    al.type("leave")
    bea.type("resign")
    assert "Cribbage has ended: you win!" in al.read()


@pytest.mark.parametrize(
    ("game", "picture"),
    [
        ("cribbage", r"X  guest"),
        ("hearts", "Total"),
        ("pairs", "-A-"),
        ("gambler", r"guest\S+ +\$"),
        ("chessguess", " 8 \\|"),
    ],
)
def test_a_finished_game_is_drawn_once(club, game, picture):
    table = club.person(game, "resign").table
    assert len(re.findall(picture, club.person().type(f"watch {table}"))) == 1


def test_invite_tells_a_person_how_to_join_and_seats_one_bot(club):
    al = club.person()
    assert "Type host and a game" in al.type("invite Bea")
    al.type("host hearts")
    assert f"Ask 'Bea' to connect to this server, and type: join {al.table}" in al.type(
        "invite Bea"
    )
    assert al.type("invite expert").count("sits down") == 1


def test_why_is_a_hint_and_replay_is_again(club):
    al = club.person("cribbage")
    assert "So says tyro." in al.type("why")
    assert "Cribbage at table" in al.type("resign", "replay")


@pytest.mark.parametrize(
    ("game", "score"),
    [
        ("hearts", "Total"),
        ("cribbage", "X  You"),
        ("pairs", "0 of the 52 cards"),
        ("gambler", "$"),
        ("chess", "Spent:"),
    ],
)
def test_score_shows_the_score_during_a_game_and_after_it(club, game, score):
    al = club.person(f"{game} seed=transcript")
    assert score in al.type("score")
    al.type("resign")
    assert score in al.type("score")


def test_last_shows_the_last_trick_or_what_followed_the_last_move(club):
    al = club.person("hearts seed=transcript", "qh kh as", "ac")
    assert "Last trick: tyro2 2C, tyro3 9C, you AC, tyro1 QC. You took it." in al.type("last")
    al.type("cribbage seed=transcript", "jh kd", "9s")
    assert al.type("last").startswith("\n  You play 9S: 19.\n  tyro plays JD: 29.")


def test_with_forced_on_nobody_is_asked_for_an_only_move(club):
    asked = {}
    for setting in ("on", "off"):
        al = club.person(f"set forced {setting}", "cribbage seed=transcript hands=2")
        asked[setting] = []
        while al.turn:
            asked[setting].append(al.turn.legal)
            al.type(as_tyro(al.turn))
    assert asked["on"] == [legal for legal in asked["off"] if len(legal) > 1] != asked["off"]


def test_turning_forced_on_plays_the_move_that_is_waiting(club):
    al = club.person("cribbage seed=transcript")
    while len(al.turn.legal) > 1:
        al.move()
    assert re.search("You (play|say go)", al.type("set forced on"))


def test_again_keeps_a_running_score_across_a_restart(club, al, bea):
    assert "Running score" not in al.type("resign")
    al.type("again")
    bea.type("again")
    assert "Running score, after 1 game: you 0, Bea 1." in al.type("score")
    assert "Running score, after 2 games: Al 0, you 2." in al.type("resign") + bea.read()
    code = al.code
    club.people.clear()
    club.restart()
    club.open_house()
    al = club.person(f"resume {code}", "again")
    bea = club.person(f"resume {bea.code}", "again")
    assert "Running score, after 3 games: Al 1, you 2." in bea.type("resign")


def test_a_newcomer_at_a_rematch_starts_the_score_afresh(club, al, bea):
    al.type("resign", "again")
    cy = club.person("name Cy", f"join {al.table}")
    assert "Running score" not in cy.type("score", "resign")
    cy.type("again")
    al.type("again")
    assert "after 2 games: you 2, Cy 0." in cy.type("resign") + al.read()


def test_a_skunk_counts_twice_in_the_running_score(club):
    al = club.person("cribbage target=31 skunk_line=30")
    play_out(al)
    assert "skunked" in al.seen
    assert re.search("you (2, tyro 0|0, tyro 2)", al.type("again", "score"))


def test_a_solitaire_has_a_running_score_too(club):
    assert (
        "Running score: 0 won, out of 2 games."
        in club.person(*["pairs", "resign", "again", "resign"]).seen
    )


def test_a_stand_ins_play_counts_for_nobody(club):
    al = club.person("name Al", "host hearts hands=2 tyro tyro")
    bea = club.person("name Bea", f"join {al.table}")
    while al.turn is None or al.turn.view.deal == 1:
        (al if al.turn else bea).move()
    own_points = al.turn.view.scores[0]
    al.type("resign")
    play_out(bea)
    stats = al.guest.ok("stats")["stats"]["hearts"]
    assert (stats["played"], stats["won"], stats["deals"], stats["best"]) == (1, 0, 1, None)
    assert stats["mean_points"] == own_points
    assert bea.guest.ok("stats")["stats"]["hearts"]["deals"] == 2
