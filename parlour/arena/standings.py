"""Totals the results, ranks the bots, and estimates their strength.

The unit of the statistics is the group: each gives every bot one share of wins and one mean score.
"""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from attrs import Factory, define, evolve, frozen

from parlour.arena.confidence_intervals import Confidence, Interval
from parlour.arena.local_game import seats_by_bot
from parlour.arena.plan import Plan
from parlour.arena.results import Fault, Forfeit, GameResult, ThinkingTime
from parlour_protocol.registry import GameDefinition

Measure = Literal["wins", "score"]


@define
class Tally:
    """One bot's results."""

    wins: list[float] = Factory(list)
    """The share of games won in each group."""
    scores: list[float] = Factory(list)
    """The mean score in each group."""
    single_scores: Counter[int] = Factory(Counter)
    games: int = 0
    thinking: ThinkingTime = Factory(ThinkingTime)
    forfeits: Counter[Fault] = Factory(Counter)

    def add(self, bot: int, group: Sequence[GameResult]) -> None:
        wins, scores = [], []
        for result in group:
            if seats := seats_by_bot(result.lineup).get(bot):
                wins.append(len({*seats} & {*result.winners}) / max(1, len(result.winners)))
                scores += [result.scores[seat] for seat in seats]
                self.thinking = sum((result.thinking[seat] for seat in seats), self.thinking)
                self.forfeits.update(each.fault for each in result.forfeits if each.bot == bot)
        self.games += len(wins)
        self.wins.append(fmean(wins))
        self.scores.append(fmean(scores))
        self.single_scores.update(scores)

    def spread(self) -> float:
        """The standard deviation of the bot's score in one game, but at least one point."""
        scores, counts = list(self.single_scores), list(self.single_scores.values())
        mean = fmean(scores, counts)
        return max(1, math.sqrt(fmean([(score - mean) ** 2 for score in scores], counts)))


@frozen
class Estimates:
    wins: Interval
    score: Interval


class Standings:
    def __init__(
        self, plan: Plan, game: GameDefinition, measure: Measure, sequential: bool
    ) -> None:
        self.plan = plan
        self.title = game.spec.title
        self.lowest_wins: bool = game.rules.lowest_wins
        self.measure = measure
        self.confidence = Confidence(sequential=sequential)
        self.tallies = [Tally() for _ in plan.worker_config.bots]
        self.groups = 0
        self.first_forfeits: dict[tuple[int, Fault], tuple[str, Forfeit]] = {}
        """For each bot and fault, the id of the game and what happened."""
        self._group: list[GameResult] = []
        self._next_check = 1.0

    def add(self, result: GameResult) -> None:
        """Games must come in the plan's order."""
        for forfeit in result.forfeits:
            self.first_forfeits.setdefault((forfeit.bot, forfeit.fault), (result.id, forfeit))
        self._group.append(result)
        if len(self._group) == self.plan.group_size:
            for bot, tally in enumerate(self.tallies):
                tally.add(bot, self._group)
            self._group.clear()
            self.groups += 1

    def can_stop_early(self) -> bool:
        """Whether a sequential run can stop, because one bot is clearly the best.

        The check is slow, so it is made only when the number of groups has grown by 2%.
        """
        if not self.confidence.sequential or self.groups < self._next_check:
            return False
        self._next_check = self.groups * 1.02
        return self.best() is not None

    def estimates(self, bot: int) -> Estimates:
        tally, confidence = self.tallies[bot], self.confidence
        return Estimates(
            confidence.bounded(tally.wins, 0, 1), confidence.unbounded(tally.scores, tally.spread())
        )

    def difference(self, bot: int, other: int, confidence: Confidence | None = None) -> Estimates:
        """`bot` minus `other`, paired by group so that the luck of the deal cancels."""
        ours, theirs = self.tallies[bot], self.tallies[other]
        confidence = confidence or self.confidence
        wins = [a - b for a, b in zip(ours.wins, theirs.wins, strict=True)]
        scores = [a - b for a, b in zip(ours.scores, theirs.scores, strict=True)]
        return Estimates(
            confidence.bounded(wins, -1, 1),
            confidence.unbounded(scores, max(ours.spread(), theirs.spread())),
        )

    def ranking(self) -> list[int]:
        """The bots' indexes, best first."""

        def sort_key(bot: int) -> tuple[float, float]:
            wins, score = (
                fmean(self.tallies[bot].wins),
                self._sign * fmean(self.tallies[bot].scores),
            )
            return (wins, score) if self.measure == "wins" else (score, wins)

        return sorted(range(len(self.tallies)), key=sort_key, reverse=True)

    def best(self) -> int | None:
        """The leader, if it is clearly better than every other bot."""
        leader, *others = self.ranking()
        # Any of the bots might lead by luck, so divide the risk of a false claim among them.
        confidence = evolve(self.confidence, risk=2 * self.confidence.risk / len(self.tallies))
        for other in others:
            lead = self.difference(leader, other, confidence)
            if self.measure == "wins" and lead.wins.low <= 0:
                return None
            ends = self._sign * lead.score.low, self._sign * lead.score.high
            if self.measure == "score" and min(ends) <= 0:
                return None
        return leader if others else None

    @property
    def _sign(self) -> int:
        return -1 if self.lowest_wins else 1
