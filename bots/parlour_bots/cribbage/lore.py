"""What `expert` has learnt from playing itself. benchmarks/cribbage_lore.py makes it."""

from functools import cache, cached_property
from pathlib import Path

import attrs
import numpy as np
from attrs import frozen

from parlour_bots.cribbage.hands import DISTINCT, FOURS, RANKS, Floats

FILE = Path(__file__).with_name("lore.npz")
LONGEST_GAME = 361
NO_LEAD = RANKS
PEGGING_SCORES = 12
"""To peg more than 11 in a deal is so rare that it is counted as 11."""

# A card that is this many points worse than the best is thought e times less likely to be chosen.
_TOLERANCE = 0.15
# Anybody may play anything now and then, so that no card played ever rules a hand out.
_WHIM = 0.01
# The file holds each table as whole multiples of its step, which is what keeps it small.
_STEPS = {
    "keep_pegging": 0.01, "lead_pegging": 0.01, "reply_losses": 0.02, "habits": 1e-5, "wins": 2e-5,
}  # fmt: skip
_FINEST_STEP = 1e-8


@frozen(slots=False, eq=False)
class Lore:
    """A first index of 0 or 1 means the non-dealer or the dealer.

    An index of 4 after a hand picks one of its DISTINCT ranks. Pegging is given as two figures:
    the points that a player expects to peg in the deal, and those that the other does.
    """

    keeps: Floats
    """[2, 1820]: how often each four cards are kept."""
    throws: Floats
    """[2, 91]: how often each two are thrown."""
    shows: Floats
    """[2, 30]: how often a hand is worth each number of points."""
    pegging: Floats
    """[12, 12]: how often the non-dealer and the dealer peg each two totals."""
    pegs_out_first: Floats
    """[12, 12]: by the points that each needs, how often the non-dealer's come first if both do."""
    keep_pegging: Floats
    """[2, 1820, 2]: the pegging that follows from each hand."""
    lead_pegging: Floats
    """[1820, 4, 2]: the pegging that follows from each opening lead."""
    reply_losses: Floats
    """[13, 1820, 4]: by the rank led, how many points worse than the best each reply is."""
    habits: Floats
    """How much each of `search.traits` multiplies the odds that a later card is chosen."""
    wins: Floats
    """[362, 362]: by the points that non-dealer and dealer need, the non-dealer's chance."""

    @cached_property
    def openings(self) -> Floats:
        """[14, 1820, 13]: the chance of each first card, in reply to each rank, then as a lead."""
        leads = self.lead_pegging[..., 1] - self.lead_pegging[..., 0]
        losses = np.concatenate([self.reply_losses, leads[None]])
        ranks = DISTINCT[FOURS]
        odds = np.exp(-losses / _TOLERANCE) * (ranks < RANKS)
        odds = (odds / odds.sum(axis=2, keepdims=True) + _WHIM) * (ranks < RANKS)
        chances = np.zeros((*losses.shape[:2], RANKS + 1))
        np.put_along_axis(chances, ranks[None], odds / odds.sum(axis=2, keepdims=True), axis=2)
        return chances[..., :RANKS].copy()

    def save(self, file: Path) -> None:
        tables = {}
        for name, table in attrs.asdict(self).items():
            steps = np.rint(table / _STEPS.get(name, _FINEST_STEP))
            tables[name] = steps.astype(np.min_scalar_type(int(steps.max())))
        np.savez_compressed(file, **tables)


@cache
def load() -> Lore:
    with np.load(FILE) as tables:
        return Lore(**{name: tables[name] * _STEPS.get(name, _FINEST_STEP) for name in tables})
