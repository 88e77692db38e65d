"""Turns points into chances of winning the game, given the score.

A table of chances here is indexed by the points that I gain from now, and then the other player.
It starts as the chances once this deal is over, and is worked back through the deal's stages.
"""

from functools import cache, lru_cache
from typing import Self

import numpy as np
from attrs import frozen

from parlour_bots.cribbage.hand_numbering import SHOW_SCORES, Floats, Ints
from parlour_bots.cribbage.learned_tables import LONGEST_GAME, PEGGING_SCORES, LearnedTables
from parlour_protocol.games.cribbage import CribbageView

POINT_WEIGHT = 1e-4
"""A point's weight beside the chance of winning, so that a decided game is still played well."""

# More than one player can gain in a deal: heels, pegging, a hand and a crib.
_MAX_GAIN = 128


@frozen
class Standing:
    """Where a seat stands in the game: who deals, and the points that each player needs to win."""

    learned: LearnedTables
    dealing: bool
    need: int
    other_need: int
    last_deal: bool

    @classmethod
    def of(cls, view: CribbageView, seat: int, learned: LearnedTables) -> Self:
        need, other_need = (view.options.target - view.scores[s] for s in (seat, 1 - seat))
        return cls(learned, view.dealer == seat, need, other_need, view.deal == view.options.hands)

    def after_deal(self, rows: int, columns: int, banked: int = 0) -> Floats:
        """The chances when the deal is over, if I also show `banked` points."""
        row, column = LONGEST_GAME - self.need + banked, LONGEST_GAME - self.other_need
        board = _board(self.learned, self.dealing, self.last_deal)
        return board[row : row + rows, column : column + columns]

    def before_pegging(self, chances: Floats, expected: Floats) -> Floats:
        """A chance of winning for each of some choices.

        Each has its table of chances after the pegging (or all share one), and the pegging that
        it is expected to bring me and the other.
        """
        chances = chances[..., :PEGGING_SCORES, :PEGGING_SCORES].copy()
        need, other_need = self.need, self.other_need
        chances[..., need:, :] = 1
        chances[..., other_need:] = 0
        if max(need, other_need) < PEGGING_SCORES:
            first = self.learned.pegs_out_first
            mine_first = 1 - first[other_need, need] if self.dealing else first[need, other_need]
            chances[..., need:, other_need:] = mine_first
        usual, means, adjustments = _pegging_distribution(self.learned, self.dealing)
        distributions = usual + (expected - means) @ adjustments
        totals: Floats = (distributions * chances.reshape(-1, usual.size)).sum(axis=1)
        return totals.clip(0, 1)


def before_other_shows(chances: Floats, distribution: Floats) -> Floats:
    """Works back through a show of the other's, given how likely each score is."""
    moves: Floats = np.append(distribution, 0)[_shifts(chances.shape[1])]
    return chances @ moves


def before_i_show(chances: Floats, distribution: Floats) -> Floats:
    return before_other_shows(chances.T, distribution).T


@cache
def _shifts(columns: int) -> Ints:
    """The score that leads from each column before a show to each one after it, or else 30."""
    scores = np.subtract.outer(np.arange(columns), np.arange(columns - SHOW_SCORES + 1))
    return np.where((scores >= 0) & (scores < SHOW_SCORES), scores, SHOW_SCORES)


@lru_cache(maxsize=4)
def _board(learned: LearnedTables, dealing: bool, last_deal: bool) -> Floats:
    """My chances when a deal ends, by our holes on the longest board, with room to overshoot."""
    if last_deal:
        needs = np.arange(LONGEST_GAME + 1)
        chances = (1 - np.sign(np.subtract.outer(needs, needs))) / 2
    else:
        chances = learned.wins.copy() if dealing else 1 - learned.wins.T
    chances[0, :], chances[:, 0] = 1, 0
    # If both show enough, it is the non-dealer who shows first.
    chances[0, 0] = not dealing
    return np.pad(chances[::-1, ::-1], (0, _MAX_GAIN), mode="edge")


@lru_cache(maxsize=2)
def _pegging_distribution(learned: LearnedTables, dealing: bool) -> tuple[Floats, Floats, Floats]:
    """How often we peg each two totals, their means, and the change that adds one to each mean."""
    usual = (learned.pegging.T if dealing else learned.pegging).ravel()
    totals = np.indices(learned.pegging.shape).reshape(2, -1)
    means = totals @ usual
    offsets = totals - means[:, None]
    adjustments = np.linalg.solve((offsets * usual) @ offsets.T, offsets * usual)
    return usual, means, adjustments.astype(np.float64)
