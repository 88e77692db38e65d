"""`tell`, `ignore` and `invitation`, and who hears what."""

import pytest

from tests.lobbies import Parlour


@pytest.fixture
def people(parlour):
    return [parlour.connect(name=name) for name in ("ann", "bob", "cy", "di")]


@pytest.fixture
def table(people):
    """Ann and Bob play, and Cy and Di watch."""
    ann, bob, *watchers = people
    table = ann.create("cribbage", "me", "open")
    bob.ok("join", table=table)
    for watcher in watchers:
        watcher.ok("watch", table=table)
    return table


def heard(people):
    return [[push["text"] for push in each.got("told") + each.got("say")] for each in people]


def test_tell_reaches_one_player_as_harmless_text(people):
    people[0].ok("tell", player="BOB", text="\x1b[2Jhello\r\nthere")
    assert people[1].got("told") == [{"type": "told", "player": "ann", "text": "hello  there"}]
    assert heard(people) == [[], ["hello  there"], [], []]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "bad_request"),
        ({"player": "bob", "table": "k3f9"}, "bad_request"),
        ({"player": "bob", "text": "x" * 401}, "bad_request"),
        ({"player": "bob", "text": "\x07"}, "bad_request"),
        ({"player": "nobody"}, "unknown_player"),
        ({"player": "di"}, "unknown_player"),
        ({"player": "tyro"}, "not_allowed"),
        ({"player": "ann"}, "not_allowed"),
    ],
)
def test_a_tell_that_cannot_arrive_is_refused(people, fields, code):
    people[3].hang_up()
    assert people[0].refused("tell", **{"text": "hello"} | fields) == code


def test_the_seats_do_not_hear_the_watchers_until_the_result(parlour, people, table):
    ann, bob, cy, _ = people
    cy.ok("tell", table=table, text="Blunder")
    ann.ok("tell", table=table, text="Hm")
    assert heard(people) == [[], ["Hm"], ["Hm"], ["Blunder", "Hm"]]
    assert people[3].got("told")[0]["watchers"] is True
    stranger = parlour.connect()
    assert stranger.refused("tell", table=table, text="Psst") == "not_seated"
    bob.ok("resign", table=table)
    bob.ok("tell", table=table, text="gg")
    cy.ok("tell", table=table, text="Nice")
    assert [each[-2:] for each in heard(people)] == [
        ["gg", "Nice"], ["Hm", "Nice"], ["Hm", "gg"], ["gg", "Nice"]
    ]  # fmt: skip
    assert stranger.refused("tell", table=table, text="Psst") == "not_seated"


def test_a_player_who_watches_their_own_table_does_not_hear_the_watchers(people, table):
    people[0].ok("watch", table=table)
    people[2].ok("tell", table=table, text="Blunder")
    assert heard(people) == [[], [], [], ["Blunder"]]


def test_ignore_stops_talk_invitations_and_rematches(people, table):
    ann, bob, cy, _ = people
    assert bob.ok("ignore", player="Ann")["ignored"] == ["ann"]
    ann.ok("say", table=table, text="one")
    ann.ok("tell", table=table, text="two")
    ann.ok("tell", player="bob", text="three")
    ann.ok("invitation", table=ann.create("cribbage", "me", "open"), player="bob")
    ann.ok("resign", table=table)
    ann.ok("again", table=table)
    assert heard([bob, cy]) == [[], ["two", "one"]]
    assert bob.got("invited") + bob.got("rematch") == []


def test_ignore_outlasts_a_restart_and_a_new_name_until_it_is_undone(parlour, people):
    tokens = [each.ok("login")["token"] for each in people[:2]]
    people[1].ok("ignore", player="ann")
    parlour.restart()
    ann, bob = (parlour.connect(token=token) for token in tokens)
    ann.ok("login", name="eve")
    ann.ok("tell", player="bob", text="unheard")
    assert bob.ok("ignore")["ignored"] == ["eve"]
    assert bob.ok("ignore", player="eve", undo=True)["ignored"] == []
    ann.ok("tell", player="bob", text="heard")
    assert heard([bob]) == [["heard"]]


def test_an_invitation_gives_the_terms_and_comes_only_from_the_table(people):
    ann, bob, cy, _ = people
    table = ann.create("cribbage", "me", "open", private=True, clock=20, options={"target": 61})
    assert cy.refused("invitation", table=table, player="bob") == "not_seated"
    ann.ok("invitation", table=table, player="bob")
    [push] = bob.got("invited")
    assert (push["player"], push["clock"], push["options"]["target"]) == ("ann", 20, 61)
    bob.ok("join", table=push["table"])
    assert ann.refused("invitation", table=table, player="cy") == "table_full"


def test_talk_and_ignoring_have_limits(tmp_path):
    parlour = Parlour(
        tmp_path, says_per_ten_seconds=2, tells_per_address_per_minute=3, ignored_players=1
    )
    ann, bob, _ = (parlour.connect("192.0.2.1", name=name) for name in ("ann", "bob", "cy"))
    codes = [each.refused("tell", player="cy", text="hi") for each in (ann, ann, ann, bob, bob)]
    assert codes == [None, None, "limit", None, "limit"]
    assert [ann.refused("ignore", player=name) for name in ("bob", "cy")] == [None, "limit"]
    assert ann.ok("ignore")["ignored"] == ["bob"]
    assert "limit" in [ann.refused("ignore") for _ in range(50)]
