"""What the end of a deal is worth to a seat: its points, and its chance of winning the game."""

from typing import Self, TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from parlour_bots.hearts.bitboards import NOBODY, Deals, Integers
from parlour_engine.games.hearts.tricks import MOON, SEATS, moon_points
from parlour_protocol.games.hearts import HeartsView

Floats: TypeAlias = NDArray[np.float64]
Booleans: TypeAlias = NDArray[np.bool_]

# The highest score grows by about this much a deal: a little more than a fair share of 26.
_POINTS_PER_DEAL = 9.0
# With one deal to play, a lead of this many points multiplies the odds on a seat by e. Luck adds
# up as the square root of the number of deals.
_LEAD_SCALE = 5.5
# In the middle of a close game, a point is worth about 1/80 of a win.
_POINTS_PER_WIN = 80.0
# Only points count at the start, and in a game of one deal. The chance of winning gains weight as
# the game goes on. Points always keep this share, so that a lost game is still played well.
_LEAST_SHARE_FOR_POINTS = 0.02
# Against the table's mean, another's moon costs no more than the queen. But it also leaves one seat
# far ahead, which is about this many points worse for the chance of finishing first.
RIVAL_MOON_PENALTY = 3.0


@frozen
class PlayoutResults:
    """How one move turned out for a seat. Each array has an entry for each sampled deal."""

    points: Integers
    """What the deal added, by sample and then by seat."""
    shooter: Integers
    queen_taker: Integers
    jack_taker: Integers
    game_over: Booleans
    win: Floats
    cost: Floats
    """What the search minimises."""

    @classmethod
    def of(cls, deals: Deals, view: HeartsView, seat: int) -> Self:
        points, shooter = deals["points"].copy(), np.full(len(deals), NOBODY)
        for taker in range(SEATS):
            alone = deals["takers"] == 1 << taker
            points[alone], shooter[alone] = moon_points(taker, view.options), taker
        game_over, chances = winning_chances(points + np.array(view.scores), view)
        win = chances[:, seat]
        in_deal = points[:, seat] - points.mean(axis=1)
        in_deal += RIVAL_MOON_PENALTY * ((shooter != NOBODY) & (shooter != seat))
        cost = (1 - win_weight(view) / _POINTS_PER_WIN) * in_deal - win_weight(view) * win
        return cls(points, shooter, deals["queen_taker"], deals["jack_taker"], game_over, win, cost)


def win_weight(view: HeartsView) -> float:
    """How much winning the game counts for in a cost, in points."""
    options, highest = view.options, max(0, *view.scores)
    progress = 1.0 if highest + MOON >= options.target else highest / (options.target - MOON)
    if options.hands:
        progress = max(progress, (view.deal - 1) / options.hands)
    return _POINTS_PER_WIN * min(progress, 1 - _LEAST_SHARE_FOR_POINTS)


def winning_chances(scores: Integers, view: HeartsView) -> tuple[Booleans, Floats]:
    """For each row of scores after this deal: whether the game is over, and each seat's chance."""
    options = view.options
    behind = scores - scores.min(axis=1, keepdims=True)
    points_to_target = options.target - scores.max(axis=1)
    game_over = (points_to_target <= 0) & ((behind == 0).sum(axis=1) == 1) | (
        view.deal == options.hands
    )
    deals_left = 1 + points_to_target.clip(min=0) / _POINTS_PER_DEAL
    if options.hands:
        deals_left = deals_left.clip(max=max(options.hands - view.deal, 1))
    odds = np.where(
        game_over[:, None], behind == 0, np.exp(-behind / _LEAD_SCALE / deals_left[:, None] ** 0.5)
    )
    return game_over, odds / odds.sum(axis=1, keepdims=True)
