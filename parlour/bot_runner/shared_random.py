"""Lets the Python bots in one game draw from one seeded sequence, although each has a process.

So a seed decides their moves, and two bots that move at random do not copy each other. The global
generators of `random` and `numpy.random` are both Mersenne Twisters. A bot's process counts the
32-bit words that the bot draws from each, and the others skip that many.

A bot that seeds a generator itself leaves the sequence for the rest of that game. It cannot choose
another bot's numbers.
"""

import random
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeAlias

from attrs import define

# A Mersenne Twister's state is a block of this many words, and then an index into the block.
_BLOCK = 624
# Counting takes 10 µs a block. A bot that draws more in one call also leaves the sequence.
_MOST_BLOCKS = 2000

_State: TypeAlias = tuple[Sequence[int], int]


@define
class Draws:
    """The state of one game's sequence, which the runner passes from bot to bot."""

    seed: int
    words: list[int] | None
    """How many have been drawn from each generator, or None if there is only one bot to draw."""


class GlobalGenerators:
    """The side of the bot's process."""

    def __init__(self) -> None:
        self._counters: list[_Counter] = []

    def seed(self, seed: int, is_shared: bool) -> None:
        random.seed(seed)
        generators = [(_python_state(), random.randbytes)] if is_shared else []
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed)
            generators += [(partial(_numpy_state, numpy), numpy.random.bytes)] if is_shared else []
        self._counters = [_Counter(place, *each) for place, each in enumerate(generators)]

    def skip_to(self, words: Sequence[int]) -> None:
        for counter in self._counters:
            if (behind := words[counter.place] - counter.words) > 0:
                counter.draw(4 * behind)

    def count(self, words: list[int]) -> None:
        """Adds to `words` what the bot has drawn since `skip_to`."""
        for counter in self._counters:
            if counter.update():
                words[counter.place] = counter.words
            else:
                self._counters = [each for each in self._counters if each is not counter]


class _Counter:
    """Counts the words that one generator has given since it was seeded."""

    def __init__(
        self, place: int, state: Callable[[], _State], draw: Callable[[int], object]
    ) -> None:
        self.place, self.draw, self.words = place, draw, 0
        self._state = state
        block, self._index = state()
        self._mark = block[1]
        """One word of the block, which is enough to tell it from another."""
        self._follower = random.Random(0)
        """Always at the end of the same block."""
        self._follower.setstate((random.Random.VERSION, (*map(int, block), _BLOCK), None))

    def update(self) -> bool:
        """Returns False if drawing does not lead to the state that the generator is now in."""
        (block, index), blocks = self._state(), 0
        while self._mark != block[1]:
            if (blocks := blocks + 1) > _MOST_BLOCKS:
                return False
            self._follower.getrandbits(32 * _BLOCK)
            self._mark = self._follower.getstate()[1][1]
        drawn, self._index = blocks * _BLOCK + index - self._index, index
        self.words += drawn
        return drawn >= 0


def _numpy_state(numpy: Any) -> _State:
    state: _State = numpy.random.get_state()[1:3]
    return state


@cache
def _python_state() -> Callable[[], _State]:
    """`random.getstate` would add a third to the cost of a quick bot's move.

    So where the generator has the layout that CPython gives it, its memory is read in place.
    """
    import ctypes

    def copied() -> _State:
        state = random.getstate()[1]
        return state[:_BLOCK], state[_BLOCK]

    generator = getattr(random.random, "__self__", None)
    if sys.implementation.name != "cpython" or type(generator) is not random.Random:
        return copied
    address = id(generator) + object.__basicsize__
    memory = memoryview((ctypes.c_uint32 * (1 + _BLOCK)).from_address(address)).cast("B").cast("I")
    block = memory[1:]
    return (lambda: (block, memory[0])) if (tuple(block), memory[0]) == copied() else copied
