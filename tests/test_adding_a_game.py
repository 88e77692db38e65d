"""Follows docs/adding-a-game.md in a copy of the source."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ServerProcess

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs/adding-a-game.md").read_text()
FOLDERS = ["protocol", "engine", "clients", "bots"]


@pytest.fixture(scope="module")
def in_copy(tmp_path_factory):
    """The arguments that make a process run in the copy."""
    copy = tmp_path_factory.mktemp("sixth")
    for folder in [*FOLDERS, "parlour", "tests"]:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.nb?"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    for name, code in re.findall(r"^`(\S+\.py)`:\n\n```python\n(.*?)```", PAGE, re.M | re.S):
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(code)
    for folder, imports, entry in re.findall(r"^\| `(.*)` \| `(.*)` \| `(.*?)`", PAGE, re.M):
        registry = copy / folder / "__init__.py"
        last_entry = r'(chessguess\.SPEC,|: ChessGuess\w*,|(?<="gambler", )"chessguess",)'
        registry.write_text(
            f"{imports}\n" + re.sub(last_entry, rf"\1 {entry}", registry.read_text())
        )
    path = os.pathsep.join(str(copy / folder) for folder in FOLDERS)
    return {"cwd": copy, "env": {**os.environ, "PYTHONPATH": path, "REWRITE_TRANSCRIPTS": "1"}}


def test_the_generic_suites_cover_the_new_game(in_copy):
    suites = ["tests/engine/games/test_every_game.py", "tests/engine/lobby/test_nothing_leaks.py"]
    suites += ["tests/parlour/test_public_api.py", "tests/protocol/text/test_transcripts.py"]
    command = [sys.executable, "-m", "pytest", "-q", "-k", "matches", *suites]
    done = subprocess.run(command, capture_output=True, text=True, **in_copy)
    assert done.returncode == 0, done.stdout


def test_the_new_game_can_be_played_in_text_against_the_house(in_copy, tmp_path):
    with ServerProcess(tmp_path, **in_copy) as server, server.connect() as sock:
        sock.sendall(b"matches expert\nhint\n" + b"1\n" * 18)
        sock.shutdown(socket.SHUT_WR)
        screen = sock.makefile().read()
    assert re.search("multiple of four|make the game last", screen)
    assert "expert takes 3." in screen
    assert re.search("^Game over", screen, re.M)
