"""A game of sealed moves at a real table, with a clock, a watcher and the house."""

import re

import pytest

from tests.authored_games import screen_after
from tests.games import registry_with
from tests.servers import ServerProcess

BLAME = """
from parlour import Rules, per_seat, secret
class Blame(Rules):
    name, seats, public_moves = "blame", 2, True
    die: list[int] = secret(dice=6)
    blamed: list[int] = per_seat(0)
    def start(self): self.die = self.chance.dice(2)
    def to_act(self): return self.players if sum(self.blamed) < 4 else []
    def legal(self, seat): return [f"blame @{each}" for each in self.players]
    def apply(self, seat, action): self.blamed[int(action[-1])] += 1
    def scores(self): return self.blamed
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "blame.py").write_text(BLAME)
    return tmp_path / "blame.py"


@pytest.fixture
def table(parlour, file):
    """Ann has sealed a move, and Bob, who has a clock of 5 seconds, has not."""
    parlour.registry = registry_with(file)
    parlour.restart()
    ann, bob = parlour.connect(), parlour.connect(name="bob", password="x")
    table = ann.create("blame", "me", "open", clock=5)
    bob.ok("join", table=table)
    parlour.wait(2)
    ann.move(lambda prompt: "blame @1")
    return table


def test_a_clock_plays_the_first_move_for_the_slow_seat_alone(parlour, table):
    watcher = parlour.connect()
    watcher.ok("watch", table=table)
    parlour.wait(2.9)
    assert not watcher.got("moved")
    parlour.wait(0.2)
    assert [event["seat"] for event in watcher.got("timeout")] == [1]
    assert [event["action"] for event in watcher.got("moved")] == ["blame @1", "blame @0"]


def test_a_watcher_sees_no_secret_and_no_sealed_move_even_after_a_restart(parlour, table):
    parlour.restart()
    watcher = parlour.connect()
    view = watcher.ok("watch", table=table)["view"]
    assert (view["die"], view["blamed"]) == (["?", "?"], [0, 0])
    assert "@1" not in str(watcher.pushes)
    parlour.connect(name="bob", password="x").move(lambda prompt: "blame @1")
    changes = [(each["field"], each["owner"], each["value"]) for each in watcher.got("changed")]
    assert changes == [("blamed", 1, 2)]
    assert not watcher.got("saw")


def test_hints_and_refusals_name_the_players_in_a_move(tmp_path, file):
    with ServerProcess(tmp_path, "--game-file", file) as server:
        screen = screen_after(server, "set speed 0", "blame", "hint", "blame x", "blame tyro")
    assert re.search(r"Hint: blame (you|tyro)\.", screen)
    assert "which are: blame you or tyro." in screen
    assert "You: blame tyro." in screen
    assert "@" not in screen
