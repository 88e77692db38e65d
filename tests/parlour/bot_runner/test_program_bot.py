"""Bots that read prompts on standard input."""

import pytest
from attrs import evolve

from parlour.bot_runner import process, program_bot
from parlour_clients.bot.faults import BotFault
from tests.bot_commands import FIRST_PROGRAM, PROMPT, answer, is_running, loaded, write_program


@pytest.fixture(autouse=True)
def _no_time_to_warm_up(monkeypatch):
    monkeypatch.setattr(program_bot, "SECONDS_FOR_FIRST_ANSWER", 0)


def test_one_process_answers_many_prompts_and_ends_when_it_is_closed(tmp_path):
    source = "import os, sys\nfor line in sys.stdin: print(os.getpid(), flush=True)"
    with loaded(write_program(tmp_path, source)) as program:
        [pid] = {program.decide(PROMPT)[0] for _ in range(3)}
        assert is_running(pid)
    assert not is_running(pid)


@pytest.mark.parametrize("output", [b"go\r\n", b"\xef\xbb\xbfgo\n", b"\n  go \n", b"go"])
def test_an_answer_is_read_however_its_line_is_written(tmp_path, output):
    assert answer(write_program(tmp_path, f"import os; input(); os.write(1, {output!r})")) == "go"


def test_a_program_that_exits_is_reported_and_started_again(tmp_path):
    source = "import sys; print('go') if '\"seat\":0' in input() else sys.exit(7)"
    with loaded(write_program(tmp_path, source)) as program:
        with pytest.raises(BotFault, match="exited with status 7 without answering"):
            program.decide(evolve(PROMPT, seat=1))
        assert program.decide(PROMPT)[0] == "go"


def test_a_program_that_never_reads_is_told_so_and_not_to_flush():
    more_than_a_pipe_holds = evolve(PROMPT, legal=["go"] * 100_000)
    with pytest.raises(BotFault, match=r"did not load in 0.05 s: it has not read.*--load-time"):
        answer("exec:sleep 100", more_than_a_pipe_holds, load_time=0.05)


@pytest.mark.parametrize("rest", ["sleep 100", 'yes ""'])
def test_a_program_that_reads_and_does_not_answer_runs_out_of_time(rest):
    with pytest.raises(BotFault, match=r"no answer in 0.05 s.*flush"):
        answer(f"exec:sh -c 'read line; {rest}'", evolve(PROMPT, time=0.05))


def test_the_clock_does_not_run_while_a_program_starts():
    assert answer("exec:sh -c 'sleep 1.2; read line; echo go'", evolve(PROMPT, time=1)) == "go"


def test_with_no_clock_a_silent_program_gets_advice(monkeypatch, capsys):
    monkeypatch.setattr(process, "SECONDS_BEFORE_NOTICE", 0)
    assert answer("exec:sh -c 'read line; sleep 0.5; echo go'") == "go"
    assert "has not answered yet. It must end each action" in capsys.readouterr().err


def test_a_line_without_an_end_is_not_waited_for(tmp_path):
    with pytest.raises(BotFault, match="long"):
        answer(write_program(tmp_path, "while True: print('x', end='')"))


def test_a_stray_line_spoils_one_answer(tmp_path):
    greeting = FIRST_PROGRAM.replace("sys\n", "sys; print('Ready!')\n", 1)
    prompts = [evolve(PROMPT, legal=PROMPT.legal[first:]) for first in (1, 0, 2, 3)]
    with loaded(write_program(tmp_path, greeting)) as program:
        answers = [program.decide(prompt)[0] for prompt in prompts]
    assert answers == ["Ready!", *(prompt.legal[0] for prompt in prompts[1:])]
