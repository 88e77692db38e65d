"""The race to the game hole: what points are worth at this score, as chances of winning.

A table of chances here is indexed by the points that I gain from now, and then the other player.
It starts as the chances once this deal is over, and is worked back through the deal's stages.
"""

from functools import cache, lru_cache
from typing import Self

import numpy as np
from attrs import frozen

from parlour_bots.cribbage.hands import SHOW_SCORES, Floats, Ints
from parlour_bots.cribbage.lore import LONGEST_GAME, PEGGING_SCORES, Lore
from parlour_protocol.games.cribbage import CribbageView

POINT = 1e-4
"""What a point counts for beside a chance of winning, so that a decided game is played well too."""

# More than one player can gain in a deal: heels, pegging, a hand and a crib.
_REACH = 128


@frozen
class Race:
    lore: Lore
    dealing: bool
    need: int
    other_need: int
    last_deal: bool

    @classmethod
    def of(cls, view: CribbageView, seat: int, lore: Lore) -> Self:
        need, other_need = (view.options.target - view.scores[s] for s in (seat, 1 - seat))
        return cls(lore, view.dealer == seat, need, other_need, view.deal == view.options.hands)

    def after_deal(self, rows: int, columns: int, banked: int = 0) -> Floats:
        """The chances when the deal is over, if I also show `banked` points."""
        row, column = LONGEST_GAME - self.need + banked, LONGEST_GAME - self.other_need
        board = _board(self.lore, self.dealing, self.last_deal)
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
            first = self.lore.pegs_out_first
            mine_first = 1 - first[other_need, need] if self.dealing else first[need, other_need]
            chances[..., need:, other_need:] = mine_first
        usual, means, tilts = _pegging_spread(self.lore, self.dealing)
        spreads = usual + (expected - means) @ tilts
        totals: Floats = (spreads * chances.reshape(-1, usual.size)).sum(axis=1)
        return totals.clip(0, 1)


def before_other_shows(chances: Floats, spread: Floats) -> Floats:
    """Works back through a show of the other's, given how likely each score is."""
    moves: Floats = np.append(spread, 0)[_shifts(chances.shape[1])]
    return chances @ moves


def before_i_show(chances: Floats, spread: Floats) -> Floats:
    return before_other_shows(chances.T, spread).T


@cache
def _shifts(columns: int) -> Ints:
    """The score that leads from each column before a show to each one after it, or else 30."""
    scores = np.subtract.outer(np.arange(columns), np.arange(columns - SHOW_SCORES + 1))
    return np.where((scores >= 0) & (scores < SHOW_SCORES), scores, SHOW_SCORES)


@lru_cache(maxsize=4)
def _board(lore: Lore, dealing: bool, last_deal: bool) -> Floats:
    """My chances when a deal ends, by our holes on the longest board, with room to overshoot."""
    if last_deal:
        needs = np.arange(LONGEST_GAME + 1)
        chances = (1 - np.sign(np.subtract.outer(needs, needs))) / 2
    else:
        chances = lore.wins.copy() if dealing else 1 - lore.wins.T
    chances[0, :], chances[:, 0] = 1, 0
    # If both show enough, it is the non-dealer who shows first.
    chances[0, 0] = not dealing
    return np.pad(chances[::-1, ::-1], (0, _REACH), mode="edge")


@lru_cache(maxsize=2)
def _pegging_spread(lore: Lore, dealing: bool) -> tuple[Floats, Floats, Floats]:
    """How often we peg each two totals, their means, and the change that adds one to each mean."""
    usual = (lore.pegging.T if dealing else lore.pegging).ravel()
    totals = np.indices(lore.pegging.shape).reshape(2, -1)
    means = totals @ usual
    offsets = totals - means[:, None]
    tilts = np.linalg.solve((offsets * usual) @ offsets.T, offsets * usual)
    return usual, means, tilts.astype(np.float64)
