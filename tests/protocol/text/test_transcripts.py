"""What holds for every game in text, and a whole game of each as a player sees it.

After a change to a screen or to `tyro`, write the transcripts afresh and read the diff:

    REWRITE_TRANSCRIPTS=1 .venv/bin/pytest tests/protocol/text/test_transcripts.py
"""

import os
import re
from pathlib import Path

import pytest
import wcwidth

from parlour_engine.chance import Chance
from tests.games import GAMES
from tests.text_users import as_tyro, disguised, play_out

TRANSCRIPTS = Path(__file__).parents[2] / "transcripts"

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_a_whole_game_reads_as_its_transcript(club, game):
    ann = club.person()
    screen = ann.prompt + "".join(map(ann.keys, [f"{game} seed=transcript", "help", "look"]))
    while ann.turn:
        screen += ann.keys(as_tyro(ann.turn).lower())
    screen = re.sub(r" +$", "", disguised(screen), flags=re.MULTILINE) + "\n"
    if os.environ.get("REWRITE_TRANSCRIPTS"):
        (TRANSCRIPTS / f"{game}.txt").write_text(screen)
    assert screen == (TRANSCRIPTS / f"{game}.txt").read_text()
    assert re.fullmatch(r"([ -~]{0,80}\r\n)*[ -~]{0,78}> ", ann.seen)
    assert ann.seen.count("\nGame over") == 1


def test_long_wide_names_and_colour_stay_within_80_columns(club, game):
    others = [f"me:{'語' * 19}{seat}" for seat in range(1, GAMES[game].seats[1])]
    ann = club.person("set colour on", "set suits symbols", f"name {'W' * 20}")
    ann.type(" ".join([game, "seed=wide", *others]))
    for _ in range(70):
        if ann.turn:
            ann.type("look", as_tyro(ann.turn))
    assert "\x1b[" in ann.seen
    assert max(map(wcwidth.width, ann.seen.split("\r\n"))) <= 80


def test_the_manual_and_the_statistics_are_ascii_within_80_columns(club, game):
    ann = club.person(game, "auto", "resign")
    assert f"{GAMES[game].title}: 1 game played" in ann.type("stats")
    assert GAMES[game].rules in ann.type(f"rules {game}")
    assert re.fullmatch(r"([ -~]{0,80}\r\n)*parlour> ", ann.seen)


def test_the_screen_is_the_same_when_what_is_hidden_is_dealt_again(club, game):
    ann = club.person(f"{game} seed=hidden", "auto")
    lines = ["look", "hint", *ann.guest.prompts[0].legal[-1:]]
    lines = [line for line in lines if line not in ann.turn.legal]
    before = ann.type(*lines)
    table = club.running_game(ann.table)
    table.game = table.game.imagine(ann.turn.view, ann.turn.seat, Chance("twin"))
    assert ann.type(*lines) == before


def test_a_game_can_be_taken_up_in_the_middle_and_watched_to_the_end(club, game):
    ann = club.person(f"{game} seed=middle", "auto")
    table = ann.type("look")
    watcher = club.person(f"watch {ann.table}")
    ann.hang_up()
    back = club.person()
    assert back.type(f"resume {ann.code}").endswith(table.split("\n", 2)[2])
    play_out(back)
    assert "\nGame over" in back.seen
    assert "\nGame over" in watcher.seen
    assert "\nGame over" in club.person().type(f"watch {ann.table}")
