import subprocess
import sys

import pytest

import parlour
from parlour_protocol.codec import encode, plain
from tests.games import GAMES, new_table


def opening_prompt(game):
    table = new_table(game)
    return table.prompt(min(table.turns))


def test_every_public_name_exists_and_an_unknown_name_does_not():
    assert all(getattr(parlour, name) for name in parlour.__all__)
    assert not hasattr(parlour, "Lobby")


def test_importing_parlour_loads_no_server_house_or_network_code():
    script = "import sys, parlour; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "parlour_engine.games" in loaded
    assert not loaded & {"trio", "sqlite3", "numpy", "parlour_bots", "parlour_engine.server"}
    assert "parlour.authoring" not in loaded


@pytest.mark.parametrize("spec", GAMES.values(), ids=list(GAMES))
def test_each_game_has_a_module_with_all_its_classes(spec):
    module = getattr(parlour, spec.name)
    public = [getattr(module, name) for name in module.__all__]
    assert all(each in public for each in (spec.view, spec.options, spec.detail, *spec.events))


@pytest.mark.parametrize("game", GAMES)
def test_an_imagined_game_fits_a_prompt_that_was_read_from_its_line(game):
    prompt = parlour.read_prompt(encode(opening_prompt(game)).decode())
    imagined = parlour.imagine(prompt)
    assert plain(imagined.view(prompt.seat)) == plain(prompt.view)
    assert tuple(imagined.legal(prompt.seat)) == prompt.legal


def test_the_seed_decides_what_is_imagined():
    prompt = opening_prompt("hearts")
    hands = [parlour.imagine(prompt, seed).view(1).hand for seed in (0, 0, 1, None, None)]
    assert hands[0] == hands[1]
    assert len(set(map(tuple, hands))) == 4


def test_a_rook_attacks_up_to_the_piece_that_blocks_it():
    counts = parlour.chessguess.attack_counts({"a1": "R", "a3": "N"})
    assert [counts[square] for square in ("a2", "a3", "a4", "b1")] == [1, 1, 0, 2]


def test_a_game_with_a_seed_is_the_same_every_time(server):
    def scores():
        options = {"options": {"hands": 2}, "seed": "again", "server": server.address}
        finish = parlour.play_game(lambda prompt: prompt.legal[0], "Cribbage", **options)
        assert (finish.seats, finish.faults, finish.result.players[1]) == ([0], 0, "tyro")
        return finish.result.scores

    assert scores() == scores()
