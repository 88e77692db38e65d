import re
import shlex
from pathlib import Path

import pytest

from tests.servers import run_parlour

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text()


def block(language):
    return README.split(f"```{language}\n")[1].split("```")[0]


def test_the_piece_of_a_game_is_real():
    assert block("text") in (ROOT / "tests/transcripts/cribbage.txt").read_text()


@pytest.mark.parametrize(("command", "output"), [("bot", "Game over"), ("arena", "mybot")])
def test_the_bot_plays_and_is_measured(server, tmp_path, command, output):
    (tmp_path / "mybot.py").write_text(block("python"))
    _, *words = shlex.split(re.search(rf"^parlour {command} .*", README, re.M)[0], comments=True)
    words += ["--server", server.address] if command == "bot" else []
    done = run_parlour(*words, cwd=tmp_path, env={"HOME": str(tmp_path)})
    assert (done.returncode, output in done.stdout) == (0, True), done.stderr


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda p: p.name
)
def test_every_link_within_the_project_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else []
        slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        assert not anchor or anchor in slugs, f"{path}#{anchor}"
