"""Real worker processes with fake bots, and a clock that the test moves on."""

import os
import signal
from pathlib import Path

import pytest
import trio

from parlour.house_main import WORKER_COMMAND
from parlour_bots.house import jobs, worker_pool
from parlour_bots.house.answerers import Answerers, Resources
from parlour_bots.house.question_queue import NOBODY, Question
from parlour_bots.house.reports import Reports
from parlour_bots.house.worker import SILENT_SECONDS
from tests.games import REGISTRY, new_table
from tests.servers import until

pytestmark = pytest.mark.slow


class Level:
    """One level of a house, to which every game is an outside game."""

    def __init__(self, name, workers, folder, nursery):
        self.resources = Resources(REGISTRY, [], WORKER_COMMAND, workers, None, Reports(), nursery)
        self.answerers, self.folder, self.moves = Answerers(name, self.resources), folder, {}

    def ask(self, table):
        position = new_table("hearts")
        position.id = table
        prompt = position.prompt(0)

        def reply(advice):
            self.moves[table] = prompt.legal[::-1].index(advice.action)

        self.answerers.put(Question(prompt, NOBODY, reply))

    async def move(self, table):
        """Its place from the end of the legal moves. A fake bot that works gives 0."""
        await until(lambda: table in self.moves)
        return self.moves.pop(table)

    async def hang(self, table):
        (self.folder / f"thinking {table}").touch()
        self.ask(table)
        await until((self.folder / f"reached thinking {table}").exists)

    def processes(self):
        return [int(file.name.split()[1]) for file in self.folder.glob("pid *")]


@pytest.fixture
async def level(tmp_path, monkeypatch, mock_clock, nursery):
    mock_clock.rate = 1
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("fake_bots")))
    monkeypatch.setenv("FAKE_BOTS_FOLDER", str(tmp_path))
    return lambda name, workers=1: Level(name, workers, tmp_path, nursery)


async def test_a_stopped_worker_is_replaced_and_its_move_is_made(level, mock_clock, capfd):
    expert = level("expert")
    await expert.hang("slow")
    [stopped] = expert.processes()
    os.kill(stopped, signal.SIGSTOP)
    (expert.folder / "thinking slow").unlink()
    await trio.testing.wait_all_tasks_blocked()
    mock_clock.jump(SILENT_SECONDS)
    assert await expert.move("slow") == 0
    assert "it stopped answering" in capfd.readouterr().err


async def test_expert_thinks_in_as_many_processes_as_it_is_given(level, monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_UNTIL_OVERDUE", 1000)
    monkeypatch.setattr(worker_pool, "_SECONDS_BEFORE_GROWING", 0.01)
    expert = level("expert", workers=2)
    await expert.hang("first")
    await expert.hang("second")
    expert.ask("third")
    await trio.sleep(0.05)
    (expert.folder / "thinking first").unlink()
    assert await expert.move("third") == 0
    assert len(expert.answerers._pools["hearts"]._workers) == 2


async def test_a_bot_that_never_answers_holds_up_no_other_table(level, mock_clock):
    beginner = level("beginner")
    await beginner.hang("for ever")
    beginner.ask("other")
    mock_clock.jump(2)
    assert await beginner.move("other") == 0
    assert not beginner.moves


async def test_tyro_plays_on_where_an_expert_has_never_answered(level, monkeypatch, capfd):
    monkeypatch.setattr(jobs, "SECONDS_TO_DECIDE", 1)
    expert = level("expert")
    await expert.hang("expert for ever")
    monkeypatch.setattr(jobs, "SECONDS_TO_DECIDE", 15)
    tyros = await expert.move("expert for ever")
    expert.ask("expert for ever")
    assert await expert.move("expert for ever") == tyros == 284
    assert capfd.readouterr().err.count("it took over") == 1
    assert expert.resources.reports.failures == 2
