"""Finds where the gap between two moves comes from, by comparing their playouts deal by deal."""

from typing import Literal, TypeAlias

from parlour_bots.hearts.bitboards import NOBODY
from parlour_bots.hearts.evaluation import RIVAL_MOON_PENALTY, Floats, PlayoutResults, win_weight
from parlour_bots.hearts.trials import is_clear_gap
from parlour_engine.games.hearts.tricks import JACK_OF_DIAMONDS, MOON, QUEEN_OF_SPADES, card_points
from parlour_protocol.games.hearts import HeartsView

Cause: TypeAlias = Literal["queen", "hearts", "jack", "own moon", "other moon", "game"]

# Measured against the table's mean, a moon is this much better for the shooter than taking nothing,
# and as much worse for each of the others.
_MOON_SWING = MOON / 2
# Saving points helps to win too. The game is the cause only if they are less of the gap than this.
_LEAST_SHARE_FOR_POINTS = 0.25
# The main cause accounts for at least this share of the points.
_LEAST_SHARE_FOR_A_CAUSE = 0.4
# Nobody plays for a moon, or against one, that is less likely than this.
_LEAST_CHANCE_OF_A_MOON = 0.15


def main_cause(
    best: PlayoutResults, other: PlayoutResults, view: HeartsView, seat: int
) -> Cause | None:
    """What the other move loses most by. None if the playouts do not show that clearly."""
    gap = other.cost - best.cost
    if not is_clear_gap(gap):
        return None
    ours, theirs = _costs_by_cause(best, view, seat), _costs_by_cause(other, view, seat)
    losses = {cause: theirs[cause] - ours[cause] for cause in ours}
    in_this_deal = sum(loss.mean() for loss in losses.values())
    if win_weight(view) and in_this_deal < _LEAST_SHARE_FOR_POINTS * gap.mean():
        return "game" if is_clear_gap(win_weight(view) * (best.win - other.win)) else None
    if (best.shooter == seat).mean() < _LEAST_CHANCE_OF_A_MOON:
        del losses["own moon"]
    if ((other.shooter != seat) & (other.shooter != NOBODY)).mean() < _LEAST_CHANCE_OF_A_MOON:
        del losses["other moon"]
    cause = max(losses, key=lambda cause: losses[cause].mean())
    is_enough = losses[cause].mean() >= _LEAST_SHARE_FOR_A_CAUSE * in_this_deal
    return cause if is_enough and is_clear_gap(losses[cause]) else None


def _costs_by_cause(results: PlayoutResults, view: HeartsView, seat: int) -> dict[Cause, Floats]:
    no_moon, own_moon = results.shooter == NOBODY, results.shooter == seat
    queen, jack = (
        float(card_points(card, view.options)) * (no_moon & (taker == seat))
        for card, taker in (
            (QUEEN_OF_SPADES, results.queen_taker),
            (JACK_OF_DIAMONDS, results.jack_taker),
        )
    )
    return {
        "queen": queen,
        "jack": jack,
        "hearts": results.points[:, seat] * no_moon - queen - jack,
        "own moon": -_MOON_SWING * own_moon,
        "other moon": (_MOON_SWING + RIVAL_MOON_PENALTY) * ~(no_moon | own_moon),
    }
