"""Plays imagined games on, with seats that learn from each playout.

A seat that meets a position often chooses there by what has worked in that position. Anywhere else
it follows its habits, or plays at random.

The searcher's own cards are the same in every game that it imagines. If the other seats learned
from those games, they would learn its cards: they would call every bluff, and fold to every good
hand. So a seat learns about a position only in a *lesson*: a playout of a game imagined from that
seat's own view. An *open* position, where nothing is hidden, needs no lessons.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any

from parlour_bots.general.endings import Judge
from parlour_bots.general.positions import Habits, Position
from parlour_bots.general.simulator import Simulator
from parlour_engine.games.game import AnyGame

# The share of moves that ignore habit. At Liar's Dice, 0.6 was clearly worse than 0.2 or 0.4.
_RANDOM_MOVES = 0.3
# A seat plays by what its lessons taught only once it has had this many for each legal action.
_LESSONS_FOR_EACH_ACTION = 2
# One lesson can call for another, without end if the seats move at once.
_MOST_LESSONS_IN_A_ROW = 2

# A playout ends with its deal, since later deals add only noise. A new deal shows as chance that
# follows a change of score. Where there are no secrets to deal, that may be only the next roll of
# the dice, so the playout runs for this many moves first.
_FEWEST_MOVES_WITHOUT_SECRETS = 12

_PLAYOUT_WORK = 4
_WORK_TO_WEIGH_AN_ACTION = 1 / 12


class Playouts:
    def __init__(self, simulator: Simulator, judge: Judge, longest: float) -> None:
        """`longest` is the work after which a playout is stopped, and judged by its scores."""
        self._simulator = simulator
        self._judge = judge
        self._longest = longest
        self._positions: dict[bytes, Position] = defaultdict(Position)
        self._habits: dict[int, Habits] = defaultdict(Habits)
        self._lesson: tuple[Any, int] | None = None
        """The view and seat of the next lesson."""
        self._count, self._total, self._squares = 0, 0.0, 0.0

    def value(self, game: AnyGame, seat: int, action: str, luck: Random) -> float:
        """Plays an action, and on from there, in a game that was imagined from the seat's view."""
        value = self._play(game, seat, action, luck)
        for _ in range(_MOST_LESSONS_IN_A_ROW):
            lesson, self._lesson = self._lesson, None
            if lesson is None or self._simulator.work_left <= 0:
                break
            view, pupil = lesson
            self._play(self._simulator.imagine(view, pupil), pupil, None, self._simulator.luck)
        self._lesson = None
        return value

    def _play(self, game: AnyGame, owner: int, action: str | None, luck: Random) -> float:
        """The game was imagined from the view of `owner`, who moves first. Returns its value."""
        simulator = self._simulator
        stop_at, scores = simulator.work_left - self._longest, list(game.scores())
        moves: list[tuple[int, str, Position | None]] = []
        seats: Sequence[int] = [owner]
        on_known_ground = True
        while seats:
            seat, position = seats[0], None
            if action is None:
                legal = simulator.legal(game, seat)
                if on_known_ground and len(legal) > 1:
                    position = self._position(game, seat, len(legal), owner)
                    on_known_ground = position is not None
                action = self._choose(seat, legal, position, owner, luck)
            drew_chance = simulator.advance(game, seat, action)
            moves.append((seat, action, position))
            could_be_a_deal = simulator.has_secrets or len(moves) > _FEWEST_MOVES_WITHOUT_SECRETS
            dealt = drew_chance and could_be_a_deal and list(game.scores()) != scores
            if dealt or simulator.work_left < stop_at:
                break
            seats, action = game.to_act(), None
        values = self._judge.ending(game)
        self._learn(moves, owner, values)
        return values[owner]

    def _position(self, game: AnyGame, seat: int, choices: int, owner: int) -> Position | None:
        """The position, if it is open or has been met often enough to be worth learning."""
        position = self._positions[self._simulator.knowledge(game, seat)]
        position.visits += 1
        if position.visits == 2:
            position.open = self._simulator.is_open(game, seat)
        if position.open:
            return position
        if position.visits <= choices:
            return None
        if seat != owner and self._lesson is None:
            self._lesson = game.view(seat), seat
        return position

    def _choose(
        self, seat: int, legal: Sequence[str], position: Position | None, owner: int, luck: Random
    ) -> str:
        # Every move takes two numbers, so that playouts with the same luck stay in step.
        start, by_habit = int(luck.random() * len(legal)), luck.random() > _RANDOM_MOVES
        learning = position is not None and (position.open or seat == owner)
        if position and not learning and position.count < len(legal) * _LESSONS_FOR_EACH_ACTION:
            position = None
        if position is None and not by_habit:
            return legal[start]
        # Starting anywhere in the list breaks ties at random.
        legal, gains = [*legal[start:], *legal[:start]], self._habits[seat].gains
        if position is None:
            return max(legal, key=gains.__getitem__)
        self._simulator.spend(len(legal) * _WORK_TO_WEIGH_AN_ACTION)
        return position.choose(legal, gains, exploration=self._spread() if learning else 0)

    def _spread(self) -> float:
        """The standard deviation of all the values so far."""
        count = max(1, self._count)
        return sqrt(max(0, self._squares / count - (self._total / count) ** 2))

    def _learn(
        self, moves: Sequence[tuple[int, str, Position | None]], owner: int, values: Sequence[float]
    ) -> None:
        self._simulator.spend(_PLAYOUT_WORK)
        self._count += len(values)
        self._total += sum(values)
        self._squares += sum(value * value for value in values)
        for seat, action, position in moves:
            self._habits[seat].learn(action, values[seat])
            if position is not None and (position.open or seat == owner):
                position.add(action, values[seat])
