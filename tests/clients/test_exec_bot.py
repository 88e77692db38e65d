import sys
from contextlib import closing
from textwrap import dedent

import pytest
from attrs import evolve

from parlour_clients import exec_bot
from parlour_clients.exec_bot import ExecBot, ExecBotError, NoAnswer
from tests.bot_commands import FIRST_PROGRAM, is_running
from tests.games import new_table

PROMPT = new_table("hearts").prompt(0)


@pytest.fixture
def start(tmp_path):
    def start(source):
        (tmp_path / "my bot.py").write_text(dedent(source))
        return closing(ExecBot(f"{sys.executable} -S '{tmp_path}/my bot.py'"))

    return start


def test_one_process_answers_many_prompts_and_ends_when_it_is_closed(start):
    with start(FIRST_PROGRAM) as program:
        pid = program.pid
        assert [program.decide(PROMPT) for _ in range(3)] == [PROMPT.legal[0]] * 3
        assert program.pid == pid
    assert not is_running(pid)


@pytest.mark.parametrize("output", [b"go\r\n", b"\xef\xbb\xbfgo\n", b"\n  go \n", b"go"])
def test_an_answer_is_read_however_its_line_is_written(start, output):
    with start(f"import os; input(); os.write(1, {output!r})") as program:
        assert program.decide(PROMPT) == "go"


def test_a_program_that_exits_is_reported_and_started_again(start):
    with start("import sys; print('go') if '\"seat\":0' in input() else sys.exit(7)") as program:
        with pytest.raises(ExecBotError, match="exited with status 7 without answering"):
            program.decide(evolve(PROMPT, seat=1))
        assert program.decide(PROMPT) == "go"


def test_a_program_that_neither_reads_nor_answers_runs_out_of_time(start, monkeypatch):
    monkeypatch.setattr(exec_bot, "SECONDS_TO_START", 0)
    more_than_a_pipe_holds = evolve(PROMPT, legal=["go"] * 100_000, time=0.05)
    with start("import time; time.sleep(100)") as program:
        with pytest.raises(NoAnswer, match="flush"):
            program.decide(more_than_a_pipe_holds)
        assert not is_running(program.pid)


def test_a_line_without_an_end_is_not_waited_for(start):
    with (
        start("while True: print('x', end='')") as program,
        pytest.raises(ExecBotError, match="long"),
    ):
        program.decide(PROMPT)
