"""The examples on the pages of the two games for one player."""

import json
import re
from pathlib import Path

import pytest

from tests.games import new_table
from tests.people import disguised

PAGES = Path(__file__).parents[3] / "docs" / "games"


def example(game, pattern):
    [found] = re.findall(pattern, (PAGES / f"{game}.md").read_text(encoding="utf-8"), re.DOTALL)
    return found


@pytest.mark.parametrize("game", ["pairs", "chessguess"])
def test_the_piece_of_a_game_is_what_the_screen_shows(club, game):
    piece, ann = example(game, r"```screen\n(.*?)\n```"), club.person()
    screen = ann.prompt + "".join(map(ann.keys, re.findall(r"> (.+)", piece)))
    assert disguised(screen).rstrip() == piece


def test_the_example_layout_can_be_played():
    layout = json.loads(example("chessguess", r'such as `(\{".*?\})`'))
    assert new_table("chessguess", setup={"layout": layout}).game.layout == layout
