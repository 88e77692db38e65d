"""What the compiled games of `parlour.envs.batch` share: random numbers, and writing observations.

Each `put` function writes one field into a row of zeros, and returns where the next field begins.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.jit import jit_entry_point, jit_internal, jit_unspecialised

Record: TypeAlias = Any
"""One game. Numba reads its fields as attributes, which no annotation can say."""
Records: TypeAlias = NDArray[np.void]
Numbers: TypeAlias = NDArray[Any]


@jit_internal
def random_bits(seed: int, index: int) -> np.uint64:
    """Number `index` of a seed's stream: the SplitMix64 generator."""
    bits = np.uint64(seed) + np.uint64(index) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed: np.uint64 = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return mixed


@jit_unspecialised
def below(seed: int, index: int, bound: int) -> int:
    return int(random_bits(seed, index) >> np.uint64(32)) * bound >> 32


@jit_internal
def shuffle(game: Record, count: int) -> None:
    """Brings `count` cards, drawn at random, to the top of the game's pack."""
    for place in range(count):
        game.draws += 1
        other = place + below(game.seed, game.draws, 52 - place)
        game.pack[place], game.pack[other] = game.pack[other], game.pack[place]


@jit_unspecialised
def put(row: Numbers, at: int, value: float) -> int:
    row[at] = value
    return at + 1


@jit_unspecialised
def put_one_of(row: Numbers, at: int, size: int, index: int, known: bool) -> int:
    if known:
        row[at + index] = 1
    return at + size


@jit_entry_point
def first_masked(masks: Numbers, actions: Numbers) -> int:
    """The first game whose action is not allowed, or -1."""
    for game, action in enumerate(actions):
        if not (0 <= action < masks.shape[1] and masks[game, action]):
            return game
    return -1


@jit_entry_point
def choose_at_random(masks: Numbers, seed: int, actions: Numbers, allowed: Numbers) -> None:
    """`allowed` is scratch space, with one more place than there are actions."""
    for game, mask in enumerate(masks):
        count = 0
        for action in range(len(mask)):
            allowed[np.uint64(count)] = action
            count += mask[action]
        actions[game] = allowed[below(seed, game, count)]
