import re
import shlex
from pathlib import Path

import pytest

from tests.servers import run_parlour

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text()


def block(language):
    return README.split(f"```{language}\n")[1].split("```")[0]


def test_the_piece_of_a_game_is_real():
    assert block("text") in (ROOT / "tests/transcripts/cribbage.txt").read_text()


@pytest.mark.parametrize(("command", "output"), [("bot", "Game over"), ("arena", "mybot")])
def test_the_bot_plays_and_is_measured(server, tmp_path, command, output):
    (tmp_path / "mybot.py").write_text(block("python"))
    _, *words = shlex.split(re.search(rf"^parlour {command} .*", README, re.M)[0], comments=True)
    words += ["--server", server.address] if command == "bot" else []
    done = run_parlour(*words, cwd=tmp_path, env={"HOME": str(tmp_path)})
    assert (done.returncode, output in done.stdout) == (0, True), done.stderr
