import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from parlour.commands.bot import bot
from parlour.failure import Failure
from tests.servers import PARLOUR, PATIENCE, run_parlour

LAST = "def decide(prompt):\n    return prompt.legal[-1]\n"


@pytest.fixture(autouse=True)
def _state_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("HOME", str(tmp_path))


def save(folder, source, name="mine.py"):
    (folder / name).write_text(source)
    return str(folder / name)


@contextmanager
def on_offer(file, server):
    command = [*PARLOUR, "bot", file, "--server", server.address, "--game", "cribbage"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            assert "is on offer" in process.stderr.readline()
            yield process
        finally:
            process.kill()


def test_a_bot_that_is_stopped_and_fixed_continues_its_game(server, tmp_path):
    stuck = "import time\ndef decide(prompt):\n    print('hm', flush=True)\n    time.sleep(999)\n"
    person = server.client()
    with on_offer(save(tmp_path, stuck, "slow coach.py"), server) as process:
        person.ok("create", game="cribbage", seats=["tyro", "slow-coach"], options={"hands": 1})
        assert process.stdout.readline() == "hm\n"
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert "Traceback" not in process.stderr.read()
    with on_offer(save(tmp_path, LAST, "slow coach.py"), server) as process:
        assert person.until("result")["reason"] == "finished"
        assert process.stdout.readline().startswith("Game over: cribbage")


BUSY = """
import sys
def decide(prompt):
    try:
        print("thinking", file=sys.stderr)
        while True:
            print("hm", flush=True)
    finally:
        print("tidied", file=sys.stderr)
if __name__ == "__main__":
    from parlour import play_game
    try:
        play_game(decide, "pairs", server=sys.argv[1])
    except KeyboardInterrupt:
        sys.exit(130)
"""


@pytest.mark.parametrize("by", ["command", "library"])
def test_ctrl_c_ends_a_bot_cleanly_while_it_prints(server, tmp_path, by):
    file = save(tmp_path, BUSY)
    command = {
        "command": [*PARLOUR, "bot", file, "--play", "pairs", "--server", server.address],
        "library": [sys.executable, file, server.address],
    }[by]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            assert process.stderr.readline() == "thinking\n"
            process.send_signal(signal.SIGINT)
            assert (process.wait(PATIENCE), process.stderr.read()) == (130, "tidied\n")
        finally:
            process.kill()


def test_a_bug_shows_the_authors_frames_alone_once_and_the_game_is_finished(
    server, tmp_path, capsys
):
    file = save(tmp_path, "def decide(prompt):\n    return prompt.view.nothing\n")
    with pytest.raises(Failure, match=r"The bot failed \d+ times"):
        bot(file, server=server.address, play="cribbage", option=["hands=1"])
    out, err = capsys.readouterr()
    assert [line for line in err.splitlines() if line.startswith("  File")] == [
        f'  File "{file}", line 2, in decide'
    ]
    assert '\n{"type":"prompt"' in err
    assert out.startswith("Game over: cribbage")


def test_a_password_gets_the_name_back_with_no_token_and_keeps_others_out(server, tmp_path):
    def play(password):
        bot(save(tmp_path, LAST), server=server.address, play="pairs", name="Pw", password=password)
        for token in tmp_path.rglob("*.token"):
            token.unlink()

    play("secret")
    play("secret")
    with pytest.raises(Failure, match="Choose another with --name"):
        play(None)
    assert server.client().ok("stats", name="pw")["stats"]["pairs"]["played"] == 2


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ({"play": "snap"}, "no game called 'snap'"),
        ({"game": ["snap"]}, "no game called 'snap'"),
        ({"play": "hearts", "against": "nobody"}, "'nobody'"),
        ({"play": "hearts", "option": ["jack"]}, "looks like target=61"),
        ({"play": "hearts", "option": ["joker=on"]}, "not a known option"),
        ({"play": "hearts", "option": [f"hands={2**70}"]}, "`options.hands` must be an integer"),
        ({"play": "hearts", "seed": "\udcff"}, "cannot be sent.*UTF-8"),
        ({"play": "hearts", "game": ["pairs"]}, "not on offer"),
        ({"play": "hearts", "password": "x"}, "add --name"),
        ({"seed": "1"}, "add --play"),
        ({"play": "hearts", "ladder": True}, "--play is one game"),
        ({"bot_version": "2"}, "add --ladder"),
        ({"ladder": True, "bot_version": " "}, "--bot-version is wrong"),
        ({"name": "a b"}, "--name is wrong"),
        ({"name": "expert"}, "Choose another with --name"),
        ({"server": "a b"}, "write HOST:PORT"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(flags, complaint, server, tmp_path):
    with pytest.raises(Failure, match=complaint):
        bot(save(tmp_path, LAST), **{"server": server.address, **flags})


def test_an_extra_argument_is_named():
    finished = run_parlour("bot", "mine.py", "hearts")
    assert finished.returncode == 2
    assert finished.stderr.startswith("parlour: This command has no use for 'hearts'. ")


def test_with_no_server_the_author_is_told_how_to_start_one(tmp_path):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        with pytest.raises(Failure, match=r"refused\. Start a server with: parlour serve"):
            bot(save(tmp_path, LAST), server=f"127.0.0.1:{taken.getsockname()[1]}")
