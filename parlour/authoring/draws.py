"""`self.chance`, from which an author's rules take all their luck."""

from collections.abc import Iterable
from typing import TypeVar

from parlour.authoring.value_types import in_order
from parlour_engine.chance import Chance, Stream

T = TypeVar("T")


class Draws:
    """Each call reads a stream of its own, `draw 1`, `draw 2` and so on, so a copy is cheap."""

    __slots__ = ("_count", "_source")

    def __init__(self, source: Chance, count: int = 0) -> None:
        self._source, self._count = source, count

    def _next_stream(self) -> Stream:
        self._count += 1
        return self._source.stream(f"draw {self._count}")

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return self._next_stream().shuffled(in_order(items))

    def deal(self, pack: Iterable[T], hands: int, size: int) -> tuple[list[list[T]], list[T]]:
        """Shuffles the pack. Returns that many hands of `size` cards, and the other cards."""
        cards = self.shuffled(pack)
        if hands * size > len(cards):
            raise ValueError(f"{len(cards)} cards are too few for {hands} hands of {size}.")
        dealt = [cards[hand * size : (hand + 1) * size] for hand in range(hands)]
        return dealt, cards[hands * size :]

    def dice(self, count: int, sides: int = 6) -> list[int]:
        """Rolls `count` dice, each numbered from 1."""
        stream = self._next_stream()
        return [1 + stream.below(sides) for _ in range(count)]

    def choice(self, items: Iterable[T]) -> T:
        if not (choices := list(in_order(items))):
            raise ValueError("There is nothing to choose from.")
        return self._next_stream().choice(choices)


def copy_draws(draws: Draws) -> Draws:
    return Draws(draws._source, draws._count)


def draws_made(draws: Draws) -> int:
    return draws._count
