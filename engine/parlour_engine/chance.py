"""All of a table's chance: named streams, which anybody can reproduce from the seed and salts."""

from collections.abc import Iterable, Sequence
from hashlib import sha256, shake_256
from struct import unpack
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

    __slots__ = ("_input", "_read", "_unused")

    def __init__(self, *parts: str) -> None:
        encoded = (part.encode() for part in parts)
        self._input = b"".join(len(part).to_bytes(4) + part for part in encoded)
        self._read = 0
        self._unused: list[int] = []
        """Numbers of four bytes that have been read, the next one last."""

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, each as likely as any other."""
        while True:
            if not self._unused:
                self._read_on()
            number = self._unused.pop()
            if number < 2**32 - 2**32 % bound:
                return number % bound

    def _read_on(self) -> None:
        start, self._read = self._read, max(_FIRST_READ, 2 * self._read)
        output = shake_256(self._input).digest(self._read)[start:]
        self._unused = list(unpack(f">{len(output) // 4}I", output)[::-1])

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
        return [*top, *(card for card in pack if card not in top)] if top else pack
