"""The order of lines, prompts, pacing, and what is made of careless input."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from parlour_protocol.pushes import Bye
from parlour_protocol.replies import Error
from parlour_protocol.requests import Login, View
from parlour_protocol.text.commands import COMMANDS
from parlour_protocol.text.translator import COMMAND_WAIT_SECONDS, MOVE_WAIT_SECONDS
from tests.games import GAMES
from tests.text_users import disguised, play_out

HEARTS = "hearts seed=a"


def test_enter_and_then_1_starts_hearts(club):
    ann = club.person(paced=True)
    assert ann.seen == ""
    menu = ann.type("")
    assert all(game in menu for game in GAMES)
    assert "Your hand:" in ann.type("1")
    assert ann.prompt == "Pass three cards to tyro1> "


def test_a_piped_game_reads_like_a_typed_one(club):
    lines = [f"{HEARTS} hands=1", "look", *["auto"] * 14]
    typist, piper = club.person(*lines), club.person()
    piper.pipe(*lines)
    assert "\nGame over" in piper.seen
    assert disguised(piper.seen) == disguised(typist.seen)


@pytest.fixture
def stalled(club):
    """Somebody who has passed, at a table where the house does nothing."""
    club.asleep = True
    ann = club.person(HEARTS)
    ann.move()
    return ann


def test_a_move_waits_for_the_house_with_no_prompt(club, stalled):
    assert stalled.type("auto") == stalled.prompt == ""
    assert (stalled.translator.backlog, stalled.translator.idle) == (1, False)
    club.asleep = False
    club.settle()
    assert "You play" in stalled.read()
    assert stalled.translator.idle


def test_a_silent_house_does_not_keep_a_person_from_leaving(club, stalled):
    assert stalled.type("leave") == ""
    assert stalled.translator.wake_at == club.now + COMMAND_WAIT_SECONDS
    club.wait(COMMAND_WAIT_SECONDS)
    assert stalled.read().startswith("Waiting for the house> \nYour seat is kept.")


def test_moves_do_not_wait_for_a_dead_house_for_ever(club, stalled):
    stalled.pipe("qs", "qs")
    club.wait(MOVE_WAIT_SECONDS - 1)
    assert not stalled.translator.idle
    club.wait(1)
    assert stalled.read().count("It is not your turn.") == 2
    assert (stalled.translator.idle, stalled.translator.wake_at) == (True, None)


@pytest.fixture
def paced(club):
    """Somebody who has passed, and is about to be shown three cards of the others."""
    club.decide = lambda prompt: prompt.legal[-1]
    ann = club.person(HEARTS, paced=True)
    ann.pipe("8s 9s qs")
    ann.read()
    return ann


def test_the_others_moves_come_at_the_persons_speed(club, paced):
    assert paced.translator.wake_at == pytest.approx(club.now + 0.4)
    assert paced.translator.unshown > 0
    shown = []
    for _ in range(3):
        club.wait(0.401)
        shown.append(paced.read())
    assert [text.split()[0] for text in shown] == ["tyro1", "tyro2", "tyro3"]
    assert shown[-1].endswith("> ")
    assert (paced.translator.wake_at, paced.translator.unshown) == (None, 0)


def test_enter_skips_the_wait_and_does_nothing_else(paced):
    text = paced.type("")
    assert "tyro3 plays" in text
    assert "Hearts at table" not in text
    assert text.endswith("> ")


def test_any_other_line_skips_the_wait_and_is_then_run(paced):
    text = paced.type("hint")
    assert text.index("tyro3 plays") < text.index("Your hand") < text.index("Hint:")


def test_the_end_of_input_ends_pacing(club, paced):
    paced.translator.hurry()
    club.settle()
    assert paced.prompt.startswith("Play a club")


def test_pacing_uses_no_more_than_a_tenth_of_the_clock(club):
    club.decide = lambda prompt: prompt.legal[-1]
    ann = club.person("set speed 5000", f"{HEARTS} clock=10", "8s 9s qs")
    assert ann.prompt == ""
    club.wait(1)
    assert ann.prompt.endswith("[9 s]> ")


def test_a_prompt_that_is_put_up_again_gives_the_time_that_is_left(club):
    ann = club.person("pairs clock=30")
    club.wait(12)
    assert ann.read() == ""
    assert ann.type("zz").endswith("help to see what you can do.\nTake a pair [18 s]> ")


def reach_a_step(club):
    ann = club.person("set step on", "cribbage seed=a")
    while ann.prompt != "Press Enter> ":
        ann.move()
    return ann


def test_with_step_on_each_enter_shows_one_more_item(club):
    ann = reach_a_step(club)
    assert ann.translator.wake_at is None
    steps = []
    while ann.prompt == "Press Enter> ":
        steps.append(ann.type(""))
    assert len(steps) > 3
    assert "Deal 2" in steps[-1]


def test_with_step_on_a_command_shows_all_the_rest_first(club):
    text = reach_a_step(club).type("hint")
    assert text.index("Deal 2") < text.index("Hint:")


def test_an_animation_is_drawn_in_place_and_only_when_paced(club):
    slow, fast = club.person("gambler seed=a", "spin", paced=True), club.person("gambler", "spin")
    for _ in range(100):
        club.wait(0.1)
    assert "\r" in slow.seen.replace("\r\n", "")
    assert "\r" not in fast.seen.replace("\r\n", "")


def test_no_frame_of_an_animation_is_shown_while_lines_wait(club):
    ann = club.person("gambler seed=a", paced=True)
    for line in ("spin", "look"):
        ann.translator.typed(line)
    while request := ann.translator.next_request(club.now):
        ann.guest.request(request)
        club.now += 1
    assert "\r" not in ann.translator.output(club.now).replace("\r\n", "")


@pytest.mark.parametrize(
    "line",
    ["  HEARTS  Seed=a ", "Play\thearts seed = a", "heartz\bs seed=a", "hear\x1b[Ats seed=a"],
)
def test_a_line_means_the_same_however_it_was_typed(club, line):
    assert disguised(club.person(line).seen) == disguised(club.person(HEARTS).seen)


def test_a_line_that_was_too_long_is_reported_in_its_turn(club):
    ann = club.person()
    ann.pipe("games", Error("line_too_long", "Thrown away."), "x" * 5000, "who")
    order = [ann.seen.index(text) for text in ("for 4", "Thrown away.", "too long", "Here now")]
    assert order == sorted(order)


def test_every_line_makes_a_request_so_that_the_server_can_schedule_fairly(club):
    ann = club.person(paced=True)
    ann.pipe("", "help", "rules hearts", "nonsense")
    assert len(ann.requests) == 4


def test_a_game_against_the_house_needs_one_login_and_one_view(club):
    ann = club.person("hearts hands=1", "save")
    play_out(ann)
    ann.type("quit")
    assert [type(each) for each in ann.requests if isinstance(each, Login | View)] == [Login, View]


def test_nothing_is_run_or_asked_after_quit(club):
    ann = club.person()
    ann.pipe("quit", "hearts")
    assert ann.seen.endswith("Goodbye.\r\n")
    assert ann.translator.idle


def test_a_shutdown_shows_what_was_held_back_and_how_to_resume(paced):
    paced.translator.receive(Bye("shutdown"))
    text = paced.translator.output(paced.club.now)
    assert "tyro3 plays" in text
    assert text.endswith(f"resume {paced.code}\r\n")


WORDS = [*COMMANDS, *GAMES, "me", "open", "expert:X", "reset", "on", "speed", "private", "qs", "1"]
WORDS += ["target=1", "hands=1", "clock=.5", "seed=", "=", ":", "a b", "e4", "go", "s", "9" * 30]
LINES = st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=4).map(" ".join)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["", *GAMES]), st.lists(LINES, max_size=12))
def test_whatever_is_typed_ends_at_a_prompt_with_no_control_characters(club, game, lines):
    ann = club.person(game, *lines)
    ann.hang_up()
    assert ann.seen.endswith(("> ", "Goodbye.\r\n"))
    assert not {character for character in ann.seen if character < " "} - set("\r\n")
