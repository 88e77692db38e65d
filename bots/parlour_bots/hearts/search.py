"""A race between the moves: each is played out in the same worlds, and stragglers drop out."""

from itertools import combinations

import numpy as np

from parlour_bots.hearts.deals import Deals, as_set
from parlour_bots.hearts.instinct import CHOICE, instinct_in, weights_for
from parlour_bots.hearts.playouts import play_out
from parlour_bots.hearts.stakes import Endings, Floats
from parlour_bots.hearts.worlds import imagine
from parlour_protocol.games.hearts import LOW_TO_HIGH, HeartsView

# The work of a decision, which leaves a slower machine room within a mean of 100 ms.
WORLDS = 800
# The shares of the worlds after which stragglers drop out.
_LAPS = (0.06, 0.12, 0.25, 0.5, 1.0)
# A straggler is this many standard errors behind the leader.
_HOPELESS = 2.0
# Of the 286 passes, the instinct's favourites are raced.
_PASSES = 14
# Points for each unit of the instinct's score. It has seen far more deals than one search can, and
# settles what the playouts leave in doubt.
_TRUST = 0.05


class Search:
    """A move is a set of cards: three to pass, or one to play."""

    def __init__(self, view: HeartsView, seat: int, seed: int, worlds: int = WORLDS) -> None:
        self.view, self.seat = view, seat
        self.worlds = imagine(view, seat, worlds, np.random.default_rng(seed))
        self._handicaps = self._first_thoughts()
        self._costs: dict[int, Floats] = {move: np.empty(0) for move in self._handicaps}

    def ranking(self) -> list[int]:
        """The moves, from best to worst. Of cards that are as good as each other, one is listed."""
        running = list(self._handicaps)
        dropped: list[int] = []
        for share in _LAPS:
            if len(running) == 1:
                break
            costs = {move: self._costs_in(move, int(share * len(self.worlds))) for move in running}
            running.sort(key=lambda move: costs[move].mean())
            behind = [move for move in running[1:] if _trails(costs[move] - costs[running[0]])]
            running, dropped = [move for move in running if move not in behind], behind + dropped
        return running + dropped

    def endings(self, move: int, worlds: slice = slice(None)) -> Endings:
        deals: Deals = self.worlds[worlds].copy()
        weights = weights_for(self.view.options.jack)
        play_out(weights, deals, self.seat, move, np.zeros(1, CHOICE))
        return Endings.of(deals, self.view, self.seat)

    def _costs_in(self, move: int, worlds: int) -> Floats:
        known = self._costs[move]
        more = self.endings(move, slice(len(known), worlds)).cost + self._handicaps[move]
        self._costs[move] = np.concatenate([known, more])
        return self._costs[move]

    def _first_thoughts(self) -> dict[int, float]:
        """The moves worth racing, each with a handicap in points from the instinct."""
        choice = instinct_in(self.worlds[:1])[0]
        cards, chances = choice["cards"][: choice["count"]], choice["chances"][: choice["count"]]
        doubts = dict(zip((1 << cards).tolist(), (-_TRUST * np.log(chances)).tolist(), strict=True))
        if self.view.phase != "pass":
            return doubts
        passes = {
            sum(three): sum(map(doubts.__getitem__, three)) for three in combinations(doubts, 3)
        }
        chosen = sorted(passes, key=passes.__getitem__)[:_PASSES]
        return {move: passes[move] for move in (*chosen, _pass_for_the_moon(self.view))}


def _trails(gaps: Floats) -> bool:
    return bool(gaps.mean() >= _HOPELESS * gaps.std() / len(gaps) ** 0.5)


def _pass_for_the_moon(view: HeartsView) -> int:
    """The lowest cards, and low hearts above all, since they are what spoils a moon."""
    hand = sorted(view.hand, key=lambda card: LOW_TO_HIGH.index(card[0]) - 4 * (card[1] == "H"))
    return as_set(hand[:3])
