import copy
import doctest
import pickle
import random
import runpy
from pathlib import Path

import pytest
from attrs import evolve

import parlour
from parlour import imagine, new_game
from parlour_protocol.codec import plain
from parlour_protocol.requests import Act
from tests.games import GAMES, REGISTRY, RULES
from tests.lobbies import Guest

ROOT = Path(__file__).parents[2]
LIARS = ROOT / "examples" / "games" / "liars.py"


@pytest.mark.parametrize("name", GAMES)
def test_a_new_game_gives_the_prompts_that_the_server_sends(name, parlour):
    game, guest, luck = new_game(name, seed=7), Guest(parlour), random.Random(0)
    table = guest.create(name, *["me"] * game.seats, seed="7")
    for _ in range(60):
        sent = guest.prompts.pop(luck.randrange(len(guest.prompts)))
        assert plain(game.prompt(sent.seat)) == plain(evolve(sent, table="local"))
        guest.request(Act(table, sent.turn, action := luck.choice(sent.legal)))
        game.apply(sent.seat, action)
        assert sorted(prompt.seat for prompt in guest.prompts) == list(game.to_act())
        if not guest.prompts:
            break


@pytest.mark.parametrize("name", [*GAMES, LIARS])
def test_a_bad_move_changes_nothing_in_any_copy(name):
    new = new_game(name, seed=1)
    prompt = new.prompt(new.to_act()[0])
    imagined = imagine(prompt)
    for game in new, imagined, imagined.copy(), copy.deepcopy(new):
        assert isinstance(game, parlour.Game)
        with pytest.raises(ValueError, match="not the turn of seat 9: the game waits for seat 0"):
            game.apply(9, prompt.legal[0])
        with pytest.raises(ValueError, match=r"\w+"):
            game.apply(prompt.seat, "fly away")
        assert game.prompt(prompt.seat) == prompt
    new.copy().apply(prompt.seat, parlour.tyro(prompt))
    assert new.prompt(prompt.seat) == prompt


def test_a_move_is_read_as_the_server_reads_it_and_the_reason_is_the_servers():
    game = imagine(parlour.position("hearts", hand="QS 9D", trick="KS"))
    with pytest.raises(ValueError, match="You must follow suit"):
        game.apply(0, "play 9D")
    with pytest.raises(TypeError, match="An action is a string"):
        game.apply(0, 3)
    assert game.apply(0, "PLAY qs")[0].card == "QS"


def test_a_finished_game_takes_no_move():
    game = imagine(parlour.position("pairs", grid="5H 5D"))
    game.apply(0, "pair A B")
    with pytest.raises(ValueError, match="The game is over"):
        game.apply(0, "pair A B")


@pytest.mark.parametrize("name", GAMES)
def test_an_imagined_game_is_still_its_rules_and_can_be_pickled(name):
    game = imagine(new_game(name, seed=1).prompt(0))
    loaded = pickle.loads(pickle.dumps(game))
    assert isinstance(loaded, RULES[name])
    assert loaded.prompt(0) == game.prompt(0)


def test_a_game_from_a_class_works_with_the_rest_of_the_api():
    game = new_game(runpy.run_path(str(LIARS))["Liars"], seed=1, seats=3, dice=1)
    while game.to_act():
        prompt = game.prompt(game.to_act()[0])
        assert "Liar's dice" in parlour.describe(prompt)
        game.apply(prompt.seat, parlour.beginner(prompt))
    assert len(game.winners()) == 1


@pytest.mark.parametrize(
    ("name", "keywords", "advice"),
    [
        ("heart", {}, "try hearts, cribbage"),
        ("hearts", {"deals": 1}, "try target, hands"),
        ("hearts", {"hands": "1"}, "must be an integer"),
        ("hearts", {"seats": 3}, "has 4 seats, not 3"),
    ],
)
def test_an_unknown_game_or_option_says_what_to_do(name, keywords, advice):
    with pytest.raises(ValueError, match=advice):
        new_game(name, **keywords)


def test_isinstance_tells_the_prompts_of_the_games_apart():
    classes = [getattr(parlour, each) for each in parlour.__all__ if each[1:].endswith("Prompt")]
    prompts = [new_game(name, seed=1).prompt(0) for name in GAMES]
    for prompt in prompts:
        [own] = [each for each in classes if isinstance(prompt, each)]
        assert own.__name__.lower() == f"{prompt.game}prompt"
        assert own("local", prompt.game, 0, 1, prompt.view, prompt.legal, None) == prompt
    assert not isinstance("hearts", parlour.HeartsPrompt | parlour.Game)


@pytest.mark.parametrize(
    "level", ["beginner", "tyro", pytest.param("expert", marks=pytest.mark.slow)]
)
def test_each_level_moves_as_the_house_does(level):
    for seed in range(4):
        prompt = new_game("cribbage", seed=seed).prompt(0)
        assert getattr(parlour, level)(prompt) == REGISTRY["cribbage"].bot(level).decide(prompt)


@pytest.mark.parametrize("page", ["bots.md", "language-models.md"])
def test_the_sessions_in_the_docs_go_as_shown(page):
    failed, attempted = doctest.testfile(str(ROOT / "docs" / page), module_relative=False)
    assert attempted > failed == 0
