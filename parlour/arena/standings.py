"""Totals the results, ranks the bots, and estimates their strength.

The unit of the statistics is the group: each gives every bot one share of wins and one mean score.
A forfeited game is not won, and counts as the worst score that any seat got in the whole run. So a
bot cannot do better by forfeiting, however well its stand-in plays.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean
from typing import Literal

from attrs import Factory, define, evolve, frozen

from parlour.arena.confidence_intervals import Confidence, Interval
from parlour.arena.local_game import seats_by_bot
from parlour.arena.plan import Plan
from parlour.arena.results import Forfeit, GameResult, ThinkingTime
from parlour_clients.bot.faults import Fault
from parlour_protocol.registry import GameDefinition

Measure = Literal["wins", "score"]


@define
class Tally:
    """One bot's results."""

    wins: list[float] = Factory(list)
    """The share of games won in each group."""
    groups: list[tuple[int, int, int]] = Factory(list)
    """For each group: the total of its own scores, and how many seats it forfeited and had."""
    own_scores: Counter[int] = Factory(Counter)
    """How often a seat that it did not forfeit got each score."""
    games: int = 0
    thinking: ThinkingTime = Factory(ThinkingTime)
    forfeits: Counter[Fault] = Factory(Counter)

    def add(self, bot: int, group: Sequence[GameResult]) -> None:
        wins, scores, seats_had = [], [], 0
        for result in group:
            if seats := seats_by_bot(result.lineup).get(bot):
                faults = [each.fault for each in result.forfeits if each.bot == bot]
                wins.append(len({*seats} & {*result.winners}) / max(1, len(result.winners)))
                scores += [] if faults else [result.scores[seat] for seat in seats]
                seats_had += len(seats)
                self.thinking = sum((result.thinking[seat] for seat in seats), self.thinking)
                self.forfeits.update(faults)
        self.games += len(wins)
        self.wins.append(fmean(wins))
        self.groups.append((sum(scores), seats_had - len(scores), seats_had))
        self.own_scores.update(scores)

    def scores(self, forfeit_score: int) -> list[float]:
        """The mean score in each group."""
        return [(total + lost * forfeit_score) / seats for total, lost, seats in self.groups]

    def spread(self, forfeit_score: int) -> float:
        """The standard deviation of the bot's score in one game, but at least one point."""
        scores = [*self.own_scores, forfeit_score]
        counts = [*self.own_scores.values(), sum(lost for _, lost, _ in self.groups)]
        mean = fmean(scores, counts)
        return max(1, math.sqrt(fmean([(score - mean) ** 2 for score in scores], counts)))


@frozen
class Estimates:
    wins: Interval
    score: Interval


@frozen
class Lead:
    size: float
    """Above zero if the first bot is the better, even where low scores win."""
    is_clear: bool
    """Whether it is too large to be luck."""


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
        self.forfeit_score = 0
        """The worst score that any seat has had."""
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
            scores = [score for game in self._group for score in game.scores]
            scores += [self.forfeit_score] if self.groups else []
            self.forfeit_score = max(scores) if self.lowest_wins else min(scores)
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
        tally, worst = self.tallies[bot], self.forfeit_score
        return Estimates(
            self.confidence.bounded(tally.wins, 0, 1),
            self.confidence.unbounded(tally.scores(worst), tally.spread(worst)),
        )

    def difference(self, bot: int, other: int, confidence: Confidence | None = None) -> Estimates:
        """`bot` minus `other`, paired by group so that the luck of the deal cancels."""
        ours, theirs, worst = self.tallies[bot], self.tallies[other], self.forfeit_score
        confidence = confidence or self.confidence
        wins = [a - b for a, b in zip(ours.wins, theirs.wins, strict=True)]
        scores = [a - b for a, b in zip(ours.scores(worst), theirs.scores(worst), strict=True)]
        return Estimates(
            confidence.bounded(wins, -1, 1),
            confidence.unbounded(scores, max(ours.spread(worst), theirs.spread(worst))),
        )

    def ranking(self) -> list[int]:
        """The bots' indexes, best first."""
        return sorted(range(len(self.tallies)), key=self._merit, reverse=True)

    def ranks(self) -> dict[int, int]:
        """Each bot's rank, best first. Bots with the very same results share one."""
        merits = {bot: self._merit(bot) for bot in self.ranking()}
        return {bot: 1 + sum(other > merits[bot] for other in merits.values()) for bot in merits}

    def lead(self, bot: int, other: int) -> Lead:
        """How far `bot` is ahead of `other`, by the measure that ranks them."""
        # Any of the bots might lead by luck, so divide the risk of a false claim among them.
        confidence = evolve(self.confidence, risk=2 * self.confidence.risk / len(self.tallies))
        difference = self.difference(bot, other, confidence)
        interval, sign = (
            (difference.wins, 1) if self.measure == "wins" else (difference.score, self._sign)
        )
        return Lead(sign * interval.mean + 0.0, interval.low > 0 or interval.high < 0)

    def clearly_ahead_of(self, bot: int) -> list[int]:
        """The bots that are clearly better than this one, best first."""
        above = takewhile(lambda other: other != bot, self.ranking())
        return [other for other in above if self.lead(other, bot).is_clear]

    def best(self) -> int | None:
        """The leader, if it is clearly better than every other bot."""
        leader, *others = self.ranking()
        is_best = others and all(self.lead(leader, other).is_clear for other in others)
        return leader if is_best else None

    def _merit(self, bot: int) -> tuple[float, float, int]:
        tally = self.tallies[bot]
        wins, score = fmean(tally.wins), self._sign * fmean(tally.scores(self.forfeit_score))
        first, second = (wins, score) if self.measure == "wins" else (score, wins)
        return first, second, -tally.forfeits.total()

    @property
    def _sign(self) -> int:
        return -1 if self.lowest_wins else 1
