"""What each player's decisions cost over many games, with intervals, and its worst positions."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from statistics import fmean

from attrs import evolve, frozen

from parlour.arena.confidence_intervals import Confidence, Interval
from parlour.replay.record_file import RecordFile
from parlour_protocol.codec import dumps
from parlour_protocol.reviews import Decision, Review


@frozen
class Costs:
    decisions: int
    mistakes: int
    cost: Interval
    """Of one decision."""


@frozen
class PlacedDecision:
    file: RecordFile
    review: Review
    decision: Decision


@frozen
class PlayerCosts:
    """One player at one game."""

    name: str
    game: str
    unit: str
    games: int
    overall: Costs
    kinds: dict[str, Costs]
    worst: Sequence[PlacedDecision]


def player_costs(reviews: Iterable[tuple[RecordFile, Review]], worst: int) -> list[PlayerCosts]:
    """By game, and then with the cheapest player first."""
    made = defaultdict[tuple[str, str, str], list[PlacedDecision]](list)
    for file, review in reviews:
        for decision in review.decisions:
            key = review.players[decision.seat], review.game, review.unit
            made[key].append(PlacedDecision(file, review, decision))
    players = [_player(*key, decisions, worst) for key, decisions in made.items()]
    return sorted(players, key=lambda each: (each.game, each.unit, each.overall.cost.mean))


def _player(
    name: str, game: str, unit: str, made: Sequence[PlacedDecision], worst: int
) -> PlayerCosts:
    files = {each.file.name: each.file for each in made}
    deals = {name: _deals(file) for name, file in files.items()}

    def costs(kind: str | None) -> Costs:
        chosen = [each for each in made if kind in (None, each.decision.kind)]
        groups = defaultdict[Hashable, list[float]](list)
        for each in chosen:
            groups[deals[each.file.name]].append(each.decision.cost)
        mistakes = sum(each.decision.mistake for each in chosen)
        return Costs(len(chosen), mistakes, mean_cost(list(groups.values())))

    kinds = {kind: costs(kind) for kind in sorted({each.decision.kind for each in made})}
    mistakes = [each for each in made if each.decision.mistake]
    mistakes.sort(key=lambda each: -each.decision.cost)
    return PlayerCosts(name, game, unit, len(files), costs(None), kinds, mistakes[:worst])


def _deals(file: RecordFile) -> bytes:
    """The same for games with the same cards, such as those of one group in the arena."""
    return dumps([file.record.seed, file.record.salts, file.record.setup])


def mean_cost(groups: Sequence[Sequence[float]]) -> Interval:
    """The mean of all the costs, with a 95% interval in which only the groups are independent.

    The mean is a ratio, since groups differ in size. So each group stands for the mean plus its own
    excess cost, divided by the usual size: that is the delta method.
    """
    costs = [cost for group in groups for cost in group]
    mean, size = fmean(costs), len(costs) / len(groups)
    values = [mean + (math.fsum(group) - mean * len(group)) / size for group in groups]
    spread = math.sqrt(fmean(cost**2 for cost in costs) / size)
    interval = Confidence().unbounded(values, spread)
    return evolve(
        interval, mean=mean, low=max(0, min(mean, interval.low)), high=max(mean, interval.high)
    )
