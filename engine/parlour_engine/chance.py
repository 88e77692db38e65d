"""All of a table's chance: named streams, which anybody can reproduce from the seed and salts."""

from collections.abc import Iterable, Sequence
from hashlib import sha256, shake_256
from typing import TypeVar

from attrs import frozen

from parlour_protocol.cards import PACK, Card

T = TypeVar("T")

# Enough to shuffle a pack. SHAKE cannot be read bit by bit, so a longer read starts again.
_FIRST_READ = 256


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


class Stream:
    """The SHAKE-256 output for some strings, each written after its length."""

    __slots__ = ("_input", "_output", "_used")

    def __init__(self, *parts: str) -> None:
        encoded = (part.encode() for part in parts)
        self._input = b"".join(len(part).to_bytes(4) + part for part in encoded)
        self._output = b""
        self._used = 0

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, each as likely as any other."""
        unbiased = 2**32 - 2**32 % bound
        while True:
            start = self._used
            self._used += 4
            if self._used > len(self._output):
                self._output = shake_256(self._input).digest(max(_FIRST_READ, 2 * start))
            number = int.from_bytes(self._output[start : self._used])
            if number < unbiased:
                return number % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for place in range(len(result) - 1, 0, -1):
            other = self.below(place + 1)
            result[place], result[other] = result[other], result[place]
        return result


@frozen
class Chance:
    seed: str
    salts: Sequence[str] = ()

    def stream(self, name: str) -> Stream:
        """The stream for one purpose, from its beginning."""
        return Stream(self.seed, *self.salts, name)

    def deck(self, deal: int, stacked: Sequence[Sequence[Card]] = ()) -> list[Card]:
        """The pack for a deal, counted from 1: any stacked cards, then the rest as shuffled."""
        pack = self.stream(f"deal {deal}").shuffled(PACK)
        top = stacked[deal - 1] if deal <= len(stacked) else ()
        return [*top, *(card for card in pack if card not in top)]
