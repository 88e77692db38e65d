"""The referee of pairs."""

from itertools import combinations
from types import MappingProxyType

from parlour_clients.conformance.patterns import AnyOrder, Message
from parlour_clients.conformance.referees.referee import Referee

_LETTERS = "ABCDEFGHIJKLMNO"


def _touch(one: int, other: int) -> bool:
    return abs(one // 5 - other // 5) <= 1 and abs(one % 5 - other % 5) <= 1


class PairsReferee(Referee):
    game = "pairs"
    seat_range = (1, 1)
    defaults = MappingProxyType({})

    def __init__(self, setup: Message) -> None:
        super().__init__(setup, {})
        self.cards: list[str] = list(setup["decks"][0])
        """The grid, and then the stock."""
        self.removed: list[str] = []

    def to_act(self) -> list[int]:
        return [0] if self.legal(0) else []

    def legal(self, seat: int) -> list[str]:
        return self._pairs(alike=True, touching=True)

    def illegal(self, seat: int) -> list[str]:
        unlike = self._pairs(alike=False, touching=True)
        return [*self._pairs(alike=True, touching=False), *unlike[:1], "pair A A"]

    def apply(self, seat: int, action: str) -> None:
        taken = [self.cards[_LETTERS.index(letter)] for letter in action.split()[1:]]
        self.removed += taken
        self.cards = [card for card in self.cards if card not in taken]

    def view(self, seat: int | None) -> Message:
        return {
            "options": self.options,
            "phase": "play" if self.to_act() else "over",
            "grid": self.cards[:15],
            "stock": len(self.cards[15:]),
            "removed": AnyOrder(self.removed),
        }

    def result(self) -> Message:
        return {"scores": [len(self.removed)], "winners": [] if self.cards else [0]}

    def _pairs(self, alike: bool, touching: bool) -> list[str]:
        return [
            f"pair {_LETTERS[one]} {_LETTERS[other]}"
            for (one, card), (other, mate) in combinations(enumerate(self.cards[:15]), 2)
            if (card[0] == mate[0], _touch(one, other)) == (alike, touching)
        ]
