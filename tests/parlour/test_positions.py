import random
import re
from pathlib import Path

import pytest
from attrs import evolve

from parlour import imagine, new_game, position
from tests.games import GAMES

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "games"
IN_THE_GUIDE = re.findall(r"^\| (\w+) \| `(\w+=.+?)` \|", (ROOT / "docs/bots.md").read_text(), re.M)


def prompts_of(name, seed, most=60, **options):
    game, luck = new_game(name, seed=seed, **options), random.Random(seed)
    for _ in range(most):
        if game.to_act():
            yield (prompt := game.prompt(game.to_act()[0]))
            game.apply(prompt.seat, luck.choice(prompt.legal))


@pytest.mark.parametrize("name", GAMES)
def test_each_example_in_the_guide_can_be_played_on(name):
    prompt = eval(f"position(name, {dict(IN_THE_GUIDE)[name]})")
    assert imagine(prompt).apply(prompt.seat, prompt.legal[0])


@pytest.mark.parametrize("seeds", [1, pytest.param(12, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("name", "parts", "options"),
    [
        ("hearts", "phase hand trick hearts_broken", {"hands": 1}),
        ("hearts", "phase hand trick tricks passed received points", {"hands": 1, "jack": True}),
        ("cribbage", "hand pile", {}),
        ("cribbage", "hand played dealer starter discarded scores", {}),
        ("pairs", "grid stock", {}),
        ("gambler", "phase cash ious tickets bets", {"seats": 3}),
        ("chessguess", "squares queries found misses", {}),
    ],
)
def test_a_position_from_a_real_game_can_be_written_from_some_parts(name, parts, options, seeds):
    for seed in range(seeds):
        for real in list(prompts_of(name, seed, **options))[seed % 2 :: 2]:
            given = {part: getattr(real.view, part) for part in parts.split()}
            written = position(name, seat=real.seat, **given, **options)
            assert written.legal == real.legal
            assert {part: getattr(written.view, part) for part in given} == given


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hearts", {"queen_breaks": True, "first_trick_points": True}),
        ("hearts", {"break_hearts": False}),
        ("cribbage", {"muggins": True}),
        ("gambler", {"seats": 5}),
        ("pairs", {}),
        ("chessguess", {"variant": "full"}),
    ],
)
def test_no_real_position_is_called_impossible(name, options):
    for seed in range(6):
        for prompt in prompts_of(name, seed, 250 if name != "chessguess" else 10, **options):
            assert imagine(prompt).prompt(prompt.seat) == prompt


def test_made_up_tricks_give_the_points_and_the_cards_that_were_asked_for():
    hand = "2S 9D 4H 5C KC 3D 7S"
    view = position("hearts", hand=hand, points=[0, 13, 2, 0], gone="AS", unseen="KS").view
    played = {card for trick in view.tricks for _, card in trick}
    assert view.points == (0, 13, 2, 0)
    assert played & {"AS", "KS", "QS"} == {"AS", "QS"}


def test_tricks_can_be_written_without_their_seats():
    hand = "3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD"
    view = position("hearts", hand=hand, tricks=["2c ac 3c 10c"]).view
    assert view.tricks == (((3, "2C"), (0, "AC"), (1, "3C"), (2, "TC")),)


def test_the_other_games_work_out_what_follows():
    layout = {"a1": "R", "h8": "K", "c7": "Q", "h2": "B", "f1": "N"}
    assert position("chessguess", layout=layout, queries="b1").view.queries == {"b1": 1}
    assert len(position("chessguess", variant="attacks").view.queries) == 64
    assert position("pairs", grid="5H 5D", stock=11).legal == ("pair A B",)
    assert position("cribbage", muggins=True, showing="5H 5D 5C JS").legal[0] == "claim 0"


def test_an_added_games_position_replaces_parts_of_an_opening():
    prompt = position(
        EXAMPLES / "liars.py", cup={1: [6] * 5}, turn=1, seat=1, bid=(10, 5), bidder=0
    )
    assert (prompt.view.cup[1], prompt.legal) == ([6] * 5, ("bid 10 6", "liar"))


@pytest.mark.parametrize(
    ("name", "parts", "complaint"),
    [
        ("hearts", {}, "needs a `hand`"),
        ("hearts", {"hnad": "QS"}, "`hnad` is not a part or an option of hearts: try phase"),
        ("hearts", {"hand": "QS 1X"}, "'1X' is not a card"),
        ("hearts", {"hand": "2C 3C"}, "two of clubs was led"),
        ("hearts", {"hand": "QS", "scores": [1]}, "an entry for each of 4 seats"),
        ("cribbage", {"hand": "5H 6H 7H 8H 9H"}, "six cards, not 5"),
        ("cribbage", {"hand": "5H 6H", "pile": "KS KD KC KH"}, "a count of 40"),
        ("pairs", {"grid": "5H 5D 9C KC"}, "one nine cannot be left"),
        ("gambler", {"cash": [10, 10], "ious": [0]}, "`ious` must have an entry"),
        ("gambler", {"cash": "lots"}, "`cash` must be a list"),
        ("chessguess", {"queries": {"j9": 1}}, "'j9' is not a square"),
        (EXAMPLES / "liars.py", {"cup": {0: [7] * 5}}, "not a roll"),
        (EXAMPLES / "liars.py", {"cup": {1: [6] * 5}}, "seat 0 would see `cup`"),
    ],
)
def test_a_position_that_cannot_be_written_says_why(name, parts, complaint):
    with pytest.raises(ValueError, match=complaint):
        position(name, **parts)


@pytest.mark.parametrize(
    ("name", "changes", "complaint"),
    [
        ("hearts", {"hand": ("QS", "2H")}, "a hand has 13 cards, not 2"),
        ("hearts", {"phase": "play", "trick": ((3, "??"),)}, "is not a card"),
        ("cribbage", {"hand": ("5H",) * 6}, "five of hearts is there twice"),
        ("cribbage", {"phase": "play"}, "needs a starter"),
        ("pairs", {"stock": 3}, "make 18 cards, not 52"),
        ("gambler", {"current": 1}, "turn of seat 1"),
        ("chessguess", {"squares": ("a1",)}, "must name 5 squares"),
        ("chessguess", {"squares": ("a1", "a2", "a3", "a4", "a5"), "queries": {"h8": 5}}, "layout"),
    ],
)
def test_imagine_names_what_is_wrong_with_a_position(name, changes, complaint):
    prompt = new_game(name, seed=1).prompt(0)
    with pytest.raises(ValueError, match=f"This position cannot be: .*{complaint}"):
        imagine(evolve(prompt, view=evolve(prompt.view, **changes)))
