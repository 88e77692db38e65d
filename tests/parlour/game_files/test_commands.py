"""Game files through the real commands, and the processes that they start."""

import json
import os
import re
import shutil
import socket
from pathlib import Path

import psutil
import pytest

from tests.countdown import AS_VERSION_2, on_two, write_game
from tests.servers import ServerProcess, run_parlour
from tests.terminals import own_folders

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
IMAGINING_BOT = """
import parlour

def decide(prompt):
    assert parlour.imagine(prompt).view(0).left == prompt.view.left
    return "one"
"""


def types(server, *lines):
    with server.connect() as sock:
        sock.sendall("".join(f"{line}\n" for line in lines).encode())
        sock.shutdown(socket.SHUT_WR)
        return sock.makefile().read()


def test_a_game_outlives_an_edit_a_crash_of_the_house_and_a_new_version(tmp_path):
    old, login = write_game(tmp_path / "games/game.py"), "login ann a long password"
    with ServerProcess(tmp_path, config='game_files = ["games/game.py"]') as server:
        client = server.client()
        token, first = client.ok("login")["token"], client.ok("create", game="countdown")["table"]
        old.write_text("This is not Python.")
        for process in psutil.Process(server.process.pid).children():
            process.kill()
        client.act(client.until("prompt"))
        assert client.until("prompt")["view"]["left"] < 8
        table = re.search(r"at table (\w+)", types(server, login, "countdown", "one"))[1]

    new = write_game(tmp_path / "new.py", AS_VERSION_2)
    with ServerProcess(tmp_path, "--game-file", new, "--no-bots") as server:
        assert f"Table {table} is on hold, because the rules" in types(server, login)
        assert "You give up" in types(server, f"resume {token}", f"resign {first}")
    assert re.search(f"tables on hold.*{table}", server.log.read_text())

    with ServerProcess(tmp_path, "--game-file", new, "--game-file", write_game(old)) as server:
        assert "Game over" in types(server, login, *["two"] * 4)
        # Neither the bot nor its command has the file.
        (tmp_path / "bot.py").write_text("def decide(prompt):\n    return prompt.legal[-1]")
        played = run_parlour(
            "bot", tmp_path / "bot.py", "--play", "countdown", "--server", server.address
        )
        assert "Game over: countdown" in played.stdout, played.stderr
    assert not re.search("failed|fault|lost", server.log.read_text())


def test_faults_in_a_games_text_and_rules_cost_a_typist_nothing_else(tmp_path):
    broken_text = (
        "    def scores",
        "    def table_text(self, seat):\n        sys.exit()\n\n    def scores",
    )
    file = write_game(
        tmp_path / "game.py", on_two("print('debug')", "while True: pass"), broken_text
    )
    with ServerProcess(tmp_path, "--game-file", file, "--no-bots") as server:
        screen = types(server, "countdown me me", "two", "one", "stats")
    assert re.search("(?s)text failed.*Your moves: one, two.*got stuck.*plays one.*0 won", screen)
    places = re.findall(r"place='\S+game.py, line (\d+)' error='(\w+)'", server.log.read_text())
    assert set(places) == {("25", "SystemExit"), ("22", "Overrun")}


def test_the_arena_plays_a_game_file_and_replay_notices_an_edit(tmp_path):
    flag = "--game-file", write_game(tmp_path / "game.py", ("import sys", "print('loading')"))
    (tmp_path / "bot.py").write_text(IMAGINING_BOT)
    arguments = "countdown", "bot.py", "beginner", "--games=2", "--workers=1", "--json"
    done = run_parlour("arena", *arguments, "--records=records", *flag, cwd=tmp_path)
    assert [bot["forfeits"] for bot in json.loads(done.stdout)["bots"]] == [0, 0]
    record = next((tmp_path / "records").iterdir())
    assert "changed" not in run_parlour("replay", record, *flag).stdout
    write_game(flag[1], ("= 9", "= 99"))
    assert re.search(
        "(?s)does not hold.*code has changed", run_parlour("replay", record, *flag).stderr
    )


def test_play_gives_the_file_to_its_private_server_and_shows_where_it_failed(tmp_path):
    file = write_game(tmp_path / "game.py", on_two("[][1]"))
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nowhere = {"PARLOUR_SERVER": f"127.0.0.1:{unused.getsockname()[1]}"}
        env = os.environ | own_folders(tmp_path) | nowhere
        done = run_parlour("play", "countdown", "--game-file", file, input="two\n", env=env)
    assert "The rules of countdown failed" in done.stdout
    assert "game.py, line 21: IndexError" in done.stderr


def test_a_game_written_by_the_released_guide_needs_no_registration(tmp_path):
    packages = "protocol", "engine", "bots"
    for folder in *packages, "parlour":
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / folder, tmp_path / folder, copy_function=os.symlink, ignore=skipped)
    for module in Path(__file__).with_name("released_guide.txt").read_text().split("==> ")[1:]:
        name, code = module.split("\n", 1)
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code)
    path = os.pathsep.join(str(tmp_path / folder) for folder in (*packages, ""))
    with ServerProcess(tmp_path / "server", env=os.environ | {"PYTHONPATH": path}) as server:
        screen = types(server, "matches", *["1"] * 18)
    assert re.search("(?s)tyro takes 3.*Game over", screen)
