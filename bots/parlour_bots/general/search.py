"""Values each legal action, by playing it out in games imagined from the prompt's view.

First the solver proves what it can. The other actions are tried in the same imagined games, with
the same luck, so that little but the action differs. The work is spent in rounds, and the worse
half of the actions is dropped after each.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest
from math import ceil, log2
from random import Random
from statistics import fmean
from typing import Any

from attrs import frozen

from parlour_bots.general.endings import Judge
from parlour_bots.general.playouts import Playouts
from parlour_bots.general.simulator import Simulator
from parlour_bots.general.solver import Solver
from parlour_bots.luck import luck_for
from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt

WORK = 6000
"""Under 100 ms on average in the example games."""
UNIT = "points"
"""A value is the seat's expected score, less the mean of all seats. With one seat, or seats that
share a score, it is the score itself. It is negated in a game that the lowest score wins.
Where the scores do not show who won, winning is worth one point."""

# A playout is stopped after this much work, or sooner if the search could not afford a few.
_LONGEST_PLAYOUT = 300
_FEWEST_PLAYOUTS = 4
# Tic-tac-toe needs up to 3,600 to prove every loss. The solver does no arithmetic and imagines
# little, so its work is quick, and only half of it is taken from the playouts.
_SOLVER_SHARE = 0.85
# Once all is proved, playouts only choose the draw in which the other seat most often goes wrong.
_SHARE_TO_BREAK_TIES = 0.1
# A dropped action is compared with this many of the best, since any one of them may have had luck.
_YARDSTICKS = 6


@frozen
class Estimate:
    action: str
    value: float
    playouts: Sequence[float]
    """The value in each imagined game that it was tried in. All actions have the same games."""
    proved: bool = False
    """Whether best play by both seats is certain to end in a win, a draw or a loss, as `value` is
    above, at or below zero."""


def action_values(rules: type[AnyGame], prompt: Prompt[Any], work: int = WORK) -> dict[str, float]:
    """The value of every legal action, in `UNIT`, best first. The time is in step with `work`."""
    return {each.action: each.value for each in estimates(rules, prompt, work)}


def estimates(
    rules: type[AnyGame], prompt: Prompt[Any], work: int = WORK, luck: Random | None = None
) -> list[Estimate]:
    """One for every legal action, best first. By default the luck depends on the view alone."""
    judge, luck = Judge(), luck or luck_for(prompt)
    found = _Search(Simulator(rules, luck, work), prompt, work, judge).run()
    if judge.seats_share_their_score():
        found = _Search(Simulator(rules, luck, work), prompt, work, Judge(one_side=True)).run()
    return found


class _Search:
    def __init__(self, simulator: Simulator, prompt: Prompt[Any], work: int, judge: Judge) -> None:
        self._seat, self._view, self._work, self._judge = prompt.seat, prompt.view, work, judge
        self._simulator = simulator
        self._playouts = Playouts(simulator, judge, min(_LONGEST_PLAYOUT, work / _FEWEST_PLAYOUTS))
        self._actions = _in_order_of_trial(prompt.legal, simulator.luck)
        self._results: dict[str, list[float]] = {}

    def run(self) -> list[Estimate]:
        game = self._simulator.imagine(self._view, self._seat)
        proved = self._prove(game)
        ranked = self._race(game, [action for action in self._actions if not proved.get(action)])
        # Of equal values the first is chosen: the quickest win, or else the slowest loss.
        values = {action: value for action, value in proved.items() if value > 0}
        values |= self._values(ranked)
        values |= reversed(proved.items())
        usual = min(fmean(values.values()), max(values.values()))
        values |= {action: usual for action in self._actions if action not in values}
        return [
            Estimate(action, values[action], self._results.get(action, ()), action in proved)
            for action in sorted(values, key=values.__getitem__, reverse=True)
        ]

    def _prove(self, game: AnyGame) -> dict[str, float]:
        is_duel = game.seats == 2 and len(game.to_act()) == 1 and not self._judge.one_side
        if self._simulator.has_secrets or not is_duel:
            return {}
        work = self._work * _SOLVER_SHARE
        simulator = Simulator(type(game), self._simulator.luck, work)
        proved = Solver(simulator, self._judge, self._seat).prove(self._view, self._actions)
        if len(proved) == len(self._actions):
            self._simulator.spend(self._work * (1 - _SHARE_TO_BREAK_TIES))
        else:
            self._simulator.spend((work - simulator.work_left) / 2)
        return proved

    def _race(self, game: AnyGame, actions: Sequence[str]) -> list[str]:
        """Ranks as many of the actions as half of the work can try once."""
        simulator, work = self._simulator, self._simulator.work_left
        self._try(game, actions, leave=work / 2)
        ranked, width = list(self._results), len(self._results)
        rounds = ceil(log2(max(2, width)))
        for later in reversed(range(rounds)):
            while ranked and simulator.work_left > max(0, work * later / rounds):
                self._try(simulator.imagine(self._view, self._seat), ranked[:width], leave=0)
            ranked[:width] = sorted(ranked[:width], key=self._mean, reverse=True)
            width = max(2, ceil(width / 2))
        return ranked

    def _try(self, game: AnyGame, actions: Sequence[str], leave: float) -> None:
        """Plays out each action in turn, until only `leave` work is left."""
        simulator = self._simulator
        seed = simulator.luck.getrandbits(64)
        for action in actions:
            value = self._playouts.value(simulator.copy(game), self._seat, action, Random(seed))
            self._results.setdefault(action, []).append(value)
            if simulator.work_left < leave:
                return

    def _mean(self, action: str, playouts: int | None = None) -> float:
        """Later playouts count for more, since the seats in them have learned more."""
        results = self._results[action][:playouts]
        return fmean(results, weights=range(1, len(results) + 1))

    def _values(self, ranked: Sequence[str]) -> dict[str, float]:
        """An action that was dropped is corrected for how lucky its few games were for the best."""
        values = {action: self._mean(action) for action in ranked[:1]}
        for place, action in enumerate(ranked[1:], 1):
            results, better = self._results[action], ranked[: min(place, _YARDSTICKS)]
            luck = fmean(self._mean(each, len(results)) - values[each] for each in better)
            value = self._mean(action) - luck
            if len(results) > 1:
                # An action that always ends the same way had no share in that luck.
                value = min(max(value, min(results)), max(results))
            values[action] = min(value, values[ranked[0]])
        return values


def _in_order_of_trial(legal: Sequence[str], luck: Random) -> list[str]:
    """Shuffled, with the verbs taking turns, so that one `pass` is not lost among many bids."""
    by_verb = defaultdict(list)
    for action in luck.sample(legal, len(legal)):
        by_verb[action.partition(" ")[0]].append(action)
    return [each for each in chain(*zip_longest(*by_verb.values())) if each is not None]
