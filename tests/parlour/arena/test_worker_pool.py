"""Games in real worker processes, with bots that misbehave."""

import json
from contextlib import closing

import pytest

from parlour.arena.plan import ScheduledGame, WorkerConfig
from parlour.arena.worker_pool import WorkerPool
from parlour.bot_runner.spec import read_bot
from parlour.replay.record_parser import parse_record
from parlour_engine.record_verification import verify
from parlour_engine.running_game import GameConfig
from tests.bot_commands import FIRST, FIRST_PROGRAM, is_running, write_bot, write_program
from tests.games import REGISTRY

pytestmark = pytest.mark.slow

HEARTS = GameConfig("hearts", 4, "seed", {"hands": 1})


def pool_for(*bots, clock=None):
    return closing(WorkerPool(WorkerConfig([*map(read_bot, bots)], ".", clock, keeps_records=True)))


def play(pool, id="good"):
    return pool.play(ScheduledGame(id, HEARTS, (0, 1, 0, 1)))


def misbehaving(statement):
    """A bot that runs the statement in the middle of the game called `bad`."""
    return f"""
        import os, sys, time
        def decide(prompt):
            if prompt.table == "bad" and len(prompt.view.tricks) == 5:
                {statement}
            return prompt.legal[0]
    """


@pytest.mark.parametrize(
    ("statement", "fault", "message"),
    [
        ("sys.exit(2)", "crash", "SystemExit: 2"),
        ("input()", "crash", "EOFError"),
        ("os._exit(3)", "crash", "exited with status 3"),
        ("10 ** 10 ** 10", "hang", "no answer in 1 s"),
        ("return 'play 2C'", "illegal", "It answered 'play 2C'. You do not hold"),
        ("return None", "illegal", "decide returned None"),
    ],
)
def test_a_fault_forfeits_that_game_and_no_other(tmp_path, statement, fault, message):
    clock = 1 if fault == "hang" else None
    with pool_for(write_bot(tmp_path, misbehaving(statement)), "tyro", clock=clock) as pool:
        bad, good = play(pool, "bad"), play(pool)
    [forfeit] = bad.forfeits
    assert (forfeit.bot, forfeit.fault, good.forfeits) == (0, fault, [])
    assert message in forfeit.message
    assert len(json.loads(forfeit.prompt)["view"]["tricks"]) == 5
    assert set(bad.winners) <= {1, 3}
    assert sum(bad.scores) in (26, 78)
    assert list(verify(parse_record(bad.record.encode()), REGISTRY).result.resigned) == [0, 2]


def test_a_traceback_begins_in_the_bots_own_code(tmp_path):
    bot = write_bot(tmp_path, misbehaving("1 / 0"))
    with pool_for(bot, "tyro") as pool:
        [forfeit] = play(pool, "bad").forfeits
    assert forfeit.traceback.splitlines()[1] == f'  File "{bot}", line 5, in decide'


def test_a_bot_cannot_change_the_game_through_its_prompt(tmp_path):
    mutating_bot = """
        def decide(prompt):
            prompt.view.bets.update(A=0, B=0, pair=0)
            return prompt.legal[0]
    """
    config = GameConfig("gambler", 2, "seed")
    with pool_for(
        write_bot(tmp_path, mutating_bot), write_bot(tmp_path, FIRST, "honest.py")
    ) as pool:
        games = [pool.play(ScheduledGame("1", config, (bot, bot))) for bot in (0, 1)]
    assert json.loads(games[0].record)["log"] == json.loads(games[1].record)["log"]


def test_an_answer_may_be_any_kind_of_string(tmp_path):
    source = """
        from enum import Enum
        def decide(prompt): return Enum("Action", {"FIRST": prompt.legal[0]}, type=str).FIRST
    """
    with pool_for(write_bot(tmp_path, source), "tyro") as pool:
        assert play(pool).forfeits == []


def test_an_async_bot_hears_its_own_private_events_and_no_others(tmp_path):
    listener = """
        import trio
        dealt = set()
        async def on_event(table, event):
            if event.kind == "dealt":
                dealt.add((table, event.seat))
        async def decide(prompt):
            await trio.sleep(0)
            assert dealt == {("good", 0), ("good", 2)}
            return prompt.legal[0].lower()
    """
    with pool_for(write_bot(tmp_path, listener), "tyro") as pool:
        assert play(pool).forfeits == []


def test_a_bot_that_dies_on_hearing_the_last_event_still_loses(tmp_path):
    source = f"{FIRST}\nimport os\ndef on_event(t, e): e.kind == 'scored' and os._exit(1)"
    with pool_for("beginner", write_bot(tmp_path, source)) as pool:
        result = play(pool)
    assert [forfeit.bot for forfeit in result.forfeits] == [1]
    assert set(result.winners) <= {0, 2}


def test_a_program_that_gets_out_of_step_starts_the_next_game_afresh(tmp_path):
    chatty = FIRST_PROGRAM.replace("print(", "'bad' in line and print('hm'); print(")
    with pool_for(write_program(tmp_path, chatty), "tyro") as pool:
        assert [forfeit.fault for forfeit in play(pool, "bad").forfeits] == ["illegal"]
        assert play(pool).forfeits == []


@pytest.mark.parametrize("as_program", [False, True])
def test_thinking_is_counted_in_cpu_time_so_sleep_is_free(tmp_path, as_program):
    source = """
        import json, sys, time
        def choose(turn, legal):
            end = time.process_time() + 0.05 * (turn == 3)
            while time.process_time() < end: pass
            time.sleep(0.3 * (turn == 3))
            return legal[0]
        def decide(prompt): return choose(prompt.turn, prompt.legal)
        if __name__ == "__main__":
            for p in map(json.loads, sys.stdin): print(choose(p["turn"], p["legal"]), flush=True)
    """
    with pool_for((write_program if as_program else write_bot)(tmp_path, source), "tyro") as pool:
        thinking = play(pool).thinking[2]
    assert thinking.decisions == 14
    assert 0.045 < thinking.worst < 0.3


def test_a_program_that_ignores_the_end_of_its_input_is_ended(tmp_path):
    source = f"import os, time\nopen({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))\n"
    source += FIRST_PROGRAM.replace("\n    ", "\n") + "time.sleep(100)"
    with pool_for(write_program(tmp_path, source), "tyro") as pool:
        play(pool)
        pid = int((tmp_path / "pid").read_text())
        assert is_running(pid)
    assert not is_running(pid)


def test_a_file_that_kills_its_process_as_it_loads_is_named(tmp_path):
    with pool_for(write_bot(tmp_path, "import os; os._exit(4)")) as pool:
        problem = pool.load(0, "hearts")
    assert problem.message.endswith("bot.py exited with status 4 while it was being loaded.")
