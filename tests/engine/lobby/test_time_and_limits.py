import shutil

import pytest

from tests.lobbies import Parlour
from tests.stores import sqlite_only

DAY = 86_400


def test_a_clock_that_runs_out_plays_the_first_legal_action(parlour):
    ann = parlour.connect()
    table = ann.create("hearts", clock=2.5)
    assert (ann.prompts[0].time, parlour.house["tyro"].prompts[0].time) == (2.5, None)
    parlour.wait(2.4)
    assert not ann.got("timeout")
    parlour.wait(0.2)
    assert [event["seat"] for event in ann.got("timeout")] == [0]
    assert ann.ok("view", table=table)["view"]["passed"] == ann.prompts[0].legal[0].split()[1:]
    assert ann.move().code == "stale_turn"


def test_the_third_timeout_in_a_row_resigns_and_a_move_starts_the_count_again(parlour):
    ann = parlour.connect()
    ann.create("chessguess", clock=1)
    for step in ["wait", "wait", "move", "wait", "wait"]:
        del ann.prompts[:-1]
        ann.move() if step == "move" else parlour.wait(1)
    assert not ann.got("resigned")
    parlour.wait(1)
    assert (ann.pushes[-1]["reason"], ann.pushes[-1]["winners"]) == ("resigned", [])


def test_a_clock_runs_on_while_the_player_is_away_and_afresh_after_a_restart(parlour):
    ann = parlour.connect(name="ann", password="x")
    table = ann.create("cribbage", "me", "me", clock=10)
    ann.hang_up()
    parlour.wait(4)
    assert parlour.connect(name="ann", password="x").prompts[0].time == 6
    parlour.restart()
    parlour.wait(9)
    assert parlour.lobby.tables.live[table].running_game.timeouts == [0, 0]
    parlour.wait(1)
    assert parlour.lobby.tables.live[table].running_game.timeouts == [1, 1]


def test_a_table_sleeps_once_the_house_has_moved_and_wakes_for_its_player(parlour):
    ann = parlour.connect(name="ann", password="x")
    table = ann.create("hearts", options={"hands": 1})
    ann.hang_up()
    assert table in parlour.lobby.tables.live
    parlour.play_out()
    assert not parlour.lobby.tables.live
    ann = parlour.connect(name="ann", password="x")
    parlour.play_out(ann)
    assert ann.pushes[-1]["reason"] == "finished"
    assert not parlour.lobby.tables.live


def test_a_game_of_the_house_alone_goes_on_after_a_restart(parlour):
    table = parlour.connect().create("cribbage", "tyro", "beginner")
    parlour.restart()
    parlour.open_house()
    parlour.play_out()
    assert parlour.connect().ok("record", table=table)["record"]["result"]["reason"] == "finished"


def test_a_table_that_waits_an_hour_is_abandoned(parlour):
    ann = parlour.connect()
    table = ann.create("hearts", "me", "open", "open", "open")
    parlour.wait(3500)
    ann.ok("invite", table=table, player="tyro")
    assert not ann.got("result")
    parlour.wait(200)
    assert (ann.pushes[-1]["reason"], ann.pushes[-1]["winners"]) == ("abandoned", [])
    assert ann.ok("stats")["stats"]["hearts"]["played"] == 0
    assert not parlour.lobby.tables.live


def test_thirty_days_without_a_move_abandon_a_game_unless_it_has_one_person(parlour):
    ann, bob = parlour.connect(), parlour.connect()
    ann.create("cribbage")
    shared = ann.create("cribbage", "me", "open")
    bob.ok("join", table=shared)
    parlour.wait(29 * DAY)
    bob.move()
    parlour.wait(61)
    parlour.wait(29 * DAY)
    assert not ann.got("result")
    parlour.wait(2 * DAY)
    assert [(end["table"], end["reason"]) for end in ann.got("result")] == [(shared, "abandoned")]


def test_a_player_has_only_so_many_unfinished_tables(tmp_path):
    parlour = Parlour(tmp_path, tables_per_player=2)
    ann, bob = parlour.connect(name="ann"), parlour.connect()
    own, other = ann.create("cribbage", "me", "me"), bob.create("cribbage", "me", "open")
    ann.ok("offer", games=["cribbage"])
    bob.create("cribbage", "me", "ann")
    ann.create("cribbage", "open", "open")
    assert ann.refused("create", game="chessguess") == ann.refused("join", table=other) == "limit"
    ann.ok("resign", table=own, seat=0)
    ann.ok("join", table=other)


def test_a_connection_watches_only_so_many_tables(tmp_path):
    parlour = Parlour(tmp_path, watched_tables=1)
    ann, bob = parlour.connect(), parlour.connect()
    first, second = ann.create("chessguess"), ann.create("chessguess")
    assert [bob.refused("watch", table=id) for id in (first, first, second)] == [
        None,
        None,
        "limit",
    ]
    bob.ok("leave", table=first)
    bob.ok("watch", table=second)


@pytest.mark.parametrize(("address", "code"), [("192.0.2.1", "limit"), (None, None)])
def test_new_players_and_tables_are_limited_by_address_but_not_on_loopback(tmp_path, address, code):
    parlour = Parlour(tmp_path, creations_per_address_per_minute=3)
    first = parlour.connect(address)
    first.create("chessguess")
    first.create("chessguess")
    assert first.refused("create", game="chessguess") == code
    assert parlour.connect(address).refused("login") == code
    parlour.connect("192.0.2.2").ok("login")
    parlour.wait(60)
    first.create("chessguess")


def test_talk_is_limited_in_length_and_rate(parlour):
    ann = parlour.connect()
    table = ann.create("hearts")
    assert ann.refused("say", table=table, text="x" * 401) == "bad_request"
    assert [ann.refused("say", table=table, text="x" * 400) for _ in range(11)][9:] == [
        None,
        "limit",
    ]
    parlour.wait(10)
    ann.ok("say", table=table, text="x")


def test_only_so_many_hints_can_be_awaited(parlour):
    ann = parlour.connect()
    table = ann.create("hearts")
    replies = [ann.ask("hint", table=table, turn=1) for _ in range(101)]
    assert (replies[99], replies[100]["code"]) == (None, "limit")


@sqlite_only
def test_while_the_disk_is_low_changes_are_refused_and_no_clock_runs_out(parlour, monkeypatch):
    ann = parlour.connect()
    table, token = ann.create("hearts", clock=1), ann.ok("login")["token"]
    with monkeypatch.context() as patch:
        low = shutil.disk_usage(parlour.folder)._replace(free=1000)
        patch.setattr(shutil, "disk_usage", lambda _: low)
        ann = parlour.connect(token=token)
        assert ann.move().code == ann.refused("resign", table=table) == "unavailable"
        assert ann.refused("create", game="hearts") == ann.refused("login") == "unavailable"
        parlour.wait(5)
        assert ann.ok("view", table=table)["waiting"] == [0, 1, 2, 3]
    ann.ok("resign", table=table)
