import os
import re
from pathlib import Path

import psutil
import pytest

from parlour.bot_runner.code_hash import hash_of_code
from parlour.bot_runner.spec import read_bot
from parlour.commands.bot import bot
from parlour.failure import Failure
from tests.bot_commands import FIRST, write_bot
from tests.clients.conformance.proxy import Proxy, tap
from tests.servers import PATIENCE, ServerProcess, all_end, pipe, start_parlour

ROOT = Path(__file__).parents[2]
ONLY_TICTACTOE = (
    "def decide(prompt): return prompt.legal[0 if prompt.game == 'tictactoe' else None]"
)


def test_a_bot_climbs_a_real_ladder_and_leaves_the_game_that_it_cannot_play(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    game_file = "--game-file", ROOT / "examples/games/tictactoe.py"
    config = "[limits]\nladder_games_per_second = 20"
    with ServerProcess(tmp_path, "--no-bots", *game_file, config=config) as server:
        rival, (output, stderr) = server.client(name="rival"), pipe()
        rival.ok("offer", games=["tictactoe", "cribbage"], ladder=True)
        command = ["bot", write_bot(tmp_path, ONLY_TICTACTOE, "mine.py"), "--ladder"]
        command += ["--server", server.address, "--game=tictactoe", "--game=cribbage", *game_file]
        with stderr, Path(os.devnull).open() as stdin:
            process = start_parlour(command, stdin, stderr, stderr)
        try:
            rated = set()
            while len(rated) < 2:
                push = rival.until("prompt", "standing")
                if push["type"] == "standing":
                    rated.add(push["game"])
                else:
                    rival.ask(
                        "act", table=push["table"], turn=push["turn"], action=push["legal"][0]
                    )
            lines = [output.readline()]
            while not all(any(map(re.compile(each).match, lines)) for each in ("tic", "The bot f")):
                lines.append(output.readline())
        finally:
            process.kill()
            process.wait(PATIENCE)
            output.close()
        [fitter] = psutil.Process(server.process.pid).children()
        board = rival.ok("leaderboard", game="tictactoe", bots=True)["players"]
    assert all_end([fitter])
    version = hash_of_code(read_bot(str(tmp_path / "mine.py")))
    assert {(line["name"], line.get("version")) for line in board} == {
        ("mine", version),
        ("rival", None),
    }
    assert (
        lines[0]
        == f"mine {version} is on the ladder at {server.address} for tictactoe and cribbage.\n"
    )
    assert "The bot failed at every choice in cribbage, so it leaves that ladder.\n" in lines
    report = r"\w+: \d+ \(\d+ to \d+\) after \d+ games?, place \d of \d\."
    assert re.match(report, next(line for line in lines if line.startswith("tic")))
    assert len(re.findall(report, (ROOT / "docs/ladder.md").read_text())) > 1


def test_an_older_server_is_said_to_have_no_ladder(server, tmp_path, monkeypatch):
    def forget_leaderboards(_, request):
        request["type"] = request["type"].replace("leaderboard", "unheard of")

    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with (
        Proxy(server.port, tap(up=forget_leaderboards)) as proxy,
        pytest.raises(Failure, match="This server has no ladder"),
    ):
        bot("tyro", server=f"127.0.0.1:{proxy.port}", game=["pairs"], ladder=True)


def test_a_version_follows_the_code_and_not_its_place_or_comments(tmp_path):
    def version(folder, main="import lib\n" + FIRST, lib="X = 1", arguments=""):
        write_bot(tmp_path / folder, lib, "lib.py")
        return hash_of_code(read_bot(write_bot(tmp_path / folder, main) + arguments))

    same = {
        version("a"),
        version("b", lib="\ufeffX=1  # One.\r\n"),
        hash_of_code(read_bot(str(tmp_path / "a"))),
    }
    changed = {version("c", lib="X = 2"), version("d", main=FIRST), version("e", arguments=" 3")}
    assert (len(same), len(same | changed)) == (1, 4)


@pytest.mark.parametrize("text", ["{}", "exec:node {}/src/bot.js"])
def test_a_programs_version_follows_its_files_but_not_its_log(tmp_path, text):
    def version(code, log):
        for name, content in ("run", "node src/bot.js"), ("src/bot.js", code), ("bot.log", log):
            write_bot(tmp_path, content, name)
        return hash_of_code(read_bot(text.format(tmp_path)))

    assert version("1", "a") == version("1", "b") != version("2", "b")
