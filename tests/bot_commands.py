"""Writes bots to files, and runs `parlour` commands on them."""

import csv
import json
import sys
import time
from contextlib import chdir, closing, contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from textwrap import dedent

from parlour.bot_runner.conditions import Conditions
from parlour.bot_runner.spec import read_bot
from parlour.bot_runner.start import new_bot
from parlour.cli import app
from tests.games import REGISTRY, new_table

FIRST = "def decide(prompt): return prompt.legal[0]"
AT_RANDOM = "import random\ndef decide(prompt): return random.choice(prompt.legal)"
FIRST_PROGRAM = """
    import json, sys
    for line in sys.stdin:
        print(json.loads(line)["legal"][0], flush=True)
"""
ONE_DEAL = "--option=hands=1"
PROMPT = new_table("cribbage").prompt(0)


def write_bot(folder, source, name="bot.py"):
    path = Path(folder, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(source))
    return str(path)


def write_program(folder, source, name="program.py"):
    return f"exec:{sys.executable} -S {write_bot(folder, source, name)}"


def parlour(*arguments, cwd="."):
    """Runs a command in this process, which saves a second. Returns its status and its output."""
    with chdir(cwd), redirect_stdout(StringIO()) as output:
        status = app(list(map(str, arguments)), print_error=False, exit_on_error=False)
    return status or 0, output.getvalue()


def arena(*arguments, cwd="."):
    """Runs an arena and returns its JSON, without the CPU times, which vary from run to run."""
    results = json.loads(parlour("arena", *arguments, "--json", cwd=cwd)[1])
    for bot in results["bots"]:
        del bot["cpu"]
    return results


def write_entrant(folder, name, on_prompt="print(prompt['legal'][0], flush=True)", first=""):
    """A folder with a `run` script, which starts far sooner than a Python bot does."""
    loop = f"for line in sys.stdin:\n    prompt = json.loads(line)\n    {on_prompt}"
    source = f"#!{sys.executable} -S\nimport json, os, sys\n{dedent(first)}\n{loop}"
    write_bot(Path(folder, name), source, "run")


def contest(*arguments, out):
    """Runs a contest, and returns the rows of its standings."""
    parlour("contest", *arguments, "--out", out)
    with Path(out, "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    try:
        return status.read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until_gone(*pids):
    while any(map(is_running, pids)):
        time.sleep(0.01)


@contextmanager
def loaded(text, **conditions):
    """A bot as the commands run it."""
    with closing(new_bot(read_bot(str(text)), REGISTRY, Conditions(**conditions))) as bot:
        bot.load("cribbage")
        yield bot


def answer(text, prompt=PROMPT, **conditions):
    with loaded(text, **conditions) as bot:
        return bot.decide(prompt)[0]
