"""Bots that are on offer at a real server."""

import pytest

from parlour.failure import Failure
from tests.bot_commands import AT_RANDOM, ONE_DEAL, arena, parlour, write_bot

pytestmark = pytest.mark.slow


def estimates(results):
    return [(bot["wins"], bot["score"], bot["forfeits"]) for bot in results["bots"]]


def test_a_player_on_a_server_measures_the_same_as_it_does_here(server, tmp_path):
    run = "cribbage", write_bot(tmp_path, AT_RANDOM)
    flags = ONE_DEAL, "--games=6", "--seed=1", "--workers=1"
    there = arena(*run, "player:tyro", *flags, "--server", server.address)
    assert estimates(there) == estimates(arena(*run, "tyro", *flags))


def test_a_local_bots_illegal_move_forfeits_a_game_on_the_server(server, tmp_path):
    bot = write_bot(tmp_path, "def decide(prompt): return 'play ZZ'")
    flags = ONE_DEAL, "--games=2", "--workers=1", "--records", tmp_path / "out"
    local, remote = arena("hearts", bot, "player:tyro", *flags, "--server", server.address)["bots"]
    assert (local["faults"]["illegal"], remote["wins"]["mean"]) == (2, 1)
    assert parlour("replay", *tmp_path.glob("out/*"))[1].count(" holds.") == 2


def test_a_player_that_never_answers_forfeits(server):
    sleeper = server.client(name="arena-sleeper")
    sleeper.ok("offer", games=["pairs"], clock=0.01)
    flags = "--games=2", "--clock=0.05", "--workers=1", "--server", server.address
    [bot] = arena("pairs", "player:arena-sleeper", *flags)["bots"]
    sleeper.close()
    assert (bot["faults"]["hang"], bot["wins"]["mean"]) == (2, 0)


def test_a_player_who_is_not_on_offer_is_named(server):
    with pytest.raises(Failure, match="nobody"):
        arena("pairs", "player:nobody", "--workers=1", "--server", server.address)
