"""History, the review, and stepping through a finished game."""

import re
from pathlib import Path

import pytest
from attrs import evolve

from parlour_clients.screen.cards import with_suits
from tests.appraisers import appraise_all, appraise_one, by_place
from tests.clients.screen.headless_window import HeadlessWindow
from tests.games import REGISTRY, registry_with

EXAMPLES = Path(__file__).parents[3] / "examples/games"
SHORT = {"hearts": {"hands": 1}, "cribbage": {"target": 61}}


def finish(window, game, moves=12, how=by_place):
    """The window's player makes the last legal move each time, resigns, and opens the review."""
    parlour, guest = window.parlour, window.guest
    table = guest.create(game, options=SHORT.get(game, {}), seed="review")
    while window.settle() and guest.prompts and moves:
        guest.move(lambda prompt: prompt.legal[-1])
        moves -= 1
    guest.ask("resign", table=table)
    guest.prompts.clear()
    window.settle().press("h", "enter")
    appraise_all(parlour, how)
    window.settle()
    return table


def position(window, table, index):
    return window.guest.ok("replay", table=table, start=index, count=1)["frames"][0]


def move_number(window):
    return int(window.sees(r"move (\d+) of")[1])


def test_history_says_when_it_is_empty(window):
    window.press("h").sees("You have not finished a game yet")


def test_history_lists_the_newest_first_and_goes_on_to_older_games(window):
    for game in ["cribbage", *["pairs"] * 100, "hearts"]:
        window.guest.ok("resign", table=window.guest.create(game))
    window.guest.prompts.clear()
    window.settle().press("h").sees(r"▸ +\d{4}-\d\d-\d\d +Hearts +resigned +tyro1, tyro2, tyro3")
    window.press("end").sees("▸ +More")
    window.press("enter", "end").sees("▸ .* Cribbage")


def test_the_review_of_a_game_that_has_just_ended_shows_its_progress(window, parlour):
    window.plays("cribbage").press("1", "2", "x", "y", "r").sees(r"looking at \d+ decisions")
    appraise_one(parlour)
    window.settle().sees(r"█+·+ +[1-9]\d%")
    window.press("s").sees("move 0 of")
    assert window.press("n").caption == "The review is not ready yet."
    appraise_all(parlour)
    window.settle().press("esc").sees(r"(?s)Your play.*discard +1 ")
    window.press("tab").sees("tyro's play")
    window.press("esc").sees("A play again")


@pytest.mark.parametrize("game", REGISTRY)
def test_a_mistake_is_shown_where_it_was_made_and_can_be_retried(window, game):
    table = finish(window, game)
    cost = window.sees(r"▸ 1 cost +([\d.]+)")[1]
    window.press("enter").sees(rf"(?s)─ Why .*A mistake, costing {cost}%?\. Better: ")
    before = position(window, table, move_number(window))
    window.press("r").sees("Tab hint")
    assert window.guest.prompts[-1].table != table
    assert window.guest.got("prompt")[-1]["view"] == before["views"][0]


@pytest.mark.parametrize("game", REGISTRY)
def test_every_position_can_be_stepped_to(window, game):
    finish(window, game, moves=1)
    length = int(window.press("s").sees(r"move 0 of (\d+)")[1])
    assert [move_number(window.press("right")) for _ in range(length)] == [*range(1, length + 1)]
    assert window.press("right").caption.startswith("Game over")
    assert "resigns" in window.press("left").caption


@pytest.mark.parametrize("game", ["hearts", "cribbage"])
def test_every_hand_is_open_and_the_moves_are_marked(window, game):
    table = finish(window, game, moves=1)
    window.press("s", "end", "p", "w", "tab")
    for view in position(window, table, move_number(window))["views"]:
        window.sees(r"\W+".join(map(with_suits, view["hand"])))
    chosen, better = window.sees(r": (.*)\. A mistake.* Better: (.*)\.").groups()
    assert re.findall(r"\[(\w+[♣♦♥♠])", window.text) == chosen.split()[1:]
    assert re.findall(r"(\w+[♣♦♥♠])\*", window.text) == better.split()[1:]


def test_a_bet_on_two_dice_is_not_taken_for_a_card(window):
    def bets_better(game, prompt, action):
        return evolve(by_place(game, prompt, action), best="bet AC", cost=1, mistake=True)

    finish(window, "gambler", moves=1, how=bets_better)
    window.sees("better: bet AC")
    window.press("enter").sees("Better: bet AC")


def test_the_pieces_of_chess_guess_are_unmasked_from_the_start(window):
    finish(window, "chessguess", moves=2)
    board = [line[:45] for line in window.press("s").text.splitlines()[1:-2]]
    assert len(re.findall("[♚♛♜♝♞]", "".join(board))) == 5


def test_n_and_p_go_through_one_players_mistakes(window):
    finish(window, "hearts")
    window.press("s", "end")
    last, earlier = move_number(window.press("p")), move_number(window.press("p"))
    assert earlier < last == move_number(window.press("n"))
    assert window.press("n").caption == "This player made no later mistake."


@pytest.mark.parametrize("has_the_file", [True, False])
def test_an_outside_games_secrets_are_open(parlour, open_window, monkeypatch, has_the_file):
    parlour.registry = registry_with(EXAMPLES / "liars.py")
    parlour.restart()
    parlour.open_house()
    if has_the_file:
        monkeypatch.setattr(HeadlessWindow, "registry", parlour.registry)
    window = open_window()
    table = finish(window, "liars", moves=1)
    theirs = position(window, table, 0)["views"][1]["cup"][1]
    window.press("s").sees("tyro +" + " ".join(map(str, theirs)))


def test_a_review_that_an_outage_interrupts_is_asked_for_again(window, parlour):
    window.plays("cribbage").press("1", "2", "x", "y", "r", "s").disconnect()
    window.connect()
    appraise_all(parlour)
    window.settle().press("esc").sees("Your play")


def test_a_game_that_cannot_be_reviewed_says_why_and_can_still_be_stepped_through(window, parlour):
    window.plays("cribbage").press("1", "2", "x", "y")
    parlour.house.pop("expert").hang_up()
    window.press("r").sees("The house is not running")
    window.press("s").sees("move 0 of")
