"""A real Dask scheduler on loopback, with two worker processes."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.bot_commands import ONE_DEAL, arena, contest, write_bot, write_entrant

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
AS_UNDER_A_NANNY = os.environ | {"PYTHONHASHSEED": "6640"}

KILLS_ITS_DASK_WORKER_ONCE = """
    import os, psutil, random, time
    def decide(prompt):
        if prompt.table == "20" and os.path.exists("armed"):
            os.remove("armed")
            keeper, worker, dask_worker, *_ = psutil.Process().parents()
            dask_worker.kill()
            time.sleep(100)
        return random.choice([*{*prompt.legal}])
"""


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and its workers."""
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(
                subprocess.Popen([*DASK, *arguments, *ON_LOOPBACK], env=AS_UNDER_A_NANNY)
            )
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


def test_a_contest_has_the_same_standings_as_it_has_here(cluster, tmp_path):
    for name, place in ("ann", 0), ("bob", -1):
        write_entrant(tmp_path / "class", name, f"print(prompt['legal'][{place}], flush=True)")
    run = "cribbage", tmp_path / "class", ONE_DEAL, "--games=6", "--seed=1"
    there = contest(*run, "--scheduler", cluster[0], out=tmp_path / "there")
    assert there == contest(*run, "--workers=1", out=tmp_path / "here")
    assert [row["games"] for row in there] == ["6", "6"]
