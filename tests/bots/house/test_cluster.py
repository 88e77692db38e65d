"""The house thinks on a real Dask cluster, and on its own machine while that is away."""

import signal
import time
from operator import itemgetter

import psutil
import pytest

from tests.clusters import dask_cluster
from tests.servers import PATIENCE, ServerProcess

pytestmark = pytest.mark.slow

GAME = {"game": "cribbage", "seats": ["me", "expert"], "seed": "cluster", "options": {"hands": 4}}


def await_log(server, words):
    deadline = time.monotonic() + 3 * PATIENCE
    while words not in server.log.read_text():
        assert time.monotonic() < deadline, server.log.read_text()
        time.sleep(0.05)


def begin(server):
    """Returns a new player, once `expert` has been asked to discard, and the table."""
    player = server.client()
    table = player.ok("create", **GAME)["table"]
    return player, table


def finish(player, table):
    """Returns the moves of each seat. Which of them discards first is a matter of chance."""
    while (push := player.until("prompt", "result"))["type"] == "prompt":
        player.act(push)
    return sorted(player.ok("record", table=table)["record"]["log"], key=itemgetter("seat"))


def work_done(workers):
    """The bytes that have been written by the processes in which the Dask workers' bots think."""
    thinkers = [each for worker in workers for each in psutil.Process(worker.pid).children()]
    return sum(each.io_counters().write_chars for each in thinkers)


def test_a_game_is_the_same_when_a_worker_or_the_scheduler_dies_in_it(tmp_path, server):
    usual = finish(*begin(server))
    with (
        dask_cluster(tmp_path) as (address, workers, scheduler),
        ServerProcess(tmp_path / "server", config=f"[house]\nscheduler = '{address}'") as clustered,
    ):
        await_log(clustered, "ready=2")
        before, (ann, table) = work_done(workers), begin(clustered)
        assert finish(ann, table) == usual
        assert (after_game := work_done(workers)) > before
        assert ann.ok("review", table=table)["review"]["decisions"]
        assert work_done(workers) > after_game

        # While they are stopped, each is given a question that it cannot answer.
        for worker in workers:
            worker.send_signal(signal.SIGSTOP)
        games = [begin(clustered) for _ in range(3)]
        workers[0].kill()
        workers[1].send_signal(signal.SIGCONT)
        assert [finish(*game) for game in games] == [usual] * 3

        game = begin(clustered)
        scheduler.kill()
        assert finish(*game) == usual
        await_log(clustered, "cluster_away")
    assert "Traceback" not in clustered.log.read_text()
