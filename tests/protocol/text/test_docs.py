"""The examples and tables in the pages on playing."""

import re
from pathlib import Path

import attrs
import pytest

from parlour_protocol.games import GAMES
from parlour_protocol.settings import Settings
from parlour_protocol.text.arguments import written
from parlour_protocol.text.commands import COMMANDS
from tests.people import disguised

DOCS = Path(__file__).parents[3] / "docs"
PLAYING = (DOCS / "playing.md").read_text()
HEARTS = (DOCS / "games" / "hearts.md").read_text()


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)\n```", page, re.DOTALL)


@pytest.mark.parametrize("example", blocks(PLAYING, "commands"))
def test_no_example_is_a_mistake(club, example):
    assert "\a" not in club.person("set bell on", *example.splitlines()).seen


def test_the_piped_example_has_enough_moves(club):
    [(game, moves)] = re.findall(r"echo (.*); yes auto \| head -n (\d+)", PLAYING)
    assert "\nGame over" in club.person(game, *["auto"] * int(moves)).seen


def test_every_command_and_setting_is_on_the_page():
    assert [command for command in COMMANDS if not re.search(f"`{command}[ `]", PLAYING)] == []
    for name, default in attrs.asdict(Settings()).items():
        assert default == {} or f"| `{name}` | `{written(default)}` |" in PLAYING


def test_every_option_of_hearts_is_on_its_page():
    for name, default in attrs.asdict(GAMES["hearts"].options()).items():
        assert re.search(rf"\| `{name}` \| `?{written(default)}`? \|", HEARTS)


def test_the_piece_of_hearts_is_what_the_screen_shows(club):
    [piece] = blocks(HEARTS, "screen")
    club.decide = lambda prompt: prompt.legal[-1]
    ann = club.person()
    screen = ann.prompt + "".join(map(ann.keys, re.findall(r"> (.+)", piece)))
    assert disguised(screen).rstrip() == piece
