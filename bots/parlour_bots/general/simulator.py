"""Imagines games and makes moves in them, and counts the work that this takes.

Work stands in for time, so that a search does the same on every machine. One unit is about the
cost of one move in a small game. Long lists of moves, large views and random draws cost extra.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, Self

from attrs import field, frozen

from parlour_engine.chance import Chance, Stream
from parlour_engine.games.game import AnyGame, Game
from parlour_protocol.codec import dumps

_MOVE_WORK = 0.5
_LEGAL_WORK = 0.5
_WORK_TO_LIST_AN_ACTION = 1 / 24
_COPY_WORK = 0.25
_DEFAULT_COPY_WORK = 5
_IMAGINE_WORK = 6
_DRAW_WORK = 1 / 3
_VIEW_WORK = 1
_WORK_FOR_EACH_BYTE_OF_A_VIEW = 1 / 100


class _Draws:
    """Counts random numbers. All copies of an imagined game share one count."""

    count = 0

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _CountedStream(Stream):
    __slots__ = ("draws",)
    draws: _Draws

    def below(self, bound: int) -> int:
        self.draws.count += 1
        return Stream.below(self, bound)


@frozen
class _CountedChance(Chance):
    draws: _Draws = field(kw_only=True)

    def stream(self, name: str) -> Stream:
        stream = _CountedStream(self.seed, name)
        stream.draws = self.draws
        return stream


class Simulator:
    def __init__(self, rules: type[AnyGame], luck: Random, work: float) -> None:
        self._rules = rules
        self.luck = luck
        self._draws = _Draws()
        self.has_secrets = False
        """Whether it has taken any guessing to imagine a game."""
        self._work = work
        """What is left, before paying for the draws."""

    @property
    def work_left(self) -> float:
        return self._work - self._draws.count * _DRAW_WORK

    def imagine(self, view: Any, seat: int) -> AnyGame:
        """A new game that fits the seat's view, with its own secrets and its own future chance."""
        self._work -= _IMAGINE_WORK
        chance = _CountedChance(str(self.luck.getrandbits(64)), draws=self._draws)
        before = self._draws.count
        game = self._rules.imagine(view, seat, chance)
        self.has_secrets |= self._draws.count > before
        return game

    def is_open(self, game: AnyGame, seat: int) -> bool:
        """Whether the seat moves alone, and can imagine the game without guessing anything."""
        before = self._draws.count
        imagined = self.imagine(game.view(seat), seat)
        return self._draws.count == before and len(imagined.to_act()) == 1

    def copy(self, game: AnyGame) -> AnyGame:
        self._work -= _DEFAULT_COPY_WORK if self._rules.copy is Game.copy else _COPY_WORK
        return game.copy()

    def legal(self, game: AnyGame, seat: int) -> Sequence[str]:
        legal = game.legal(seat)
        self._work -= _LEGAL_WORK + len(legal) * _WORK_TO_LIST_AN_ACTION
        return legal

    def advance(self, game: AnyGame, seat: int, action: str) -> bool:
        """Makes a move, and returns whether it drew any chance."""
        self._work -= _MOVE_WORK
        before = self._draws.count
        game.advance(seat, action)
        return self._draws.count > before

    def spend(self, work: float) -> None:
        """Pays for the search's own arithmetic."""
        self._work -= work

    def knowledge(self, game: AnyGame, seat: int) -> bytes:
        """The seat and its view, as a key."""
        key = dumps([seat, game.view(seat)])
        self._work -= _VIEW_WORK + len(key) * _WORK_FOR_EACH_BYTE_OF_A_VIEW
        return key
