"""Proves wins, draws and losses between two seats, in lines that have no chance and no secrets.

Playouts can overlook the one reply that refutes a move. This is an alpha-beta search, made deeper
and deeper. A line that it cannot follow to the end counts as level, so a win or a loss that it
finds is certain.
"""

from collections import defaultdict
from collections.abc import Sequence

from parlour_bots.general.endings import Judge
from parlour_bots.general.simulator import Simulator
from parlour_engine.games.game import AnyGame

_DEPTHS = (1, 2, 4, 6, 9, 13, 20, 30, 45, 70)
# It is enough to know who wins, so any lead at all ends the search of a position.
_ANY_LEAD = 0.1


class _OutOfWork(Exception):
    pass


class Solver:
    def __init__(self, simulator: Simulator, judge: Judge, seat: int) -> None:
        self._simulator, self._judge, self._seat = simulator, judge, seat
        self._refutations: list[dict[str, int]] = [defaultdict(int), defaultdict(int)]
        """For each seat, how often each action has settled a position. The best are tried first."""
        self._is_open_after: dict[tuple[str, int], bool] = {}
        self._unfinished: set[str] = set()
        """Why lines were not followed to the end: `depth` or `unknown`."""

    def prove(self, view: object, actions: Sequence[str]) -> dict[str, float]:
        """The values that could be proved, in the order in which they were."""
        game = self._simulator.imagine(view, self._seat)
        proved: dict[str, float] = {}
        for depth in _DEPTHS:
            too_deep = []
            for action in actions:
                self._unfinished.clear()
                try:
                    value = self._after(game, self._seat, action, depth, -_ANY_LEAD, _ANY_LEAD)
                except _OutOfWork:
                    return proved
                if value or not self._unfinished:
                    proved[action] = value
                elif "depth" in self._unfinished:
                    too_deep.append(action)
            actions = too_deep
        return proved

    def _after(
        self, game: AnyGame, mover: int, action: str, depth: int, low: float, high: float
    ) -> float:
        """The searcher's value after the move, or a bound on it if it is outside the two limits."""
        simulator = self._simulator
        if simulator.work_left <= 0:
            raise _OutOfWork
        game = simulator.copy(game)
        drew_chance = simulator.advance(game, mover, action)
        seats = game.to_act()
        if not (seats or drew_chance):
            return self._judge.ending(game)[self._seat]
        if drew_chance or len(seats) > 1 or not self._is_open(game, action, seats[0]):
            self._unfinished.add("unknown")
            return 0
        if depth == 1:
            self._unfinished.add("depth")
            return 0
        seat, values = seats[0], []
        legal = simulator.legal(game, seat)
        for reply in sorted(legal, key=self._refutations[seat].__getitem__, reverse=True):
            values.append(value := self._after(game, seat, reply, depth - 1, low, high))
            low, high = (max(low, value), high) if seat == self._seat else (low, min(high, value))
            if low >= high:
                self._refutations[seat][reply] += 1
                break
        return max(values) if seat == self._seat else min(values)

    def _is_open(self, game: AnyGame, action: str, seat: int) -> bool:
        """Asking costs several moves, so an action that hid nothing once is taken never to."""
        if (action, seat) not in self._is_open_after:
            self._is_open_after[action, seat] = self._simulator.is_open(game, seat)
        return self._is_open_after[action, seat]
