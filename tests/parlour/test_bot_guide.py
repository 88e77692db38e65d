"""docs/bots.md and examples/, run as a reader would run them."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import parlour
from tests.games import GAMES, RULES, at_random, new_table, play_out
from tests.servers import PATIENCE, run_parlour

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "bots.md").read_text("utf-8")
FILES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL))
SHOWN = dict(re.findall(r"^\$ (.+)\n(Game over.)", GUIDE, re.MULTILINE))


@pytest.mark.parametrize("command", SHOWN)
def test_each_command_in_the_guide_plays_a_game(command, server, tmp_path):
    if "node" in command and not shutil.which("node"):
        pytest.skip("node is not installed")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name, source in FILES.items():
        (tmp_path / name).write_text(source.replace("localhost:4000", server.address))
    program, *words = shlex.split(command.replace("localhost:4000", server.address))
    if program == "parlour":
        run = run_parlour(*words, "--server", server.address, cwd=tmp_path)
    else:
        words.insert(0, sys.executable if program == "python" else program)
        run = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith(SHOWN[command])


def test_no_example_goes_unrun():
    strategies = {f"{game}_bot.py" for game in GAMES}
    examples = {file.name for file in (ROOT / "examples").glob("*.*")}
    assert [n for n in {*FILES, *examples} - strategies if n not in " ".join(SHOWN)] == []
    assert len(SHOWN) == GUIDE.count("\n$ ")


def strategy(game):
    return runpy.run_path(str(ROOT / "examples" / f"{game}_bot.py"))["decide"]


@pytest.mark.parametrize(
    ("game", "games", "options"),
    [
        ("hearts", 20, {"hands": 1}),
        ("cribbage", 10, {"hands": 2}),
        ("pairs", 8, {}),
        ("gambler", 100, {}),
        ("chessguess", 2, {}),
    ],
)
def test_each_example_strategy_scores_better_than_chance(game, games, options):
    def total(decide):
        tables = [new_table(game, seed=str(seed), **options) for seed in range(games)]
        for table in tables:
            play_out(table, decide, *[at_random(0)] * 3)
        return sum(table.outcome.scores[0] for table in tables)

    gain = total(strategy(game)) - total(at_random(1))
    assert (-gain if RULES[game].lowest_wins else gain) > 0


@pytest.mark.parametrize("variant", ["hidden", "attacks"])
def test_the_chess_guess_example_finds_pieces_that_are_not_shown(variant):
    table = new_table("chessguess", variant=variant)
    play_out(table, strategy("chessguess"))
    assert table.outcome.scores[0] < 40


def test_the_guide_lists_every_public_name():
    listing = GUIDE[GUIDE.index("## The public API") :]
    own = {name for game in GAMES for name in getattr(parlour, game).__all__}
    named_by_rule = re.compile(r"[A-Z]\w+(Options|Detail)")
    names = {name for name in {*parlour.__all__, *own} if not named_by_rule.fullmatch(name)}
    assert set(re.findall(r"`(\w+)`", listing)) == names
