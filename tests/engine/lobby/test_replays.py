"""`replay` steps through a finished game, with the hands open."""

from itertools import pairwise

import pytest

from parlour_protocol import codec
from parlour_protocol.requests import Replay
from tests.games import REGISTRY


@pytest.fixture
def ann(parlour):
    return parlour.connect(name="Ann")


@pytest.fixture
def table(parlour, ann):
    table = ann.create("cribbage", options={"hands": 2})
    parlour.play_out(ann)
    return table


def test_a_position_has_the_view_that_its_mover_was_prompted_with(parlour, ann, table):
    replay = parlour.connect().ok("replay", table=table)
    frames = replay["frames"]
    assert [frame["index"] for frame in frames] == list(range(replay["length"] + 1))
    before_anns = [
        frame["views"][0] for frame, after in pairwise(frames) if after["entry"]["seat"] == 0
    ]
    assert before_anns == [prompt["view"] for prompt in ann.got("prompt")]
    assert [len(view["hand"]) for view in frames[0]["views"]] == [6, 6]
    assert frames[0]["public"]["hand"] == []
    assert frames[3]["words"][0].startswith(("Ann plays ", "tyro plays "))


def test_a_page_is_a_slice_of_the_whole(ann, table):
    whole = ann.ok("replay", table=table)
    page = ann.ok("replay", table=table, start=5, count=3)
    assert page == whole | {"frames": whole["frames"][5:8]}
    assert ann.ok("replay", table=table, start=10**6)["frames"] == []


def test_a_record_replays_as_its_table_does(parlour, ann, table):
    record = ann.ok("record", table=table)["record"]
    assert parlour.connect().ok("replay", record=record) == ann.ok("replay", table=table)


def test_a_record_that_was_tampered_with_is_refused_with_the_place(ann, table):
    record = ann.ok("record", table=table)["record"]
    record["log"][4]["action"] = "play nonsense"
    error = ann.ask("replay", record=record, count=1)
    assert error["code"] == "bad_request"
    assert "`log[4]` is wrong" in error["message"]
    assert ann.refused("replay", record=record | {"game": "snap"}) == "unknown_game"
    assert (
        ann.refused("replay") == ann.refused("replay", record=record, table=table) == "bad_request"
    )


def test_a_running_game_and_anothers_fixed_table_stay_hidden(parlour, ann):
    running, fixed = ann.create("cribbage"), ann.create("cribbage", seed="again")
    ann.ok("resign", table=fixed)
    assert ann.refused("replay", table=running) == "not_allowed"
    assert parlour.connect().refused("replay", table=fixed) == "not_allowed"
    assert ann.ok("replay", table=fixed)["frames"][-1]["words"] == ["Ann resigns."]


def test_a_python_client_gets_the_games_own_classes(ann, table):
    replay = codec.decode_reply(ann.ok("replay", table=table), Replay(table), REGISTRY)
    start = replay.frames[0]
    assert list(start.views[0].hand) == ann.got("prompt")[0]["view"]["hand"]
    assert "dealt" in [push.event.kind for push in start.events]
