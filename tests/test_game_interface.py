"""Follows docs/game-interface.md: writes its package, installs it, and uses the game."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import ServerProcess

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs/game-interface.md").read_text()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a process that has the package."""
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for name, code in re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", PAGE, re.M | re.S):
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(code)
    install = ["pip", "install", "--no-index", "--no-build-isolation", "--target", site, source]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    return {**os.environ, "PYTHONPATH": str(site)}


def test_the_generic_suites_cover_the_new_game(installed):
    suites = ["tests/engine/games/test_every_game.py", "tests/engine/lobby/test_nothing_leaks.py"]
    command = [sys.executable, "-m", "pytest", "-q", "-k", "matches", *suites]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=installed)
    assert done.returncode == 0, done.stdout


def test_the_new_game_can_be_played_in_text_against_the_house(installed, tmp_path):
    with ServerProcess(tmp_path, env=installed) as server, server.connect() as sock:
        sock.sendall(b"matches expert\nhint\n" + b"1\n" * 18)
        sock.shutdown(socket.SHUT_WR)
        screen = sock.makefile().read()
    assert re.search("multiple of four|make the game last", screen)
    assert "expert takes 3." in screen
    assert re.search("^Game over", screen, re.M)
