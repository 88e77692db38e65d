"""The examples and tables in the pages on playing, and in each game's page."""

import json
import re
from pathlib import Path

import attrs
import pytest

from parlour_protocol.games.gambler_wheel import WHEEL
from parlour_protocol.settings import Settings
from parlour_protocol.text.arguments import format_value
from parlour_protocol.text.commands import COMMANDS
from tests.games import GAMES, new_table
from tests.text_users import disguised

DOCS = Path(__file__).parents[3] / "docs"
PLAYING = (DOCS / "playing.md").read_text("utf-8")


def page_of(game):
    return (DOCS / "games" / f"{game}.md").read_text("utf-8")


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)\n```", page, re.DOTALL)


@pytest.mark.parametrize("example", blocks(PLAYING, "commands"))
def test_no_example_is_a_mistake(club, example):
    assert "\a" not in club.person("set bell on", *example.splitlines()).seen


def test_the_first_game_is_what_the_screen_shows(club):
    [example], ann = blocks(PLAYING, "screen"), club.person()
    screen = ann.prompt + "".join(map(ann.keys, re.findall(r"> (.+)", example)))
    assert disguised(screen).rstrip() == example


def test_the_piped_example_has_enough_moves(club):
    [(game, moves)] = re.findall(r"echo (.*); yes auto \| head -n (\d+)", PLAYING)
    assert "\nGame over" in club.person(game, *["auto"] * int(moves)).seen


def test_every_command_has_a_row_in_the_table_of_commands():
    table = PLAYING.partition("## Commands")[2].partition("\n## ")[0]
    assert set(re.findall(r"(?m)^\| `(\w+)", table)) == set(COMMANDS)


def test_every_command_and_setting_is_on_the_page():
    assert [command for command in COMMANDS if not re.search(f"`{command}[ `]", PLAYING)] == []
    for name, default in attrs.asdict(Settings()).items():
        assert default == {} or f"| `{name}` | `{format_value(default)}` |" in PLAYING


@pytest.mark.parametrize("game", ["hearts", "cribbage", "gambler"])
def test_every_option_is_on_its_games_page(game):
    for name, default in attrs.asdict(GAMES[game].options()).items():
        assert re.search(rf"\| `{name}` \| `?{format_value(default)}`? \|", page_of(game))


@pytest.mark.parametrize("game", ["hearts", "pairs", "chessguess"])
def test_the_piece_of_a_game_is_what_the_screen_shows(club, game):
    [piece] = blocks(page_of(game), "screen")
    club.decide = lambda prompt: prompt.legal[-1]
    ann = club.person()
    screen = ann.prompt + "".join(map(ann.keys, re.findall(r"> (.+)", piece)))
    assert disguised(screen).rstrip() == piece


def test_the_pieces_of_gambler_are_what_the_screen_shows(club):
    [pieces], ann = blocks(page_of("gambler"), "screen"), club.person()
    screen = ann.prompt + "".join(map(ann.keys, re.findall(r"[^>]> (.+)", pieces)))
    for piece in pieces.split("\n...\n"):
        assert piece in screen


def test_the_pieces_of_cribbage_are_from_its_transcript():
    [pieces] = blocks(page_of("cribbage"), "screen")
    transcript = (DOCS.parent / "tests/transcripts/cribbage.txt").read_text("utf-8")
    assert [piece for piece in pieces.split("\n...\n") if piece not in transcript] == []


@pytest.mark.parametrize("game", [page.stem for page in sorted(DOCS.glob("games/*.md"))])
def test_no_command_on_a_games_page_is_a_mistake(club, game):
    commands = re.findall(rf"`((?:host )?{game}\b[^`]*|(?:rules|set) [^`]+)`", page_of(game))
    assert game in commands
    assert "\a" not in club.person("set bell on", *commands).seen


def test_gamblers_page_lists_the_slots_in_order():
    rows = re.findall(r"^\| \d+\N{EN DASH}\d+ \| (.*) \|$", page_of("gambler"), re.MULTILINE)
    assert " | ".join(rows) == " | ".join(WHEEL)


def test_the_example_layout_of_chess_guess_can_be_played():
    layout = json.loads(re.search(r'such as `(\{".*?\})`', page_of("chessguess"))[1])
    assert new_table("chessguess", setup={"layout": layout}).game.layout == layout
