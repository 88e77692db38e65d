"""Every game's `copy` has the whole state, and shares nothing that a move changes."""

from copy import deepcopy
from random import Random

import pytest

from parlour_engine.games.game import Game
from tests.games import RULES, new_table


def state_of(thing):
    """All of the state, hidden parts and statistics included, as values that can be compared."""
    if hasattr(thing, "__dict__") and type(thing).__eq__ is object.__eq__:
        return {name: state_of(part) for name, part in vars(thing).items()}
    return deepcopy(thing)


def changes_its_original(game, copy_of):
    """Plays a whole game, making each move in a new copy. Returns whether any original changed."""
    luck, originals = Random(1), []
    while seats := game.to_act():
        originals.append((game, state_of(game)))
        game = copy_of(game)
        assert state_of(game) == originals[-1][1]
        game.apply(seats[0], luck.choice(game.legal(seats[0])))
    return any(state_of(original) != state for original, state in originals)


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("default", [False, True], ids=["its own copy", "the default copy"])
def test_playing_on_in_a_copy_leaves_the_original_as_it_was(name, default):
    copy_of = Game.copy if default else RULES[name].copy
    assert not changes_its_original(new_table(name).game, copy_of)


@pytest.mark.parametrize("name", ["hearts", "cribbage", "gambler", "chessguess"])
def test_a_copy_that_shares_its_lists_is_noticed(name):
    assert changes_its_original(new_table(name).game, Game.shallow_copy)
