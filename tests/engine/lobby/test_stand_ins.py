"""`standin`: the house plays for somebody who has gone."""

import shutil

import pytest

from parlour.replay.transcript import Transcript
from parlour_engine.record_verification import verify
from parlour_protocol.records import Record
from parlour_protocol.validation import structure
from tests.games import REGISTRY
from tests.stores import sqlite_only


class Friends:
    """Ann and Bob, at a short game of cribbage."""

    def __init__(self, parlour, **terms):
        self.parlour = parlour
        self.ann, self.bob = self.connect("ann"), self.connect("bob")
        self.table = self.ann.create("cribbage", "me", "open", **{"options": {"hands": 1}} | terms)
        self.bob.ok("join", table=self.table)

    def connect(self, name):
        return self.parlour.connect(name=name, password="x")

    def stand_in(self):
        self.bob.hang_up()
        self.ann.ok("standin", table=self.table)
        return self

    @property
    def record(self):
        return structure(self.ann.ok("record", table=self.table)["record"], Record)


def test_the_house_plays_until_the_player_is_back_and_the_record_says_so(parlour):
    friends = Friends(parlour).stand_in()
    ann, tyro = friends.ann, parlour.house["tyro"]
    assert [(push["seat"], push["player"]) for push in ann.got("standin")] == [(1, "tyro")]
    ann.move()
    tyro.move()
    bob = friends.connect("bob")
    assert bob.got("seated")[0]["players"] == ["ann", "bob"]
    assert ann.got("back")
    assert tyro.refused("act", table=friends.table, turn=0, action="go") == "not_seated"
    tyro.prompts.clear()
    heard = len(tyro.pushes)
    parlour.play_out(ann, bob)
    assert tyro.pushes[heard:] == []
    record = verify(friends.record, REGISTRY)
    assert record.players == ("ann", "bob")
    assert [index for index in range(len(record.log)) if record.stand_in_at(index)] == [1]
    assert sum("(played by tyro)" in line for line in Transcript(record, REGISTRY).lines()) == 1


def test_a_game_that_the_house_finishes_counts_only_for_the_player_who_stayed(parlour):
    friends = Friends(parlour).stand_in()
    parlour.play_out(friends.ann)
    assert friends.ann.got("result")[0]["players"] == ["ann", "bob"]
    stats = [friends.ann.ok("stats", name=name)["stats"] for name in ("ann", "bob", "tyro")]
    assert [each["cribbage"]["played"] for each in stats] == [1, 0, 0]
    bob = friends.connect("bob")
    assert bob.ok("tables", state="finished")["tables"][0]["table"] == friends.table
    assert bob.ok("again", table=friends.table)


def test_a_rated_game_is_unrated_from_then_on(parlour):
    friends = Friends(parlour, options={}, rated=True)
    friends.bob.hang_up()
    parlour.wait(120)
    friends.ann.ok("standin", table=friends.table)
    bob = friends.connect("bob")
    assert "rated" in friends.ann.got("seated")[0]
    assert "rated" not in bob.got("seated")[0]
    bob.ok("resign", table=friends.table)
    assert friends.ann.ok("leaderboard", game="cribbage")["players"] == []


def test_a_stand_in_survives_a_restart(parlour):
    friends = Friends(parlour).stand_in()
    parlour.restart()
    parlour.open_house()
    friends.connect("ann")
    [prompt] = parlour.house["tyro"].prompts
    assert friends.connect("bob").prompts == [prompt]


def test_nobody_can_take_or_see_a_hand_through_it(parlour):
    friends = Friends(parlour)
    ann, table = friends.ann, friends.table
    friends.bob.ok("step_away", table=table)
    for seat in (None, 0, 1, 2):
        assert ann.refused("standin", table=table, seat=seat) == "not_allowed"
    friends.bob.hang_up()
    watcher = parlour.connect()
    watcher.ok("watch", table=table)
    assert watcher.refused("standin", table=table) == "not_seated"
    ann.ok("standin", table=table)
    assert ann.refused("view", table=table, seat=1) == "not_seated"
    assert ann.refused("hint", table=table, turn=ann.prompts[0].turn) == "not_allowed"
    parlour.play_out(ann)
    assert {push["seat"] for push in ann.pushes if push.get("private") or "legal" in push} == {0}


@pytest.mark.parametrize(("seat", "house"), [(None, [1, 2]), (2, [2])])
def test_it_is_for_everybody_who_has_gone_or_for_one_of_them(parlour, seat, house):
    ann = parlour.connect()
    table = ann.create("hearts", "me", "open", "open", "open")
    others = [parlour.connect() for _ in range(3)]
    for other in others:
        other.ok("join", table=table)
    for other in others[:2]:
        other.hang_up()
    ann.ok("standin", table=table, seat=seat)
    assert ann.ok("view", table=table)["house"] == house


def test_the_clock_stops_for_the_house_and_starts_again_for_the_player(parlour):
    friends = Friends(parlour, clock=10).stand_in()
    friends.ann.move()
    parlour.wait(11)
    assert friends.ann.got("timeout") == []
    assert friends.connect("bob").prompts[0].time == 10


@sqlite_only
def test_a_player_who_returns_while_the_disk_is_low_is_told_what_to_do(parlour, monkeypatch):
    friends = Friends(parlour)
    token = friends.bob.ok("login")["token"]
    friends.stand_in()
    low = shutil.disk_usage(parlour.folder)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: low)
    assert "Log in again" in parlour.connect(token=token).got("notice")[0]["text"]
