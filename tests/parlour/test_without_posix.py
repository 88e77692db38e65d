"""The commands as on Windows, which is imitated by hiding what it lacks."""

import os
from pathlib import Path

import pytest

from tests.bot_commands import FIRST, parlour, write_bot
from tests.servers import run_parlour

pytestmark = pytest.mark.slow

WINDOWS = os.environ | {"PYTHONPATH": str(Path(__file__).with_name("without_posix"))}


@pytest.mark.parametrize(
    "command", ["arena hearts tyro", "check bot tyro", "serve", r"bot exec:C:\bots\my.exe"]
)
def test_what_needs_posix_says_so_in_one_line(command):
    finished = run_parlour(*command.split(), env=WINDOWS)
    [line] = finished.stderr.splitlines()
    assert finished.returncode == 1
    assert line.endswith("needs Linux or macOS. On Windows, run it in WSL.")


def test_a_record_is_replayed(tmp_path):
    parlour("arena", "pairs", "tyro", "--games=1", "--workers=1", "--records", tmp_path)
    assert " holds." in run_parlour("replay", *tmp_path.iterdir(), env=WINDOWS).stdout


def test_a_person_plays_on_a_server(server):
    finished = run_parlour("play", "--server", server.address, input="rules pairs\n", env=WINDOWS)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert "no pair touches" in finished.stdout


def test_a_python_bot_plays_on_a_server(server, tmp_path):
    write_bot(tmp_path, FIRST)
    finished = run_parlour("bot", tmp_path, "--play=pairs", "--server", server.address, env=WINDOWS)
    assert finished.stdout.startswith("Game over: pairs")
