"""How a rated game changes its players' ratings: `openskill`'s Plackett-Luce model.

The scale is Elo's, in which a lead of 400 points is odds of ten to one. The house's levels have
fixed ratings, the *anchors*, so a rating means the same on every server, however few play there.
"""

from collections.abc import Mapping
from functools import cache
from math import log, sqrt
from typing import TYPE_CHECKING, NamedTuple

from parlour_engine.game_results import GameResult, Placing
from parlour_protocol.names import HOUSE

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

POINTS_PER_LOG_ODDS = 400 / log(10)
HOUSE_PLAYERS = dict(enumerate(HOUSE, start=1))
"""Each level by its player's id, which the first migration gave it."""

_TYRO = 1500
# In the order of HOUSE, as benchmarks/rating_anchors.py measures them.
_ANCHORS = {
    "cribbage": (780, _TYRO, 1600),
    "gambler": (1370, _TYRO, 1520),
    "hearts": (1110, _TYRO, 2040),
}
_ANCHORS_OF_AN_ADDED_GAME = (1100, _TYRO, 1800)
# How far skill may drift in one game. A regular's rating then moves by about 5 in an even game.
_DRIFT = 5
_MOST_LEAD_FROM_A_WIN = 400
STANDARD_ERRORS_FOR_95_PERCENT = 1.96


class Rating(NamedTuple):
    mu: float
    sigma: float
    """The standard deviation of the belief that the player's skill is `mu`."""
    games: int = 0

    @property
    def interval(self) -> tuple[float, float]:
        margin = STANDARD_ERRORS_FOR_95_PERCENT * self.sigma
        return self.mu - margin, self.mu + margin


NEWCOMER = Rating(1200, 350)

METHOD = f"2 {_ANCHORS} {_ANCHORS_OF_AN_ADDED_GAME}"
"""Ratings that were made by another are rebuilt. Raise the number if the arithmetic changes."""


def anchors(game: str) -> dict[str, int]:
    return dict(zip(HOUSE, _ANCHORS.get(game, _ANCHORS_OF_AN_ADDED_GAME), strict=True))


def rate(result: GameResult, before: Mapping[int, Rating]) -> dict[int, Rating]:
    """The new rating of each player in `before`, which has all of the result's but the house."""
    levels = anchors(result.game)
    ratings = {id: Rating(levels[name], 0) for id, name in HOUSE_PLAYERS.items()} | dict(before)
    return {
        own.player: _rate_one(own, _opponents(own, result), ratings)
        for own in result.placings
        if own.player in before
    }


def _opponents(own: Placing, result: GameResult) -> list[Placing]:
    """A game that is cut short shows only who resigned. Or a friend could resign to keep a lead."""
    counts_all = result.played_out or own.resigned
    others = (other for other in result.placings if other.player != own.player)
    return [other for other in others if counts_all or other.resigned]


def _rate_one(own: Placing, opponents: list[Placing], ratings: Mapping[int, Rating]) -> Rating:
    # The model takes a tie as one step, so it would be cheap to resign while the others are level.
    # They are given the likeliest order instead. A resigner has not waited to learn the real one.
    ordered = sorted(
        opponents, key=lambda each: (0 if own.resigned else each.rank, -ratings[each.player].mu)
    )
    seats, old = len(ordered) + 1, ratings[own.player]
    ranks: list[float] = [
        place if each.rank < own.rank else seats + place * (each.rank > own.rank)
        for place, each in enumerate(ordered, start=1)
    ]
    model = _model(seats)
    teams = [[model.rating(*ratings[each.player][:2])] for each in (own, *ordered)]
    [new], *_ = model.rate(teams, ranks=[seats, *ranks])
    ceilings = [_ceiling(each.player, ratings) for each in opponents if each.rank >= own.rank]
    return Rating(min(new.mu, max([old.mu, *ceilings])), new.sigma, old.games + 1)


def _ceiling(opponent: int, ratings: Mapping[int, Rating]) -> float:
    """How high wins over this opponent can lift a player. The model alone would have no limit."""
    if HOUSE_PLAYERS.get(opponent) == "beginner":
        return _TYRO
    return ratings[opponent].mu + _MOST_LEAD_FROM_A_WIN


@cache
def _model(seats: int) -> "PlackettLuce":
    from openskill.models import PlackettLuce  # Only a server that rates games needs it.

    # The model adds up the seats' betas, so this keeps the scale the same at any size of table.
    beta = POINTS_PER_LOG_ODDS / sqrt(seats)
    # By default `gamma` slows the narrowing of a rating, and its interval would be too wide.
    return PlackettLuce(beta=beta, tau=_DRIFT, gamma=lambda *_: 1)
