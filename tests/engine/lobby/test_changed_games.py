"""Stored tables, when their game's file has been edited or taken away."""

import pytest

from parlour.replay.record_parser import parse_record
from parlour_engine.config import DAY, Limits
from parlour_engine.record_verification import has_changed, verify
from parlour_protocol.codec import dumps
from tests.countdown import AS_VERSION_2, write_game
from tests.games import registry_with

LONGER = "= 9", "= 12"


@pytest.fixture
def restart(parlour, tmp_path):
    """Restarts with a file for each list of edits, and returns Ann, logged in."""

    def restart(*versions):
        files = (write_game(tmp_path / f"{n}.py", *edits) for n, edits in enumerate(versions))
        parlour.registry = registry_with(*files)
        parlour.restart()
        parlour.open_house()
        return parlour.connect(name="ann", password="a long password")

    return restart


@pytest.fixture
def table(parlour, restart):
    """Ann is to move against the house, with 7 left."""
    ann = restart([])
    table = ann.create("countdown")
    ann.move()
    parlour.house["tyro"].move()
    return table


@pytest.mark.parametrize(("versions", "cause"), [([[LONGER]], "changed"), ([], "no longer has")])
def test_a_table_is_held_until_its_rules_are_back(parlour, restart, table, versions, cause):
    ann = restart(*versions)
    (notice,) = ann.got("notice")
    assert notice["tables"] == [table]
    assert cause in notice["text"]
    assert not ann.prompts
    assert ann.refused("act", table=table, turn=3, action="one") == "unavailable"
    parlour.wait(400 * DAY)
    (prompt,) = restart([]).got("prompt")
    assert (prompt["table"], prompt["view"]["left"]) == (table, 7)


def test_held_tables_neither_expire_nor_keep_a_player_from_new_ones(parlour, restart):
    parlour.limits = Limits(tables_per_player=1)
    waiting = restart([]).create("countdown", "me", "open")
    ann = restart([LONGER])
    assert parlour.connect().refused("join", table=waiting) == "unavailable"
    ann.create("countdown")
    assert ann.refused("create", game="countdown") == "limit"
    parlour.wait(2 * DAY)
    restart([])
    assert parlour.connect().ok("join", table=waiting)["seat"] == 1


def test_an_old_version_plays_on_beside_the_new_one(parlour, restart, table):
    ann = restart([AS_VERSION_2], [])
    ann.create("countdown")
    seen = [(prompt["game"], prompt["view"]["left"]) for prompt in ann.got("prompt")]
    assert seen == [("countdown@1", 7), ("countdown", 20)]
    parlour.play_out(ann)
    record = parse_record(dumps(ann.ok("record", table=table)))
    assert (record.game, len(verify(record, parlour.registry).log)) == ("countdown", 9)
    assert not has_changed(record, parlour.registry)
    restart([LONGER])
    assert has_changed(record, parlour.registry)


@pytest.mark.parametrize(("edit", "left"), [(LONGER, [10]), (('["one", ', "["), [])])
def test_the_operator_can_move_the_tables_that_fit_to_new_rules(
    parlour, restart, table, edit, left
):
    restart([edit])
    parlour.lobby.held.accept_changed_rules()
    ann = parlour.connect(name="ann", password="a long password")
    assert [prompt["view"]["left"] for prompt in ann.got("prompt")] == left
    assert "have changed" in ann.got("notice")[0]["text"]


def test_a_held_table_can_be_given_up_only_by_its_one_player(parlour, restart, table):
    ann = restart([])
    shared = ann.create("countdown", "me", "open")
    parlour.connect().ok("join", table=shared)
    ann = restart([LONGER])
    assert ann.refused("resign", table=shared) == "unavailable"
    assert parlour.connect().refused("resign", table=table) == "unavailable"
    ann.ok("resign", table=table)
    record = parse_record(dumps(restart([]).ok("record", table=table)))
    assert verify(record, parlour.registry).result.reason == "abandoned"
