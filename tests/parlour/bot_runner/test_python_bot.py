"""A Python bot runs as it would under `python bot.py`."""

import pickle
import subprocess
import sys
from hashlib import sha256

import pytest
import trio
from attrs import evolve

from parlour import read_prompt
from parlour_clients.bot.faults import BotFault
from parlour_protocol.codec import encode
from tests.bot_commands import FIRST, PROMPT, answer, loaded, write_bot
from tests.games import GAMES, at_random, new_table

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\ndef decide(:", "bot.py, line 2: SyntaxError"),
        ("x = 1", r"bot.py must define a function decide\(prompt\)"),
        ("def decide(): pass", r"must define a function decide\(prompt\)"),
        (f"{FIRST}\ndef on_event(event): pass", r"function on_event\(table, event\)"),
        ("\nimport no_such_library", "line 2: ModuleNotFoundError: No module named 'no_such_l"),
        ("raise SystemExit(3)", "line 1: SystemExit: 3"),
    ],
)
def test_a_broken_file_gets_one_line_that_names_the_cause(tmp_path, source, cause):
    with pytest.raises(BotFault, match=cause) as raised:
        answer(write_bot(tmp_path, source))
    assert "\n" not in str(raised.value)


def test_loading_has_a_limit(tmp_path):
    with pytest.raises(BotFault, match=r"bot\.py did not load in 0.2 s.*--load-time"):
        answer(write_bot(tmp_path, "while True: pass"), load_time=0.2)


def test_a_file_may_have_a_byte_order_mark_and_windows_line_ends(tmp_path):
    (tmp_path / "bot.py").write_bytes(b"\xef\xbb\xbfdef decide(p):\r\n    return p.legal[1]\r\n")
    assert answer(tmp_path / "bot.py") == PROMPT.legal[1]


def test_a_file_gets_its_arguments_and_its_main_block_is_not_run(tmp_path):
    source = "import sys\ndef decide(p): return sys.argv[1]\nif __name__ == '__main__': 1 / 0"
    assert answer(f"{write_bot(tmp_path, source)} 'play QS'") == "play QS"


def test_two_bots_each_have_their_own_modules_folder_and_builtins(tmp_path, monkeypatch):
    source = """
        import builtins, os, sys
        os.chdir(os.path.dirname(__file__))
        sys.path.insert(0, "lib")
        import helper
        builtins.mine = helper.NAME
        def decide(prompt):
            import strategy
            return f"{mine} {strategy.NAME} {open('data').read()}"
    """
    monkeypatch.chdir(tmp_path)
    for name in "old", "new":
        write_bot(name, source)
        write_bot(name, name, "data")
        for module in "lib/helper.py", "strategy.py":
            write_bot(name, f"NAME = {name!r}", module)
    with loaded("old/bot.py") as old, loaded("new") as new:
        assert [bot.decide(PROMPT)[0] for bot in (old, new)] == ["old old old", "new new new"]


@pytest.mark.parametrize(("method", "file"), [("spawn", "my bot.py"), ("forkserver", "bot.py")])
def test_a_bot_may_use_a_process_pool_and_a_pickle_of_its_own_class(tmp_path, method, file):
    source = f"""
        import multiprocessing, pickle
        class Model:
            def choose(self, prompt): return prompt.legal[self.place]
        def decide(prompt):
            with multiprocessing.get_context({method!r}).Pool(1) as pool:
                return pool.apply(pickle.load(open("model", "rb")).choose, [prompt])
        if __name__ == "__main__":
            model = Model()
            model.place = 2
            pickle.dump(model, open("model", "wb"))
    """
    subprocess.run([sys.executable, write_bot(tmp_path, source, file)], cwd=tmp_path, check=True)
    assert answer(tmp_path) == PROMPT.legal[2]


@pytest.mark.parametrize("game", GAMES)
def test_prompts_and_events_can_be_pickled_for_a_pool(game):
    table, decide = new_table(game), at_random(0)
    while table.turns and table.latest_turn < 40:
        prompt = table.prompt(min(table.turns))
        sent = prompt, table.act(prompt.seat, decide(prompt))
        assert pickle.loads(pickle.dumps(sent)) == sent


def test_a_bot_gets_the_very_prompt_that_a_server_would_send(tmp_path):
    source = """
        from hashlib import sha256
        def decide(prompt): return sha256(repr(prompt).encode()).hexdigest()
    """
    with loaded(write_bot(tmp_path, source)) as bot:
        for game in GAMES:
            table, decide = new_table(game), at_random(0)
            while table.turns and table.latest_turn < 60:
                prompt = table.prompt(min(table.turns))
                decoded = read_prompt(encode(prompt))
                assert bot.decide(prompt)[0] == sha256(repr(decoded).encode()).hexdigest()
                table.act(prompt.seat, decide(prompt))


def test_a_huge_exception_is_cut_short(tmp_path):
    with pytest.raises(BotFault, match="ValueError: xxx") as raised:
        answer(write_bot(tmp_path, "def decide(prompt): raise ValueError('x' * 20_000_000)"))
    assert len(raised.value.message + raised.value.traceback) < 3000


def test_a_bot_that_uses_asyncio_is_told_to_use_trio(tmp_path):
    source = "import asyncio\nasync def decide(prompt): await asyncio.sleep(0.01)"
    with pytest.raises(BotFault, match="runs under trio, not asyncio"):
        answer(write_bot(tmp_path, source))


async def test_an_async_bot_answers_at_one_table_while_it_waits_at_another(tmp_path):
    source = """
        import trio
        second_came = trio.Event()
        async def decide(prompt):
            await second_came.wait() if prompt.table == "first" else second_came.set()
            return prompt.table
    """
    answers = {}
    with loaded(write_bot(tmp_path, source)) as bot:
        decide = bot.callbacks().decide

        async def ask(table, task_status):
            task_status.started()
            answers[table] = await decide(evolve(PROMPT, table=table))

        async with trio.open_nursery() as nursery:
            await nursery.start(ask, "first")
            await nursery.start(ask, "second")
    assert answers == {"first": "first", "second": "second"}
