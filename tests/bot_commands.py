"""Writes bots to files, and runs `parlour` commands on them."""

import json
import sys
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from textwrap import dedent

from parlour.cli import app

FIRST = "def decide(prompt): return prompt.legal[0]"
AT_RANDOM = "import random\ndef decide(prompt): return random.choice(prompt.legal)"
FIRST_PROGRAM = """
    import json, sys
    for line in sys.stdin:
        print(json.loads(line)["legal"][0], flush=True)
"""
ONE_DEAL = "--option=hands=1"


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


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    try:
        return status.read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
