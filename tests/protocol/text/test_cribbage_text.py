"""Cribbage as a person sees it and types it."""

from pathlib import Path

import pytest
import wcwidth

from parlour_protocol.games.cribbage import Board, Cut
from parlour_protocol.settings import Settings
from parlour_protocol.text.games.cribbage import CribbageRenderer
from parlour_protocol.text.games.cribbage.board import draw_board
from parlour_protocol.text.reader_context import WIDTH, Scene
from tests.cribbage_deals import in_play, open_prompt, peg, stacked
from tests.games import of_kind

SCENE = Scene(["Ann", "tyro"], [0], Settings())
RENDERER = CribbageRenderer(SCENE)


def beats(events):
    return [beat for event in events for beat in RENDERER.narrate(event)]


def told(events):
    return [" ".join(beat.text.split()) for beat in beats(events)]


def test_the_board_winds_with_two_pegs_each_and_the_skunk_line():
    assert draw_board(Board(121, 61, (43, 88), (38, 80)), SCENE).splitlines() == [
        "              10          20          30          40",
        " ..  ..... ..... ..... ..... ..... ..... ..... ..x.. ---.  X  You   43",
        " ..  ..... ..... ..... ..... ..... ..... ..... ..... -. |  O  tyro  88",
        "     80          70        S 60          50           | |",
        ".--- o.... ..... ..... ..... ..... ..... ..... ..... -' |",
        "| .- ..... ..... ..... ..... ..... ..... ..... ..X.. ---'",
        "| |           90         100         110         120",
        "| '- ..... ..... ..... ..... ..... ..... ..... ..... *",
        "'--- ..... ..O.. ..... ..... ..... ..... ..... ..... *",
    ]


def test_a_board_of_any_length_has_every_hole_and_fits_the_screen():
    scene = Scene(["猫" * 20, "犬" * 20], [], Settings(colour=True))
    for target in range(31, 362, 3):
        board = draw_board(Board(target, target // 2, (target, 0), (7, 0)), scene)
        assert max(map(wcwidth.width, board.splitlines())) <= WIDTH
        bends = board.count("-.") + board.count(".-")
        # Each lane has two holes to wait in. Four pegs stand in holes, and one game hole is empty.
        assert board.count(".") - bends == 2 * (target + 2) - 5
        assert (board.count("S"), board.count("*")) == (1, 1)


@pytest.mark.parametrize(
    ("dealer", "verdict"), [(0, "card deals."), (1, "card deals, and here ace is high.")]
)
def test_an_ace_that_loses_the_cut_is_explained(dealer, verdict):
    assert told([Cut(("AD", "QS"), dealer)]) == [f"You cut AD. tyro cuts QS. The lower {verdict}"]


def test_every_point_in_the_play_is_given_its_reason():
    table = in_play("4C 5C KC QC", "6D 5D KD QD", "9H", "4C 6D")
    assert told(peg(table, "5C 5D KC go")) == [
        "tyro plays 5C: 15.",
        "tyro pegs 2 for fifteen and 3 for a run of three. (You 0, tyro 5)",
        "You play 5D: 20.",
        "You peg 2 for a pair. (You 2, tyro 5)",
        "tyro plays KC: 30.",
        "You say go.",
        "tyro pegs 1 for the go. (You 2, tyro 6)",
    ]


@pytest.fixture
def shows():
    table = in_play("4C 4D 5H JS", "2C 8D QH KD", "6S")
    return of_kind(peg(table, "4C 2C 4D 8D 5H go KD JS QH"), "show")


def test_a_show_is_called_item_by_item_with_a_step_for_each(shows):
    assert told(shows[:1])[:-1] == [
        "tyro's hand: 4C 4D 5H JS with 6S",
        "5H JS fifteen 2",
        "4C 5H 6S fifteen 4",
        "4D 5H 6S fifteen 6",
        "4C 4D and a pair is 8",
        "4C 5H 6S and a run of three is 11",
        "4D 5H 6S and a run of three is 14",
        "JS and his nobs is 15",
    ]
    assert sum(beat.step for beat in beats(shows[:1])) == 7


def test_a_hand_worth_nothing_is_nineteen(shows):
    assert "nineteen" in told(shows[1:2])[1]


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("5h kd", "discard 5H KD"),
        ("10♣, k", "discard TC KD"),
        ("5 5", "discard 5C 5H"),
        ("5c 5", "discard 5C 5H"),
        ("Throw a k", "discard AS KD"),
        ("ask", "discard AS KD"),
        ("g", "go"),
        (" GO ", "go"),
        ("goodbye", None),
        ("look", None),
    ],
)
def test_a_move_can_be_typed_as_people_would(line, action):
    assert RENDERER.read_move(line, stacked("", "AS 5C 5H 7D TC KD", "2H").prompt(0)) == action


@pytest.mark.parametrize(
    ("line", "reason"),
    [("5 k", "Which five: 5C or 5H?"), ("9 k", "hold no nine"), ("k k", "hold no other king")],
)
def test_a_rank_that_is_not_just_one_card_is_asked_about(line, reason):
    with pytest.raises(ValueError, match=reason):
        RENDERER.read_move(line, stacked("", "AS 5C 5H 7D TC KD", "2H").prompt(0))


@pytest.mark.parametrize(
    ("plays", "question"),
    [
        ("", "Lead a card"),
        ("TC", "Count 10. Play a card"),
        ("TC TD 5C", "Count 25. Play 2D or 6D"),
        ("TC TD KC", "Count 30. Nothing fits: type g for go"),
    ],
)
def test_the_question_gives_the_count_and_what_fits(plays, question):
    table = in_play("TC 5C KC QC", "TD 2D 6D JD", "9H", plays)
    assert RENDERER.question(open_prompt(table)) == question


def test_looking_shows_all_that_somebody_coming_back_needs():
    view = in_play("TC 5C KC QC", "TD 2D 6D JD AH 2H", "9H", "TC TD 5C").game.view(0)
    assert RENDERER.table(view, 0).splitlines()[10:] == [
        "Deal 1: your crib. The game is to 121.",
        "The starter is 9H. Laid away: AH 2H.",
        "You have played TD.",
        "tyro has played TC 5C.",
        "The count is 25: TC TD 5C.",
        "Your hand:  2D 6D JD",
    ]


def test_the_last_screen_tells_of_a_skunk():
    outcome = in_play("", "", "JH", scores=(120, 59)).outcome
    ending = RENDERER.ending(outcome.detail, outcome.scores)
    assert ending.endswith("tyro is skunked, short of 61: that counts as two games.")


def at_a_claim(club):
    ann = club.person("cribbage muggins seed=transcript")
    while not ann.turn.view.showing:
        ann.move()
    return ann


def test_the_example_of_muggins_is_what_the_screen_shows(club):
    page = (Path(__file__).parents[3] / "docs/games/cribbage.md").read_text("utf-8")
    ann = at_a_claim(club)
    screen = ann.seen.replace("\r\n", "\n") + ann.keys("12")
    assert page.split("```muggins\n")[1].partition("```")[0] in screen


@pytest.mark.parametrize(
    ("typed", "news"),
    [
        ("20", "That is 16, not 20. You peg 16."),
        ("claim 16", "    You peg 16."),
        ("Nineteen", "tyro takes the 16 that you missed."),
        ("7s", "type its points as a number"),
        ("30", "from 0 to 29"),
        ("8 8", "like 'claim 8'"),
        ("look", "Your hand:  4S 7S 8S 9S  with 7D"),
    ],
)
def test_a_claim_is_typed_as_a_number(club, typed, news):
    assert news in at_a_claim(club).type(typed)
