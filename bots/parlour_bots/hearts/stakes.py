"""What the end of a deal is worth to a seat: its points, and its chance of winning the game."""

from typing import Self, TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from parlour_bots.hearts.deals import NOBODY, Deals, Integers
from parlour_engine.games.hearts.tricks import MOON, SEATS, moon_points
from parlour_protocol.games.hearts import HeartsView

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

# The highest score grows by about this much a deal: a little more than a fair share of 26.
_PACE = 9.0
# With one deal to play, a lead of this many points multiplies the odds on a seat by e. Luck adds
# up as the square root of the number of deals.
_SWING = 5.5
# In the middle of a close game, a point is worth about 1/80 of a win.
_WIN = 80.0
# Points alone count at the start, and in a game of one deal. Winning takes over as the game goes
# on, and has all but this share once one deal could end it. The rest keeps a lost game well played.
_LEAST_SHARE_FOR_POINTS = 0.02
# Against the table's mean, another's moon costs no more than the queen. But it also leaves one seat
# far ahead, which is about this many points worse for the chance of finishing first.
RUNAWAY = 3.0


@frozen
class Endings:
    """How one move turned out for a seat. Each array has an entry for each world."""

    points: Integers
    """What the deal added, by world and then by seat."""
    shooter: Integers
    queen_taker: Integers
    jack_taker: Integers
    game_over: Flags
    win: Floats
    cost: Floats
    """What the search makes as small as it can."""

    @classmethod
    def of(cls, deals: Deals, view: HeartsView, seat: int) -> Self:
        points, shooter = deals["points"].copy(), np.full(len(deals), NOBODY)
        for taker in range(SEATS):
            alone = deals["takers"] == 1 << taker
            points[alone], shooter[alone] = moon_points(taker, view.options), taker
        game_over, chances = winning_chances(points + np.array(view.scores), view)
        win = chances[:, seat]
        in_deal = points[:, seat] - points.mean(axis=1)
        in_deal += RUNAWAY * ((shooter != NOBODY) & (shooter != seat))
        cost = (1 - stake(view) / _WIN) * in_deal - stake(view) * win
        return cls(points, shooter, deals["queen_taker"], deals["jack_taker"], game_over, win, cost)


def stake(view: HeartsView) -> float:
    """How much winning the game counts for in a cost, in points."""
    options, highest = view.options, max(0, *view.scores)
    progress = 1.0 if highest + MOON >= options.target else highest / (options.target - MOON)
    if options.hands:
        progress = max(progress, (view.deal - 1) / options.hands)
    return _WIN * min(progress, 1 - _LEAST_SHARE_FOR_POINTS)


def winning_chances(scores: Integers, view: HeartsView) -> tuple[Flags, Floats]:
    """For each row of scores after this deal: whether the game is over, and each seat's chance."""
    options = view.options
    behind = scores - scores.min(axis=1, keepdims=True)
    room = options.target - scores.max(axis=1)
    over = (room <= 0) & ((behind == 0).sum(axis=1) == 1) | (view.deal == options.hands)
    deals_left = 1 + room.clip(min=0) / _PACE
    if options.hands:
        deals_left = deals_left.clip(max=max(options.hands - view.deal, 1))
    odds = np.where(
        over[:, None], behind == 0, np.exp(-behind / _SWING / deals_left[:, None] ** 0.5)
    )
    return over, odds / odds.sum(axis=1, keepdims=True)
