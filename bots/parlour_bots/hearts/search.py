"""Ranks the moves by playing each out in the same sampled deals, dropping bad moves early."""

from itertools import combinations
from pathlib import Path

import numpy as np

from parlour_bots.hearts.bitboards import Deals, to_bitboard
from parlour_bots.hearts.deal_sampling import known_part, sample_deals
from parlour_bots.hearts.evaluation import Floats, PlayoutResults
from parlour_bots.hearts.playouts import play_out
from parlour_bots.hearts.policy import CHOICE, WEIGHTS_FILE, policy_choices, weights_for
from parlour_protocol.games.hearts import LOW_TO_HIGH, HeartsView

# The work of a decision, which leaves a slower machine room within a mean of 100 ms.
SAMPLES = 800
# After each of these shares of the samples, the moves that are clearly worse are dropped.
_CHECKPOINTS = (0.06, 0.12, 0.25, 0.5, 1.0)
# Fewer samples than this are too few to drop a move by.
_FEWEST_TO_JUDGE = 48
# A move is clearly worse when it is this many standard errors behind the best.
_STANDARD_ERRORS_TO_DROP = 2.0
# Of the 286 possible passes, only this many of the policy's favourites are played out.
_PASSES_SEARCHED = 14
# Points for each unit of the policy's score. The policy was trained on far more deals than one
# search plays, so it decides between moves whose playouts are about equal. It counts for more in a
# search with fewer than SAMPLES, whose playouts are noisier.
_POLICY_WEIGHT = 0.05


class Search:
    """A move is a set of cards: three to pass, or one to play."""

    def __init__(self, view: HeartsView, seat: int, seed: int, samples: int = SAMPLES) -> None:
        self.view, self.seat = view, seat
        self.samples = sample_deals(view, seat, samples, np.random.default_rng(seed))
        self._penalties = self._candidate_moves()
        self._costs: dict[int, Floats] = {move: np.empty(0) for move in self._penalties}

    def ranking(self) -> list[int]:
        """The moves, from best to worst. Of cards that are as good as each other, one is listed."""
        remaining = list(self._penalties)
        dropped: list[int] = []
        for share in _CHECKPOINTS:
            if len(remaining) == 1:
                break
            count = int(share * len(self.samples))
            if count < _FEWEST_TO_JUDGE and share < 1:
                continue
            costs = {move: self._costs_in(move, count) for move in remaining}
            remaining.sort(key=lambda move: costs[move].mean())
            best = costs[remaining[0]]
            behind = [move for move in remaining[1:] if _is_clearly_worse(costs[move] - best)]
            remaining = [move for move in remaining if move not in behind]
            dropped = behind + dropped
        return remaining + dropped

    def playout_results(self, move: int, samples: slice = slice(None)) -> PlayoutResults:
        return results_of(move, self.samples[samples], self.view, self.seat)

    def _costs_in(self, move: int, samples: int) -> Floats:
        known = self._costs[move]
        more = self.playout_results(move, slice(len(known), samples)).cost + self._penalties[move]
        self._costs[move] = np.concatenate([known, more])
        return self._costs[move]

    def _candidate_moves(self) -> dict[int, float]:
        """The moves worth playing out, each with a penalty in points from the policy."""
        choice = policy_choices(self.samples[:1])[0]
        cards, chances = choice["cards"][: choice["count"]], choice["chances"][: choice["count"]]
        weight = _POLICY_WEIGHT * max(1, SAMPLES / len(self.samples))
        penalties = dict(
            zip((1 << cards).tolist(), (-weight * np.log(chances)).tolist(), strict=True)
        )
        if self.view.phase != "pass":
            return penalties
        passes = {
            sum(three): sum(map(penalties.__getitem__, three))
            for three in combinations(penalties, 3)
        }
        chosen = sorted(passes, key=passes.__getitem__)[:_PASSES_SEARCHED]
        return {move: passes[move] for move in (*chosen, _pass_for_the_moon(self.view))}


def results_of(move: int, samples: Deals, view: HeartsView, seat: int) -> PlayoutResults:
    deals = samples.copy()
    play_out(weights_for(view.options.jack), deals, seat, move, np.zeros(1, CHOICE))
    return PlayoutResults.of(deals, view, seat)


def policy_move(view: HeartsView, seat: int, file: Path = WEIGHTS_FILE) -> int:
    """The policy's favourite move, with no search."""
    choice = policy_choices(known_part(view, seat), file)[0]
    best_first = np.argsort(-choice["scores"][: choice["count"]], kind="stable")
    return int((1 << choice["cards"][best_first[: 3 if view.phase == "pass" else 1]]).sum())


def _is_clearly_worse(gaps: Floats) -> bool:
    return bool(gaps.mean() >= _STANDARD_ERRORS_TO_DROP * gaps.std() / len(gaps) ** 0.5)


def _pass_for_the_moon(view: HeartsView) -> int:
    """The lowest cards, and low hearts above all, since they are what spoils a moon."""
    hand = sorted(view.hand, key=lambda card: LOW_TO_HIGH.index(card[0]) - 4 * (card[1] == "H"))
    return to_bitboard(hand[:3])
