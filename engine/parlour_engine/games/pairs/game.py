"""The rules of pairs: the deal, taking a pair, and the end."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from parlour_engine.chance import Chance
from parlour_engine.games.game import Game, mean
from parlour_engine.games.pairs.grid import PLACES, action_for, closed_up, pair_in, touching_pairs
from parlour_protocol.cards import PACK, Card
from parlour_protocol.events import Event
from parlour_protocol.games.pairs import (
    LETTERS,
    SPEC,
    LaidOut,
    Paired,
    PairsDetail,
    PairsOptions,
    PairsSetup,
    PairsStats,
    PairsView,
)


class Pairs(Game[PairsOptions, PairsSetup, PairsView]):
    spec = SPEC

    def __init__(
        self, seats: int, options: PairsOptions, setup: PairsSetup, chance: Chance
    ) -> None:
        super().__init__(seats, options, setup, chance)
        self.grid: Sequence[Card] = ()
        self.stock: Sequence[Card] = ()
        self.removed: Sequence[Card] = ()

    def start(self) -> list[Event]:
        deck = self._deck()
        self.grid, self.stock = tuple(deck[:PLACES]), tuple(deck[PLACES:])
        return [LaidOut(self.grid, len(self.stock))]

    def _deck(self) -> list[Card]:
        """The deck of the first deal that is stacked, or that opens with a legal move."""
        decks, deal = self.setup.decks, 1
        while True:
            deck = self.chance.deck(deal, decks)
            if (deal <= len(decks) and decks[deal - 1]) or touching_pairs(deck[:PLACES]):
                return deck
            deal += 1

    def to_act(self) -> Sequence[int]:
        return (0,) if touching_pairs(self.grid) else ()

    def legal(self, seat: int) -> Sequence[str]:
        return list(map(action_for, touching_pairs(self.grid)))

    def objection(self, seat: int, action: str) -> str:
        first, second = pair_in(action)
        if first == second:
            return "Name two different places."
        if second >= len(self.grid):
            return f"There is no card at {LETTERS[second]}."
        both = f"{LETTERS[first]} ({self.grid[first]}) and {LETTERS[second]} ({self.grid[second]})"
        if self.grid[first][0] != self.grid[second][0]:
            return f"{both} are not the same rank."
        return f"{both} are not touching."

    def apply(self, seat: int, action: str) -> list[Event]:
        pair = pair_in(action)
        places = tuple(LETTERS[place] for place in pair)
        cards = tuple(self.grid[place] for place in pair)
        drawn, self.stock = self.stock[:2], self.stock[2:]
        self.grid = (*closed_up(self.grid, pair), *drawn)
        self.removed = (*self.removed, *cards)
        return [Paired(seat, places, cards, drawn, self.grid, len(self.stock))]

    def view(self, seat: int | None) -> PairsView:
        return PairsView(
            options=self.options,
            phase="play" if self.to_act() else "over",
            grid=self.grid,
            stock=len(self.stock),
            removed=self.removed,
        )

    def may_know(self, seat: int | None) -> dict[str, object]:
        return {"stock": len(self.stock)}

    def scores(self) -> Sequence[int]:
        return (len(self.removed),)

    def winners(self) -> list[int]:
        return [] if self.grid else [0]

    def detail(self) -> PairsDetail:
        return PairsDetail(self.grid, len(self.stock), stuck=bool(self.grid) and not self.to_act())

    @classmethod
    def imagine(cls, view: PairsView, seat: int, chance: Chance) -> Self:
        game = cls(1, view.options, PairsSetup(), chance)
        game.grid, game.removed = tuple(view.grid), tuple(view.removed)
        seen = {*view.grid, *view.removed}
        game.stock = tuple(chance.stream("unseen").shuffled(c for c in PACK if c not in seen))
        return game

    def copy(self) -> Self:
        return self.shallow_copy()

    def tally(self, seat: int, won: bool, totals: Counter[str]) -> None:
        totals["cards"] += len(self.removed)
        totals["streak"] = totals["streak"] + 1 if won else 0
        totals["best_streak"] = max(totals["best_streak"], totals["streak"])

    @classmethod
    def statistics(cls, totals: Counter[str]) -> PairsStats:
        return PairsStats(
            played=totals["played"],
            won=totals["won"],
            mean_cards=mean(totals["cards"], totals["played"]),
            streak=totals["streak"],
            best_streak=totals["best_streak"],
        )
