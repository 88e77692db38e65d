"""The tables that `expert` learned by self-play. bots/training/cribbage_tables.py makes them."""

from functools import cache, cached_property
from pathlib import Path

import attrs
import numpy as np
from attrs import frozen

from parlour_bots.cribbage.hand_numbering import DISTINCT_RANKS, FOUR_CARDS, RANKS, Floats

TABLES_FILE = Path(__file__).with_name("learned_tables.npz")
LONGEST_GAME = 361
NO_LEAD = RANKS
PEGGING_SCORES = 12
"""To peg more than 11 in a deal is so rare that it is counted as 11."""

# A card that is this many points worse than the best is thought e times less likely to be chosen.
_TEMPERATURE = 0.15
# A player is assumed to play at random now and then, so that no card played rules a hand out.
_RANDOM_MOVE_RATE = 0.01
# The file holds each table as whole multiples of its step, which is what keeps it small.
_STEPS = {
    "keep_pegging": 0.01,
    "lead_pegging": 0.01,
    "reply_losses": 0.02,
    "feature_odds": 1e-5,
    "wins": 2e-5,
}
_FINEST_STEP = 1e-8


@frozen(slots=False, eq=False)
class LearnedTables:
    """Frequencies and expected values from self-play. Each field's shape is given in brackets.

    A first index of 0 or 1 means the non-dealer or the dealer.

    An index of 4 after a hand picks one of its DISTINCT_RANKS. Pegging is given as two figures:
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
    feature_odds: Floats
    """How much each of `search.card_features` multiplies the odds that a later card is chosen."""
    wins: Floats
    """[362, 362]: by the points that non-dealer and dealer need, the non-dealer's chance."""

    @cached_property
    def openings(self) -> Floats:
        """[14, 1820, 13]: the chance of each first card, in reply to each rank, then as a lead."""
        leads = self.lead_pegging[..., 1] - self.lead_pegging[..., 0]
        losses = np.concatenate([self.reply_losses, leads[None]])
        ranks = DISTINCT_RANKS[FOUR_CARDS]
        odds = np.exp(-losses / _TEMPERATURE) * (ranks < RANKS)
        odds = (odds / odds.sum(axis=2, keepdims=True) + _RANDOM_MOVE_RATE) * (ranks < RANKS)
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
def load_tables(file: Path = TABLES_FILE) -> LearnedTables:
    with np.load(file) as tables:
        return LearnedTables(
            **{name: tables[name] * _STEPS.get(name, _FINEST_STEP) for name in tables}
        )
