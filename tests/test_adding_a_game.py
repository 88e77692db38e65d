"""Follows docs/adding-a-game.md: plays each step of its game, and installs it as a package."""

import os
import re
import subprocess
import sys
from itertools import accumulate
from pathlib import Path
from textwrap import indent

import pytest

from parlour import PACK, Card, Seat, secret
from parlour.game_files import load_game_file
from parlour_engine.chance import Chance
from parlour_protocol import codec
from tests.authored_games import OneMove, imagined, new_table, random_prompts, screen_after, seen
from tests.servers import ServerProcess, run_parlour

PAGE = (Path(__file__).parent.parent / "docs/adding-a-game.md").read_text()
BLOCKS = re.findall(r"^```python\n(.*?)```", PAGE, re.M | re.S)
# Each block goes at the end of the class, where a later definition replaces an earlier one.
STEPS = list(accumulate(BLOCKS, lambda file, step: f"{file}\n{indent(step, '    ')}"))


def block(language):
    return re.search(rf"^```{language}\n(.*?)```", PAGE, re.M | re.S)[1]


@pytest.mark.parametrize("step", range(len(STEPS)))
def test_the_game_can_be_played_and_imagined_after_each_step(step, tmp_path):
    (tmp_path / "auction.py").write_text(STEPS[step])
    [game] = load_game_file(tmp_path / "auction.py")
    table = new_table(game.rules.authored, seats=4, cards=10)
    for prompt in random_prompts(table, step):
        twin = game.rules.imagine(prompt.view, prompt.seat, Chance("twin"))
        assert codec.dumps(twin.view(prompt.seat)) == codec.dumps(prompt.view)
    assert sum(table.outcome.scores) > 0


def test_a_peek_is_known_to_the_seat_that_peeked_and_to_its_bot_alone():
    class Peek(OneMove):
        name, seats = "peek", 3
        card: list[Card] = secret(pack=PACK)
        peeked: list[dict[Seat, Card]] = secret(one_of=PACK)

        def start(self):
            self.card = ["2C", "QS", "AH"]
            self.peeked[0][1] = self.card[1]

        def must_hold(self, seat):
            return [each[seat] for each in self.peeked if seat in each]

    table = new_table(Peek)
    assert "QS" not in str(seen(table, 2))
    assert {state.card[1] for state in imagined(table, 0, 10)} == {"QS"}
    table.act(0, "go")
    table.act(1, "go")
    assert len({state.card[1] for state in imagined(table, 2, 10)}) > 1


def test_the_first_step_gives_the_screen_that_is_shown_and_a_record_that_replays(tmp_path):
    (file := tmp_path / "auction.py").write_text(STEPS[0])
    typed = re.findall(r"> (.+)", block("text"))
    with ServerProcess(tmp_path, "--game-file", file) as server:
        screen = screen_after(server, "set speed 0", *typed, "resign")
        table = re.search(r"at table (\w+)", screen)[1]
        creator = server.client(token=re.search(r"resume (\S+)", screen)[1])
        record = creator.ok("record", table=table)["record"]
    shown = re.sub(r"> .*", ">", block("text")).replace("k3f9", table)
    assert " ".join(shown.partition("\n")[2].split()) in " ".join(screen.split())
    (tmp_path / "record.json").write_bytes(codec.dumps(record))
    replay = run_parlour("replay", "--game-file", file, tmp_path / "record.json")
    assert replay.returncode == 0, replay.stderr
    assert re.search(r"tyro \[(\w\w ){4}\w\w\]> bid \w\w\n", replay.stdout)


@pytest.mark.slow
def test_the_finished_game_installs_as_a_package_and_has_its_own_pieces(tmp_path):
    (tmp_path / "auction.py").write_text(STEPS[-1])
    (tmp_path / "pyproject.toml").write_text(block("toml"))
    site = tmp_path / "site"
    install = ["pip", "install", "--no-index", "--no-build-isolation", "--target", site, tmp_path]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    with ServerProcess(tmp_path / "server", env={**os.environ, "PYTHONPATH": str(site)}) as server:
        lines = ["auction beginner cards=1", "help", "offer", "stats"]
        screen = screen_after(server, "set speed 0", *lines)
    for piece in "The auction at", "Its rank alone", "Your bid for", "You slide", "with no prize":
        assert piece in screen
    assert "beginner moves." in screen
    assert "beginner slides" not in screen
