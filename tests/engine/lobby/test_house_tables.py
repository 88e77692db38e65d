"""The house is told who waits for it, and a table of its own can be ended."""

from tests.text_users import Club


def told(parlour, level="expert"):
    return [(each["seated"], each["share"][:1]) for each in parlour.house[level].got("attendance")]


def test_the_house_is_told_when_the_player_or_the_watchers_come_and_go(parlour):
    ann, bob = parlour.connect("192.0.2.1"), parlour.connect("192.0.2.2")
    token = ann.ok("login")["token"]
    table = ann.create("hearts", "me", "expert", "expert", "expert")
    bob.ok("watch", table=table)
    ann.hang_up()
    bob.ok("leave", table=table)
    parlour.connect("192.0.2.3", token=token)
    seated, watched, empty = (True, ["192.0.2.1"]), (False, ["192.0.2.2"]), (False, [])
    assert told(parlour) == [seated, watched, empty, (True, ["192.0.2.3"])]
    assert not ann.got("attendance") + bob.got("attendance") + told(parlour, "tyro")


def test_a_new_house_is_told_again(parlour):
    parlour.connect("192.0.2.1").create("cribbage", "me", "expert")
    parlour.house["expert"].hang_up()
    parlour.open_house()
    assert told(parlour) == [(True, ["192.0.2.1"])]


def test_only_its_creator_can_abandon_a_table_and_only_if_no_person_sits_there(parlour):
    ann, bob = parlour.connect(name="ann"), parlour.connect(name="bob")
    table, shared = ann.create("cribbage", "expert", "tyro"), ann.create("cribbage", "open", "tyro")
    bob.ok("join", table=shared)
    assert bob.refused("abandon", table=table) == "not_allowed"
    assert ann.refused("abandon", table=shared) == "not_allowed"
    ann.ok("abandon", table=table)
    assert parlour.house["expert"].got("result")[0]["reason"] == "abandoned"
    assert ann.ok("record", table=table)["record"]["log"] == [
        {"cause": "abandon", "seat": None, "action": None}
    ]
    assert ann.refused("abandon", table=table) == "not_allowed"


def test_abandon_can_be_typed_with_a_table_or_while_watching_one(tmp_path):
    club = Club(tmp_path)
    club.asleep = True
    program = club.connect(name="ann", password="x")
    first, second = (program.create("cribbage", "expert", "expert") for _ in "ab")
    ann = club.person("login ann x", "set speed 0")
    assert "Say which table" in ann.type("abandon")
    assert first in ann.type("tables mine")
    assert ann.type(f"abandon {first}").count("abandoned") == 1
    assert ann.type(f"watch {second}", "abandon").count("abandoned") == 1
