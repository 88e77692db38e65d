import sys
from inspect import iscoroutinefunction

import pytest

from parlour.bot_loader import load_bot
from parlour.failure import Failure
from tests.bot_commands import FIRST, write_bot
from tests.games import REGISTRY, new_table

PROMPT = new_table("cribbage").prompt(0)


def load(spec):
    return load_bot(spec, REGISTRY)


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_a_house_name_is_taken_in_any_letter_case():
    bot = load(" Tyro")
    assert bot.name == "tyro"
    assert bot.decide(PROMPT) in PROMPT.legal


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
    with pytest.raises(Failure, match=cause) as raised:
        load(write_bot(tmp_path, source))
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("missing.py", "There is no file missing.py. A bot is beginner, tyro, expert, a Python"),
        (".", "Cannot read .: Is a directory"),
        ("exec:", "A command must follow"),
        ("exec:no-such-program -x", "Cannot start 'no-such-program': no such file"),
        ("exec:node 'bot.js", "no closing quotation"),
    ],
)
def test_a_bot_that_is_not_there_is_explained(spec, cause):
    with pytest.raises(Failure, match=cause):
        load(spec)


def test_a_file_may_have_a_byte_order_mark_and_windows_line_ends(tmp_path):
    (tmp_path / "bot.py").write_bytes(b"\xef\xbb\xbfdef decide(p):\r\n    return p.legal[1]\r\n")
    assert load(str(tmp_path / "bot.py")).decide(PROMPT) == PROMPT.legal[1]


def test_the_main_block_of_a_file_is_not_run(tmp_path):
    source = f"{FIRST}\nif __name__ == '__main__': raise SystemExit"
    assert load(write_bot(tmp_path, source)).decide(PROMPT) == PROMPT.legal[0]


async def test_an_async_decide_stays_async(tmp_path):
    bot = load(write_bot(tmp_path, f"async {FIRST}"))
    assert iscoroutinefunction(bot.decide)
    assert await bot.decide(PROMPT) == PROMPT.legal[0]


@pytest.mark.parametrize(
    "source",
    [
        "import strategy\ndef decide(p): return p.legal[strategy.PICK]",
        "def decide(p):\n    import strategy\n    return p.legal[strategy.PICK]",
    ],
)
def test_two_bots_each_import_the_module_beside_their_own_file(tmp_path, source):
    for pick in 0, 1:
        write_bot(tmp_path, f"PICK = {pick}", f"{pick}/strategy.py")
    bots = [load(write_bot(tmp_path, source, f"{pick}/bot.py")) for pick in (0, 1)]
    assert [bot.decide(PROMPT) for bot in bots * 2] == list(PROMPT.legal[:2]) * 2
