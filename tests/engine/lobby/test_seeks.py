"""`seek`: who is paired with whom, and when."""

from types import SimpleNamespace

import pytest


def seeker(parlour, name, game="cribbage", password=None, **terms):
    guest = parlour.connect(name=name, password=password)
    guest.ok("seek", game=game, **terms)
    return guest


def company(guest):
    return [sorted(push["players"]) for push in guest.got("seated")]


def waiting(guest):
    return [(seek["player"], seek["game"]) for seek in guest.ok("seeks")["seeks"]]


@pytest.mark.parametrize(("game", "seats"), [("cribbage", 2), ("gambler", 2), ("hearts", 4)])
def test_a_game_begins_when_enough_seek_it(parlour, game, seats):
    names = list("abcd"[:seats])
    guests = [seeker(parlour, name, game) for name in names]
    assert [company(guest) for guest in guests] == [[names]] * seats
    assert all(guest.got("seated")[0]["sought"] and guest.got("start") for guest in guests)
    assert waiting(guests[0]) == []


def test_only_those_who_want_the_same_are_paired(parlour):
    seeker(parlour, "a", clock=30)
    seeker(parlour, "b", "hearts")
    seeker(parlour, "c", password="x", rated=True)
    guest = seeker(parlour, "d")
    parlour.wait(10)
    assert [name for name, _ in waiting(guest)] == ["d", "a", "b", "c"]
    assert company(seeker(parlour, "e", password="x", rated=True)) == [["c", "e"]]
    assert [table["rated"] for table in guest.ok("tables")["tables"]] == [True]


def test_the_nearest_rating_comes_first_and_a_far_one_after_a_wait(parlour, monkeypatch):
    ratings = iter([1900, 1000, 1500, 1850])
    monkeypatch.setattr(
        parlour.store.ratings, "of", lambda *_: SimpleNamespace(rating=next(ratings))
    )
    strong, weak, middling = (seeker(parlour, name) for name in ("a", "b", "c"))
    assert [seek["rating"] for seek in strong.ok("seeks")["seeks"]] == [1900, 1000, 1500]
    assert company(seeker(parlour, "d")) == [["a", "d"]]
    parlour.wait(4)
    assert company(weak) == []
    parlour.wait(1)
    assert company(middling) == [["b", "c"]]


def test_a_seek_that_cannot_be_met_is_refused(parlour):
    guest = parlour.connect()
    assert guest.refused("seek", game="pairs") == "not_allowed"
    assert guest.refused("seek", game="hearts", rated=True) == "not_allowed"
    assert guest.refused("seek", game="snap") == "unknown_game"
    assert guest.refused("fill_seek", game="hearts") == "not_allowed"


def test_seeking_again_replaces_the_seek(parlour):
    ann = seeker(parlour, "ann")
    assert ann.ok("seek", game="cribbage") == {"type": "ok", "table": None, "seats": 2}
    assert waiting(ann) == [("ann", "cribbage")]


@pytest.mark.parametrize(
    "end",
    [
        lambda ann: ann.ok("unseek"),
        lambda ann: ann.ok("unseek", game="cribbage"),
        lambda ann: ann.hang_up(),
        lambda ann: ann.ok("login", name="other", password="x"),
        lambda ann: ann.parlour.connect(token=ann.ok("login")["token"]),
    ],
)
def test_a_seek_ends_when_asked_or_with_its_connection(parlour, end):
    parlour.connect(name="other", password="x")
    ann = seeker(parlour, "ann")
    end(ann)
    assert waiting(seeker(parlour, "bob")) == [("bob", "cribbage")]
    parlour.wait(60)
    assert ann.got("house_offer") == []


def test_people_who_ignore_each_other_are_not_paired(parlour):
    ann, bob = seeker(parlour, "ann"), parlour.connect(name="bob")
    ann.ok("ignore", player="bob")
    bob.ok("seek", game="cribbage")
    parlour.wait(10)
    assert waiting(bob) == [("bob", "cribbage")]
    assert company(seeker(parlour, "cy")) == [["ann", "cy"]]


def test_after_half_a_minute_the_house_is_offered_for_the_empty_seats(parlour):
    ann, bob = seeker(parlour, "ann", "hearts"), seeker(parlour, "bob", "hearts")
    parlour.wait(29)
    assert ann.got("house_offer") == []
    parlour.wait(1)
    assert ann.got("house_offer") == [{"type": "house_offer", "game": "hearts", "empty": 2}]
    assert ann.refused("fill_seek", game="hearts", level="bob") == "bad_request"
    ann.ok("fill_seek", game="hearts", level="expert")
    assert company(bob) == [["ann", "bob", "expert", "expert"]]
    assert bob.refused("fill_seek", game="hearts") == "not_allowed"
