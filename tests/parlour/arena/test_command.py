"""The `parlour arena` command, from its arguments to its output."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from csv import DictReader
from pathlib import Path

import pytest

from parlour.commands.arena import arena as command
from parlour.failure import Failure
from tests.bot_commands import AT_RANDOM, FIRST, ONE_DEAL, arena, is_running, parlour, write_bot
from tests.servers import PARLOUR, run_parlour

DOCS = Path(__file__).parents[3] / "docs" / "arena.md"


def test_the_example_in_the_docs_prints_what_they_show(tmp_path):
    blocks = re.findall(r"```\w*\n(.*?)```", DOCS.read_text(), re.DOTALL)
    write_bot(tmp_path, blocks[0], "high.py")
    write_bot(tmp_path, blocks[1], "low.py")
    typed, _, shown = blocks[2].partition("\n")
    printed = parlour(*typed.split()[2:], cwd=tmp_path)[1]

    def without_cpu_times(text):
        return re.sub(r"(?m)( to [\d.]+ +\d+) +[\d.,]+ +[\d.,]+$|─+", r"\1", text).split()

    assert without_cpu_times(printed) == without_cpu_times(shown)


def test_the_seed_decides_the_result_on_any_number_of_workers(tmp_path):
    noisy = "import random\ndef decide(p):\n  print('hm')\n  return random.choice([*{*p.legal}])"
    run = "cribbage", write_bot(tmp_path, noisy), "beginner", ONE_DEAL, "--games=40", "--seed=1"
    results = arena(*run, "--workers=1")
    assert results == arena(*run, "--workers=2")
    assert [(bot["name"], bot["games"]) for bot in results["bots"]] == [(run[1], 40), (run[2], 40)]


@pytest.mark.slow
def test_thirty_bots_get_standings_records_and_a_plot(tmp_path):
    bots = [f"pupil {n}=beginner" for n in range(28)]
    bots.append(write_bot(tmp_path, AT_RANDOM, "pupil 28$.py"))
    bots.append(write_bot(tmp_path, "def decide(prompt): raise KeyError", "broken.py"))
    flags = ONE_DEAL, "--games=4", "--records", tmp_path / "out", "--plot", tmp_path / "plot.svg"
    results = arena("hearts", *bots, *flags, "--workers=1")
    assert [bot["games"] for bot in results["bots"]] == [4] * 30
    assert [bot["forfeits"] for bot in results["bots"]] == [0] * 29 + [4]
    assert results["bots"][29]["wins"]["mean"] == 0
    assert "pupil 28$.py" in (tmp_path / "plot.svg").read_text()
    assert parlour("replay", "--quiet", *tmp_path.glob("out/*"))[1].count(" holds.") == 30


def test_names_ranks_and_leads_are_shown_and_written_for_a_spreadsheet(tmp_path):
    bots = "-weak=beginner", "Zoë=tyro", "twin=beginner"
    flags = "--games=60", "--seed=1", "--workers=1", "--csv", tmp_path / "out.csv"
    printed = parlour("arena", *flags, "--", "chessguess", *bots)[1]
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["rank"], row["name"], row["clearly_behind"]) for row in DictReader(file)]
    assert rows == [("1", "Zoë", "0"), ("2", "'-weak", "1"), ("2", "twin", "1")]
    assert re.search(r"(?m)^1 Zoë +\+[\d.]+\* +\+[\d.]+\*$", printed)
    assert re.search(r"(?m)^2 twin +-[\d.]+\* +\+0\.0 +$", printed)


def test_records_that_repeat_one_another_get_a_warning(tmp_path, capsys):
    flags = ONE_DEAL, "--games=8", "--workers=1", "--records", tmp_path
    arena("hearts", *["tyro"] * 4, *flags)
    assert "The 8 records hold only 2 different games." in capsys.readouterr().err


def test_a_journal_of_the_first_release_resumes_to_what_that_release_gave(tmp_path):
    formats = Path(__file__).with_name("formats")
    shutil.copy(formats / "1.jsonl", tmp_path)
    write_bot(tmp_path, AT_RANDOM)
    flags = ONE_DEAL, "--games=12", "--workers=1", "--resume=1.jsonl"

    def with_corrected_ends(fields):
        """That release took Student's quantile from a series, which was off in the fourth place."""
        ends = {
            end: pytest.approx(fields[end], abs=1e-3) for end in ("low", "high") if end in fields
        }
        return fields | ends

    released = json.loads((formats / "1.json").read_text(), object_hook=with_corrected_ends)
    assert arena("cribbage", "bot.py", "bot.py", *flags, cwd=tmp_path) == released


def test_a_sequential_run_stops_once_one_bot_is_clearly_better():
    results = arena(
        "pairs", "beginner", "tyro", "--games=99999", "--sequential", "--seed=1", "--workers=1"
    )
    assert results["best"] == 1
    assert results["differences"][0]["score"]["high"] < 0
    assert results["groups"] < 500


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_an_interrupted_run_leaves_no_process_and_resumes_to_the_same_result(tmp_path, stop_signal):
    stalling = """
        import os, random, time
        def decide(prompt):
            if prompt.table == "9" and "STALL" in os.environ:
                while not any(open(path).read().count("\\n") > 4 for path in os.scandir("parlour")):
                    time.sleep(0.01)
                print("stalled", os.getpid())
                time.sleep(100)
            return random.choice(prompt.legal)
    """
    run = "cribbage", write_bot(tmp_path, stalling), ONE_DEAL, "--games=20", "--workers=1"
    environment = os.environ | {"STALL": "", "XDG_CACHE_HOME": str(tmp_path)}
    with subprocess.Popen(
        [*PARLOUR, "arena", *run, "--clock=0"],
        cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True,
    ) as process:  # fmt: skip
        worker = int(next(line for line in process.stderr if "stalled" in line).split()[1])
        process.send_signal(stop_signal)
        advice = process.stderr.read()
    while is_running(worker):
        time.sleep(0.01)
    [journal] = tmp_path.glob("parlour/*")
    assert (f"--resume {journal}" in advice) == (stop_signal == signal.SIGINT)
    resumed = arena(*run, "--clock=0", "--resume", journal, "--records", tmp_path / "later")
    assert 0 < len(list(tmp_path.glob("later/*"))) <= 16
    assert resumed == arena(*run, "--seed", resumed["seed"])


def test_a_syntax_error_gets_one_line_and_no_games(tmp_path):
    write_bot(tmp_path, "def decide(:")
    finished = run_parlour("arena", "hearts", "tyro", "bot.py", "--workers=1", cwd=tmp_path)
    assert (finished.returncode, finished.stdout) == (1, "")
    assert re.fullmatch(r"parlour: bot\.py, line 1: SyntaxError: .*\n", finished.stderr)


@pytest.mark.parametrize(
    ("arguments", "flags", "cause"),
    [
        (["poker", "tyro"], {}, "no game called 'poker': try hearts, cribbage"),
        (["hearts", "missing.py"], {}, "There is no file missing.py"),
        (["hearts", "tyro"], {"option": ["jack"]}, "An option looks like"),
        (["hearts", "tyro"], {"option": ["jak=on"]}, "`options.jak` is not a known option"),
        (["hearts", "tyro"], {"option": ["target=0"]}, "must be from 1 to 1,000"),
        (["hearts", "tyro"], {"seats": 3}, "Hearts has 4 seats, not 3"),
        (["hearts", "tyro"], {"option": ["target=2,000"]}, "must be from 1 to 1,000"),
        (["hearts", "tyro"], {"seed": "caf\udce9"}, "must be UTF-8, unlike 'caf'"),
        (["hearts", "exec:caf\udce9"], {}, "must be UTF-8"),
        (["hearts", "player:ann"], {}, "needs --server"),
        (["hearts", "tyro"], {"plot": Path("plot.doc")}, r"ends in \.png"),
        (["hearts", "tyro"], {"plot": Path("nowhere/plot.png")}, "no folder nowhere"),
        (["hearts", "tyro"], {"records": Path(__file__)}, "Cannot write .*: File exists"),
    ],
)
def test_a_mistake_is_named_before_any_game_is_played(arguments, flags, cause):
    with pytest.raises(Failure, match=cause):
        command(*arguments, **flags)


@pytest.mark.parametrize(
    ("extra", "library", "flags"),
    [
        ("plot", "matplotlib", {"plot": Path("p.png")}),
        ("cluster", "distributed", {"scheduler": "x"}),
    ],
)
def test_a_missing_extra_comes_with_the_command_to_install_it(monkeypatch, extra, library, flags):
    for name in [
        name for name in sys.modules if name.startswith((library, f"parlour.arena.{extra}"))
    ]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(Failure, match=rf"needs {library}\b.*pip install -e '\.\[{extra}\]'"):
        command("hearts", "tyro", **flags)


def test_editing_a_bot_in_mid_run_changes_nothing(tmp_path):
    source = f"{FIRST}\nimport os\nopen(__file__, 'w').write('oops(')\n"
    source += "def on_event(table, event): table == '1' and os._exit(1)"
    results = arena("cribbage", write_bot(tmp_path, source), ONE_DEAL, "--games=4", "--workers=1")
    assert [(bot["name"][-4:], bot["forfeits"]) for bot in results["bots"]] == [
        ("t.py", 1),
        ("tyro", 0),
    ]
