import re
from pathlib import Path
from textwrap import indent
from xml.etree import ElementTree

import pytest

from parlour.game_check import other_processes, run
from parlour.game_check.sections import SECTIONS
from parlour_clients.conformance.checks import select_checks
from tests.game_checks import report_on, verdicts_on
from tests.servers import run_parlour
from tests.test_adding_a_game import STEPS

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "examples/games"
PAGE = (ROOT / "docs/checking-a-game.md").read_text()
PLANTED, DECLARATION = re.findall(r"^```python\n(.*?)```", PAGE, re.M | re.S)


@pytest.mark.parametrize(
    ("command", "shown"),
    re.findall(r"^\$ parlour (.*?)\n(.*?)```", PAGE, re.M | re.S),
    ids=["kuhn", "liars"],
)
def test_the_page_shows_what_the_command_prints(tmp_path, command, shown):
    kuhn = (EXAMPLES / "kuhn.py").read_text()
    (tmp_path / "kuhn.py").write_text(kuhn.replace("[:2]\n", "[:2]\n" + indent(PLANTED, " " * 8)))
    (tmp_path / "liars.py").write_text((EXAMPLES / "liars.py").read_text())
    done = run_parlour(*command.split(), "--junit", "report.xml", cwd=tmp_path)
    seconds_and_lines = re.compile(r"[\d.]+ s:|line \d+")
    assert seconds_and_lines.sub("", done.stdout) == seconds_and_lines.sub("", shown)
    failures = ElementTree.parse(tmp_path / "report.xml").getroot().get("failures")
    assert done.returncode == int(failures) == shown.count("FAIL")


def test_the_page_lists_every_check_and_quotes_cribbage():
    rows = re.findall(r"^\| (\d\.\d) \| `(\w+)` \| (.*) \|$", PAGE, re.M)
    headings = [check.heading for check in select_checks(SECTIONS)]
    assert rows == [(each.number, each.section, each.sentence) for each in headings]
    cribbage = ROOT / "engine/parlour_engine/games/cribbage/game.py"
    assert indent(DECLARATION, "    ") in cribbage.read_text()


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.py")), ids=lambda file: file.stem)
@pytest.mark.slow
def test_the_example_passes_at_its_smallest_table(monkeypatch, file):
    tables_of = run.tables_of
    monkeypatch.setattr(run, "tables_of", lambda game: tables_of(game)[:1])
    monkeypatch.setattr(other_processes, "_HASH_SEEDS", ["1"])
    not_passed = [each.heading.number for each in verdicts_on(file) if each.outcome != "passed"]
    assert not_passed == (["5.1"] if file.stem == "tictactoe" else [])


def test_the_game_in_the_guide_keeps_its_sealed_bids_secret(tmp_path, monkeypatch):
    (tmp_path / "auction.py").write_text(STEPS[-1])
    tables_of = run.tables_of
    monkeypatch.setattr(run, "tables_of", lambda game: tables_of(game)[:1])
    assert "3 passed" in report_on(tmp_path / "auction.py", "leaks")


def test_it_says_so_when_there_is_nothing_to_vary():
    report = report_on(EXAMPLES / "tictactoe.py", "leaks")
    assert "There was nothing to vary: the game draws no chance." in report
    assert "No choice is hidden" in report


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["harts"], "There is no game called 'harts'"),
        (["missing.py"], "Cannot read missing.py"),
        (["broken.py"], "broken.py, line 1: ZeroDivisionError"),
        (["pairs", "--only", "9.9"], "There is no check '9.9'"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, message):
    (tmp_path / "broken.py").write_text("1 / 0\n")
    done = run_parlour("check", "game", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr
