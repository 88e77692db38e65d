"""Measures how far each move is behind the one that the search chose.

The move that wins a noisy search has had more than its share of luck, so the search's own figures
would make every other move look worse than it is. The trials use a fresh sample of deals.
"""

from collections.abc import Collection
from itertools import pairwise

from parlour_bots.hearts.bitboards import to_bitboard
from parlour_bots.hearts.evaluation import Floats, PlayoutResults
from parlour_bots.hearts.policy import policy_choices
from parlour_bots.hearts.search import Search

# There are 286 passes. All get the first of these shares of the deals, and only the best so many
# go on to the next. The 13 cards of a hand all get every deal.
_ROUNDS = ((0.04, 286), (0.2, 48), (1.0, 13))
_FEWEST_DEALS = 16


class Trials:
    def __init__(self, search: Search, best: int) -> None:
        """`search` must not be the one that chose `best`."""
        self.search, self.best = search, best
        self.gaps: dict[int, Floats] = {}
        """For each move that was measured, how much worse than the best it did in each deal."""
        self._results: dict[int, PlayoutResults] = {}
        choice = policy_choices(search.samples[:1])[0]
        self._distinct: list[int] = (1 << choice["cards"][: choice["count"]]).tolist()

    def move_for(self, action: str) -> int:
        """Of cards that are as good as each other, the lowest stands for all."""
        verb, *cards = action.split()
        move = to_bitboard(cards)
        return move if verb == "pass" else max(each for each in self._distinct if each <= move)

    def measure(self, moves: Collection[int], in_full: Collection[int]) -> None:
        left = list(dict.fromkeys(moves))
        for (share, _), (_, survivors) in pairwise(_ROUNDS):
            if len(left) > survivors:
                deals = slice(max(_FEWEST_DEALS, int(share * len(self.search.samples))))
                for move in left:
                    costs = self.search.playout_results(move, deals).cost
                    self.gaps[move] = costs - self.results(self.best).cost[deals]
                left = sorted(left, key=lambda move: self.gaps[move].mean())[:survivors]
        for move in (self.best, *in_full, *left):
            self.gaps[move] = self.results(move).cost - self.results(self.best).cost

    def results(self, move: int) -> PlayoutResults:
        """In all of the deals."""
        if move not in self._results:
            self._results[move] = self.search.playout_results(move)
        return self._results[move]


def standard_error(gaps: Floats) -> float:
    return float(gaps.std() / len(gaps) ** 0.5)
