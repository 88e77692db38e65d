"""docs/learning.md, run as a reader would run it."""

import re
import subprocess
import sys
from importlib.util import find_spec
from math import prod
from pathlib import Path

import pytest

from parlour import envs
from tests.bot_commands import arena, parlour

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/learning.md").read_text("utf-8")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_examples_run(folder):
    command, shown = re.search(r"^\$ parlour (dataset .*)\n(.*\n)", PAGE, re.M).groups()
    assert parlour(*command.split(), "--workers=1") == (0, shown)
    exec("".join(re.findall(r"```python\n(.*?)```", PAGE, re.S)), {"__name__": "manual"})


@pytest.mark.parametrize("title", ["Hearts", "Cribbage", "Pairs", "Gambler", "Chess guess"])
def test_every_field_is_described_in_order(title):
    section = PAGE.split(f"### {title}\n")[1].split("###")[0]
    encoding = envs.encoding(title.lower().replace(" ", ""))
    rows = re.findall(r"^\| `(\w+)` \| ([^|]+) \|", section, re.M)
    sizes = [(name, prod(map(int, re.findall(r"\d+", size)))) for name, size in rows]
    assert sizes == [(name, each.stop - each.start) for name, each in encoding.fields.items()]
    assert f"There are {len(encoding.actions)} actions" in section


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed.")
def test_one_round_of_the_training_example_beats_beginner(folder):
    subprocess.run([sys.executable, "examples/learning/train.py", "1"], check=True)
    run = "cribbage", "net=examples/learning/bot.py", "beginner", "--games=100", "--seed=1"
    [net] = [bot for bot in arena(*run, "--workers=1")["bots"] if bot["name"] == "net"]
    assert net["wins"]["low"] > 0.5
