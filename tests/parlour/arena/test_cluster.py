"""The arena and contests, on a real Dask cluster."""

import signal

import pytest

from parlour.envs import read_dataset
from tests.bot_commands import ONE_DEAL, arena, contest, parlour, write_bot, write_entrant
from tests.clusters import dask_cluster

pytestmark = pytest.mark.slow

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
    with dask_cluster(tmp_path) as (address, workers, _):
        yield address, workers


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


def test_a_data_set_is_the_same_from_a_cluster(cluster, tmp_path):
    run = "dataset", "cribbage", "tyro", ONE_DEAL, "--games=6", "--seed=1"
    parlour(*run, "--workers=1", "--out", tmp_path / "here")
    parlour(*run, "--scheduler", cluster[0], "--out", tmp_path / "there")
    here, there = read_dataset(tmp_path / "here"), read_dataset(tmp_path / "there")
    assert here["game"][-1] == 5
    assert all(here[name].tobytes() == there[name].tobytes() for name in here)
