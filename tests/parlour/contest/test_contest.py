"""`parlour contest`, from a folder to its results."""

import re
import shlex
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest

from parlour.failure import Failure
from tests.bot_commands import ONE_DEAL, contest, parlour, write_bot, write_entrant

GUIDE = (Path(__file__).parents[3] / "docs" / "contest.md").read_text("utf-8")
QUICK = ONE_DEAL, "--seed=1", "--workers=1"
LAST = "print(prompt['legal'][-1], flush=True)"


@pytest.fixture
def folder(tmp_path):
    write_entrant(tmp_path / "class", "ann")
    write_entrant(tmp_path / "class", "bob", LAST)
    return tmp_path / "class"


@pytest.mark.slow
def test_the_commands_in_the_guide_print_what_it_shows(tmp_path):
    def without_cpu_times(text):
        return re.sub(r"(?m)( to [\d.]+ +\d+) +[\d.,]+ +[\d.,]+$|─+", r"\1", text).split()

    for name, source in re.findall(r"```\w+\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL):
        write_bot(tmp_path, source, name)
    commands = re.findall(r"```console\n\$ parlour (.*?)\n(.*?)```", GUIDE, re.DOTALL)
    assert len(commands) == GUIDE.count("\n$ ")
    for command, shown in commands:
        status, printed = parlour(*shlex.split(command), cwd=tmp_path)
        assert status == 0
        assert not shown or without_cpu_times(printed) == without_cpu_times(shown)


@pytest.mark.slow
def test_broken_entrants_come_last_and_change_nothing_for_the_others(folder, tmp_path):
    run = "cribbage", folder, *QUICK, "--games=12"
    write_entrant(folder, "cy")
    alone = contest(*run, out=tmp_path / "alone")
    write_bot(folder, "def decide(:", "a typo.py")
    write_bot(folder, "echo No compiler >&2; exit 1", "at once/run")
    after_the_trials = f"{LAST} if 'trial' in prompt['table'] else print('hm', flush=True)"
    write_entrant(folder, "b later", after_the_trials)
    rows = contest(*run, out=tmp_path / "out")
    assert rows[:3] == alone
    assert [(row["rank"], row["name"], row["forfeits"]) for row in rows[3:]] == [
        ("4", "a typo", "0"),
        ("4", "at once", "3"),
        ("4", "b later", "10"),
    ]
    causes = "a typo.py, line 1: SyntaxError", "It last printed: No compiler", "It answered 'hm'."
    assert all(cause in row["problem"] for cause, row in zip(causes, rows[3:], strict=True))
    assert len([*tmp_path.glob("out/records/*")]) == 18


def test_if_nobody_can_play_the_problems_are_still_written(tmp_path):
    write_bot(tmp_path, "", "class/ann.zip")
    with pytest.raises(Failure, match="No entrant could play"):
        contest("hearts", tmp_path / "class", out=tmp_path / "out")
    for file in "index.html", "standings.csv":
        assert "ann.zip is an archive" in (tmp_path / "out" / file).read_text("utf-8")


@pytest.mark.slow
def test_a_stopped_contest_plays_only_the_rest_and_ends_the_same(folder, tmp_path):
    run, out = ("cribbage", folder, *QUICK, "--games=8"), tmp_path / "out"
    whole = contest(*run, out=out)
    lines = (out / "journal.jsonl").read_text().splitlines(keepends=True)
    (out / "journal.jsonl").write_text("".join(lines[:4]) + lines[4][:20])
    shutil.rmtree(out / "records")
    assert contest(*run, out=out) == whole
    assert len([*out.glob("records/*")]) == 5
    write_bot(folder, "edited", "ann/data")
    with pytest.raises(Failure, match=r"differs in submissions\. Give another --out"):
        contest(*run, out=out)


def test_a_journal_of_the_first_format_still_gives_its_standings(tmp_path):
    formats = Path(__file__).with_name("formats")
    write_bot(tmp_path, "def decide(prompt): return prompt.legal[0]", "class/ann.py")
    write_bot(tmp_path, "def decide(prompt): return prompt.legal[-1]", "class/bob.py")
    write_bot(tmp_path, "def decide(prompt): raise KeyError", "class/cy.py")
    shutil.copy(formats / "1.jsonl", tmp_path / "journal.jsonl")
    contest("cribbage", tmp_path / "class", ONE_DEAL, "--games=4", out=tmp_path)
    # It was written when Student's quantile came from a series, which was off in the fourth place.
    corrected = (formats / "1.csv").read_text().replace("0.0217,0.9783", "0.0216,0.9784")
    assert (tmp_path / "standings.csv").read_text() == corrected
    assert not [*tmp_path.glob("records/*")]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.links, self.ids = set(), "", set(), set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src")}
        self.ids |= {f"#{value}" for name, value in attributes if name == "id"}

    def handle_data(self, data):
        self.text += data


def test_names_and_faults_are_only_text_in_the_report_and_the_spreadsheet(folder, tmp_path):
    markup, out = '"><img src=x>', tmp_path / "out"
    for name in markup, "=1+1", 'a,"b";@c', "李明":
        write_entrant(folder, name)
    write_bot(folder, "def decide(prompt): raise KeyError('<script>go()</script>')", "+x.py")
    rows = contest("pairs", folder, "--games=2", "--workers=1", out=out)
    names = {"ann", "bob", markup, "'=1+1", 'a,"b";\'@c', "李明", "'+x"}
    assert {row["name"] for row in rows} == names
    assert (out / "standings.csv").read_bytes().startswith(b"\xef\xbb\xbfrank,name,")
    page = Page((out / "index.html").read_text("utf-8"))
    assert not page.tags & {"img", "script", "link"}
    assert {"svg", "circle"} <= page.tags
    assert all(text in page.text for text in (markup, "<script>go()", 'File "+x.py", line 1'))
    assert page.links == page.ids | {f"records/{file.name}" for file in out.glob("records/*")}
