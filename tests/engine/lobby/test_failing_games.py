"""A game that raises, exits or loops fails one request, and cannot keep stalling the server."""

from contextlib import ExitStack

import pytest
import structlog.testing

from parlour_engine import watchdog
from tests.countdown import on_two, write_game
from tests.games import registry_with

LOOP = "while True: pass"
# The watchdog needs the alarm signal, which is how a test's own timeout works by default.
pytestmark = pytest.mark.timeout(method="thread")


@pytest.fixture
def plant(parlour, tmp_path, monkeypatch):
    """Restarts with the edited game under a quick watchdog, and returns the log."""
    monkeypatch.setattr(watchdog, "_SECONDS_A_TICK", 0.005)
    with ExitStack() as stack:

        def plant(*edits):
            parlour.registry = registry_with(write_game(tmp_path / "game.py", *edits))
            parlour.restart()
            parlour.open_house()
            limits = watchdog.limits_for(parlour.registry.added.values())
            stack.enter_context(watchdog.watchdog(dict.fromkeys(limits, 0.2)))
            return stack.enter_context(structlog.testing.capture_logs())

        yield plant


def act(guest, table, action):
    return guest.refused("act", table=table, turn=1, action=action)


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        (["[][1]"], "IndexError"),
        (["sys.exit(1)"], "SystemExit"),
        (["self.apply(seat, action)"], "RecursionError"),
        ([LOOP], "Overrun"),
        (["import time; time.sleep(1000)"], "Overrun"),
        (["while True:", "    try: sum(n for n in range(10**9))", "    except: pass"], "Overrun"),
    ],
)
def test_a_move_that_fails_changes_nothing_and_is_logged_with_its_line(
    plant, parlour, lines, error
):
    log, ann = plant(on_two(*lines)), parlour.connect()
    table = ann.create("countdown")
    assert act(ann, table, "two") == "internal"
    (entry,) = log
    file, line = entry["place"].split(", line ")
    assert (entry["error"], entry["table"], file[-7:]) == (error, table, "game.py")
    assert 21 <= int(line) <= 23 or error == "RecursionError"
    assert act(ann, table, "one") is None
    assert ann.ok("view", table=table)["view"]["left"] == 8


def test_a_table_is_told_when_the_rules_fail_on_a_timeout_or_on_the_houses_move(plant, parlour):
    plant(on_two("sys.exit()"), ('["one", "two"]', '["two", "one"]'))
    ann = parlour.connect()
    table = ann.create("countdown", clock=5)
    parlour.wait(6)
    assert act(ann, table, "one") is None
    parlour.house["tyro"].move()
    assert [notice["tables"] for notice in ann.got("notice")] == [[table], [table]]


def test_a_client_cannot_stall_the_server_again_and_again(plant, parlour):
    log = plant(on_two(LOOP))
    ann, bob = parlour.connect("10.0.0.1"), parlour.connect("10.0.0.2")
    tables = [ann.create("countdown") for _ in range(6)]
    assert [act(ann, tables[0], "two") for _ in range(3)] == ["internal"] * 3
    assert len(log) == 1
    assert [act(ann, table, "two") for table in tables[1:]] == ["internal"] * 4 + ["limit"]
    assert parlour.connect("10.0.0.1").refused("create", game="countdown") == "limit"
    assert act(bob, bob.create("countdown"), "one") is None
    ann.create("pairs")


def test_clocks_that_keep_looping_pause_that_game_alone_for_a_minute(plant, parlour):
    log, ann = plant(on_two(LOOP), ('["one", "two"]', '["two", "one"]')), parlour.connect()
    tables = [ann.create("countdown", clock=5) for _ in range(30)]
    parlour.wait(6)
    assert [entry["event"] for entry in log].count("fault in a game") == 10
    assert act(ann, tables[0], "one") == "unavailable"
    ann.create("pairs")
    parlour.wait(60)
    assert act(ann, tables[0], "one") is None
