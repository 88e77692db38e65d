"""Gambler's show, and what a person may type."""

import pytest
import wcwidth

from parlour_protocol.games.gambler import DiceRolled, RaceRun, WheelSpun
from parlour_protocol.games.gambler_wheel import WHEEL
from parlour_protocol.settings import Settings
from parlour_protocol.text.games.gambler import GamblerRenderer
from parlour_protocol.text.reader_context import WIDTH, Scene
from tests.games import at_random, new_table, of_kind, play, play_out


def renderer(players=("Ann", "tyro"), **settings):
    return GamblerRenderer(Scene(players, [0], Settings(**settings)))


def prompt_in(phase):
    table, decide = new_table("gambler", goal=10_000), at_random(0)
    while (prompt := table.prompt(min(table.turns))).view.phase != phase:
        play(table, decide(prompt))
    return prompt


@pytest.mark.parametrize("slot", [0, 17, 35])
def test_the_pointer_slows_down_and_settles_on_the_slot(slot):
    *clicks, settled, _ = renderer().narrate(WheelSpun(0, WHEEL[slot], slot))
    under_it = [beat.text.split(">>")[1].split("<<")[0].strip() for beat in (*clicks, settled)]
    assert under_it[-3:] == [WHEEL[slot - 2], WHEEL[slot - 1], WHEEL[slot].upper()]
    assert all(beat.fleeting for beat in clicks)
    assert not settled.fleeting
    assert clicks[0].wait < clicks[-1].wait < settled.wait


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_is_drawn_with_its_spots(face):
    [beat] = renderer().narrate(DiceRolled(1, [face], "win a few", str(face)))
    assert sum(line[:11].count("o") for line in beat.text.splitlines()) == face


def test_the_race_is_called_as_it_runs():
    beats = list(renderer().narrate(RaceRun([0] * 10 + [4] * 25, winner=4)))
    lasting = [beat.text for beat in beats if not beat.fleeting]
    assert lasting[1:3] == [
        "At the first turn, your Fat Chance leads.",
        "Into the straight, Photo Finish leads.",
    ]
    assert lasting[-1] == "Photo Finish wins! Nobody owns it."
    assert len({beat.text for beat in beats if beat.fleeting}) > 5


def test_a_long_game_keeps_its_shape_with_five_long_names_and_steps_once_a_turn():
    screen = renderer([letter * 20 for letter in "VWXYZ"], colour=True)
    events = play_out(new_table("gambler", seats=5, start=0, goal=5000), at_random(0))
    beats = [beat for event in events for beat in screen.narrate(event)]
    drawings = [beat.text for beat in beats if beat.fleeting or "\n" in beat.text]
    assert max(wcwidth.width(line) for text in drawings for line in text.split("\n")) <= WIDTH
    assert all(beat.text.isascii() for beat in beats)
    assert sum(beat.step for beat in beats) == len(of_kind(events, "wheel"))


@pytest.mark.parametrize(
    ("phase", "typed", "action"),
    [
        ("turn", "S", "spin"),
        ("turn", "2", "buy 2"),
        ("turn", "buy 2 Tickets", "buy 2"),
        ("bet", "c a", "bet AC"),
        ("bet", "Pair", "bet pair"),
        ("stake", "$50", "stake $50"),
        ("turn", "dance", None),
        ("turn", "", None),
    ],
)
def test_a_move_may_be_typed_without_its_verb(phase, typed, action):
    assert renderer().read_move(typed, prompt_in(phase)) == action


def test_every_game_on_the_wheel_has_instructions():
    assert GamblerRenderer.topics.keys() == {"wheel", *WHEEL}
    assert all(game in GamblerRenderer.topics["wheel"] for game in WHEEL)
