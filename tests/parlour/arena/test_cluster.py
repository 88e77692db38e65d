"""A real Dask scheduler on loopback, with two worker processes."""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.bot_commands import ONE_DEAL, arena, write_bot

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]

KILLS_ITS_DASK_WORKER_ONCE = """
    import os, random, time
    def decide(prompt):
        if prompt.table == "20" and os.path.exists("armed"):
            os.remove("armed")
            os.kill(os.getppid(), 9)
            time.sleep(100)
        return random.choice(prompt.legal)
"""


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and its workers."""
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(subprocess.Popen([*DASK, *arguments, *ON_LOOPBACK]))
            stack.callback(process.kill)
            return process

        details = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port=0", "--scheduler-file", details)
        while not (details.exists() and details.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(details.read_text())["address"]
        flags = "--no-nanny", "--nthreads=1", "--local-directory", tmp_path
        yield address, [start("worker", address, *flags) for _ in range(2)]


def test_a_worker_killed_in_mid_run_changes_nothing(cluster, tmp_path):
    address, workers = cluster
    bot = write_bot(tmp_path, KILLS_ITS_DASK_WORKER_ONCE)
    run = "cribbage", bot, ONE_DEAL, "--games=40", "--seed=1", "--clock=0"
    here = arena(*run, "--workers=1", cwd=tmp_path)
    (tmp_path / "armed").touch()
    assert arena(*run, "--scheduler", address, cwd=tmp_path) == here
    assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL}
