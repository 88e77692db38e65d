"""No process of a bot is left, however the bot or its runner ends."""

import os
import signal
import subprocess

import psutil
import pytest
from attrs import evolve

from parlour_clients.bot.faults import BotFault
from tests.bot_commands import PROMPT, is_running, loaded, wait_until_gone, write_bot
from tests.servers import PARLOUR

pytestmark = pytest.mark.slow

# It leaves a child, and a daemon that has its own session and has lost its parent.
SPAWNER = """
    child=$(sleep 300 >/dev/null & echo $!)
    daemon=$(setsid sleep 300 >/dev/null & echo $!)
    while read line; do
        case $line in
            *'"table":"hang"'*) sleep 300 ;;
            *'"table":"exit"'*) exit 3 ;;
            *'"table":"1"'*) echo "pids $$ $child $daemon" >&2; sleep 300 ;;
            *) echo $$ $child $daemon ;;
        esac
    done
"""


@pytest.mark.parametrize("end", ["hang", "exit", "close"])
def test_all_of_a_bots_processes_end_with_it(tmp_path, end):
    write_bot(tmp_path, SPAWNER, "run")
    with loaded(tmp_path) as bot:
        pids = bot.decide(PROMPT)[0].split()
        assert [*map(is_running, pids)] == [True] * 3
        if end == "close":
            bot.close()
        else:
            with pytest.raises(BotFault):
                bot.decide(evolve(PROMPT, table=end, time=0.05))
        assert not any(map(is_running, pids))


def test_they_end_when_the_runner_and_its_whole_group_are_killed(tmp_path):
    write_bot(tmp_path, SPAWNER, "run")
    command = [*PARLOUR, "arena", "pairs", tmp_path, "--clock=0", "--workers=1"]
    options = {"env": os.environ | {"XDG_CACHE_HOME": str(tmp_path)}, "process_group": 0}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as runner:
        pids = next(line for line in runner.stderr if line.startswith("pids")).split()[1:]
        everything = [each.pid for each in psutil.Process(runner.pid).children(recursive=True)]
        os.killpg(runner.pid, signal.SIGKILL)
    assert {*map(int, pids)} < {*everything}
    wait_until_gone(*everything)


def test_a_bot_that_kills_its_keeper_ends_too(tmp_path):
    write_bot(tmp_path, "read line; echo $$; read line; kill -9 $PPID; read line", "run")
    with loaded(tmp_path) as bot:
        pid = bot.decide(PROMPT)[0]
        with pytest.raises(BotFault, match="signal 9"):
            bot.decide(PROMPT)
    wait_until_gone(pid)
