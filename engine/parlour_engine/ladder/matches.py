"""What one match of the ladder is, in a game of any number of seats.

In a game for one, two entrants play the same deal at *twin* tables, and their results are compared.
Each table is private, and its player never learns the id of the other, which would show the deal.
"""

from parlour_engine.game_results import Placing
from parlour_protocol.games.spec import GameSpec

CREATOR = 0
"""Stands for the creator of a ladder's table. No player has this id."""


def entrants_in_a_match(spec: GameSpec) -> int:
    return max(2, spec.seats[0])


def twin_ranks(ours: Placing, theirs: Placing, lowest_wins: bool) -> tuple[int, int]:
    """A win comes first, then the better score, and a resignation last."""

    def standing(placing: Placing) -> tuple[int, int]:
        if placing.resigned:
            return 2, 0
        return not placing.won, placing.score if lowest_wins else -placing.score

    return 1 + (standing(theirs) < standing(ours)), 1 + (standing(ours) < standing(theirs))
