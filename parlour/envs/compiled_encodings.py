"""The encodings of hearts and cribbage, whose one observer is compiled.

It reads a compiled game. A view is first made into such a game, with the hidden parts left empty.
"""

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar

import numpy as np

from parlour.envs.encodings import Array, Encoding
from parlour_bots.cribbage import observers as cribbage_observers
from parlour_bots.cribbage import whole_games as cribbage_games
from parlour_bots.hearts import observers as hearts_observers
from parlour_bots.hearts import whole_games as hearts_games
from parlour_bots.hearts.features import ROWS


class CompiledEncoding(Encoding):
    rules: ModuleType
    """It has `ACTIONS`, `new_games`, `from_view`, `start`, `step` and `fill_masks`."""
    observer: ClassVar["staticmethod[[Array, Array], None]"]
    sizes: ClassVar[Mapping[str, int]]

    def list_actions(self) -> Sequence[str]:
        actions: Sequence[str] = self.rules.ACTIONS
        return actions

    def field_sizes(self) -> Mapping[str, int]:
        return self.sizes

    def observe(self, view: Any, seat: int, picked: Sequence[int] = ()) -> Array:
        row: Array = self.observe_all(self.rules.from_view(view, seat, picked))[0]
        return row

    def observe_all(self, games: Array) -> Array:
        rows = np.empty((len(games), self.size), self.dtype)
        self.observer(games, rows)
        return rows

    def actions_in(self, move: str) -> frozenset[int]:
        """A move with cards has one action for each of them."""
        parts = [move] if move in self._alone else move.split()[1:]
        return frozenset().union(*map(self._alone.__getitem__, parts))


class HeartsEncoding(CompiledEncoding):
    rules = hearts_games
    observer = staticmethod(hearts_observers.observe)
    sizes = hearts_observers.FIELDS


class HeartsPolicyEncoding(HeartsEncoding):
    """The inputs of `expert`'s policy, which are rows of its weights. They change when it does."""

    dtype, bound = np.int16, 2**15 - 1
    version = f"policy-{ROWS}"
    observer = staticmethod(hearts_observers.observe_as_policy)
    sizes = hearts_observers.POLICY_FIELDS


class CribbageEncoding(CompiledEncoding):
    rules = cribbage_games
    observer = staticmethod(cribbage_observers.observe)
    sizes = cribbage_observers.FIELDS
