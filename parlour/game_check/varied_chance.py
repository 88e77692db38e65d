"""Chance that lists its draws, and that can make one of them come out differently."""

import random
from collections.abc import Iterable
from typing import NamedTuple, Self, TypeVar

from attrs import field, frozen

from parlour.game_check.source_lines import line_that_called
from parlour_engine.chance import Chance, Stream

T = TypeVar("T")


class Draw(NamedTuple):
    """One number from a stream, or one place in a shuffle."""

    stream: str
    call: int
    """How many times the stream had been used before."""
    place: int | None = None


@frozen
class VariedChance(Chance):
    """The same as `Chance(true_seed)` in every draw but `varied`, whatever its own `seed` is."""

    true_seed: str = ""
    varied: Draw | None = None
    draws: dict[Draw, str] | None = field(default=None, eq=False)
    """If given, it is filled with each draw so far, and the line of the game that made it."""

    def stream(self, name: str) -> Stream:
        return _VariedStream(self, name)

    def __deepcopy__(self, _: object) -> Self:
        return self


class _VariedStream(Stream):
    """It uses up the same numbers whether or not a draw is varied, so no other draw changes."""

    def __init__(self, chance: VariedChance, name: str) -> None:
        self._chance, self._name, self._calls = chance, name, 0
        self._fair = Stream(chance.true_seed, name)

    def below(self, bound: int) -> int:
        number = self._fair.below(bound)
        if draw := self._count_call([None] if bound > 1 else []):
            return self._another(number, bound, draw)
        return number

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = self._fair.shuffled(items)
        draw = self._count_call(range(len(result)) if len(result) > 1 else [])
        if draw and draw.place is not None:
            one, other = draw.place, self._another(draw.place, len(result), draw)
            result[one], result[other] = result[other], result[one]
        return result

    def _count_call(self, places: range | list[None]) -> Draw | None:
        """Lists this call's draws, and returns the one that must be varied, if there is one."""
        call, varied, draws = self._calls, self._chance.varied, self._chance.draws
        self._calls += 1
        if draws is not None:
            line = line_that_called()
            for place in places:
                draws.setdefault(Draw(self._name, call, place), line)
        is_this_call = varied and (varied.stream, varied.call) == (self._name, call)
        return varied if varied and is_this_call and varied.place in places else None

    def _another(self, number: int, bound: int, draw: Draw) -> int:
        luck = random.Random(f"{self._chance.true_seed} {draw}")
        return (number + luck.randrange(1, bound)) % bound
