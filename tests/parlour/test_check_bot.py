import pytest

from parlour.bot_check.positions import positions
from parlour.commands.check_bot import bot as check
from parlour.failure import Failure
from tests.bot_commands import FIRST_PROGRAM, write_bot, write_program
from tests.games import GAMES


def test_a_correct_program_passes_every_position_of_every_game(tmp_path, capsys):
    assert check(write_program(tmp_path, FIRST_PROGRAM), clock=0) == 0
    trials = sum(len(list(positions(spec))) + 1 for spec in GAMES.values())
    assert capsys.readouterr().out.endswith(f"\n{trials} passed, 0 failed\n")


def test_a_bot_that_forgets_go_is_shown_the_position_and_its_traceback(tmp_path, capsys):
    source = "def decide(prompt): return max(prompt.legal, key=lambda action: action.split()[1])"
    assert check(write_bot(tmp_path, source), game=["Cribbage"], clock=0) == 1
    report = capsys.readouterr().out
    assert "FAIL  go is the only move: it crashed" in report
    assert "IndexError" in report
    assert '"legal":["go"]' in report
    assert "ok    leading to an empty pile" in report
    assert "Hearts" not in report


def test_an_illegal_answer_is_quoted_with_the_reason(tmp_path, capsys):
    bot = write_bot(tmp_path, "def decide(p): return 'pair A O'")
    assert check(bot, game=["pairs"], clock=0) == 1
    assert "It answered 'pair A O'. " in capsys.readouterr().out


def test_after_a_hang_the_rest_of_that_game_is_skipped(tmp_path, capsys):
    source = "import time\ndef decide(prompt): time.sleep(100)"
    assert check(write_bot(tmp_path, source), game=["pairs"], clock=0.1) == 1
    assert "0 passed, 1 failed, 6 skipped" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("bot", "game", "cause"), [("tyro", "poker", "no game called"), ("no.py", "pairs", "no file")]
)
def test_a_mistake_is_named(bot, game, cause):
    with pytest.raises(Failure, match=cause):
        check(bot, game=[game])
