"""How a game looks to a policy: its views as arrays, and its moves as numbered actions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import accumulate
from reprlib import repr as brief
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_engine.chance import Chance
from parlour_engine.games.game import AnyGame
from parlour_protocol.registry import GameDefinition
from parlour_protocol.wording import quoted

Array: TypeAlias = NDArray[Any]


class MaskedAction(ValueError):
    """An action that its mask does not allow. It was not played."""


class Encoding(ABC):
    """The observations and actions of one game, with its options and its number of seats."""

    version = "1"
    """It changes whenever an observation or an action's index does."""
    dtype: type[np.generic] = np.float32
    bound: float = 1000
    """No number in an observation is further from zero."""

    def __init__(self, game: GameDefinition, options: Any, seats: int) -> None:
        self.game, self.options, self.seats = game, options, seats
        self.actions = tuple(self.list_actions())
        """The name of each action, by its index."""
        sizes = self.field_sizes()
        self.size = sum(sizes.values())
        """The length of an observation."""
        ends = zip(sizes, accumulate(sizes.values()), strict=True)
        self.fields = {name: slice(end - sizes[name], end) for name, end in ends}
        """Where each field lies in an observation."""
        self._alone = {action: frozenset([index]) for index, action in enumerate(self.actions)}

    def __deepcopy__(self, memo: object) -> Self:
        """It never changes, so a copy of an environment shares it."""
        return self

    @abstractmethod
    def list_actions(self) -> Sequence[str]: ...

    @abstractmethod
    def field_sizes(self) -> Mapping[str, int]: ...

    @abstractmethod
    def observe(self, view: Any, seat: int, picked: Sequence[int] = ()) -> Array:
        """The seat's observation. `picked` has the actions taken so far towards its next move."""

    def actions_in(self, move: str) -> frozenset[int]:
        """The actions that make up a move, in any order. Most moves are one action."""
        if move not in self._alone:
            raise ValueError(
                f"{quoted(move)} is legal in {self.game.name}, but has no index. Give the game's "
                "class a method `all_actions(self)`, which lists every move that can be legal."
            )
        return self._alone[move]

    def masked(self, action: Any, mask: Array, where: str = "") -> ValueError:
        """The error for an action that its mask does not allow."""
        allowed = f"The mask allows {np.flatnonzero(mask).tolist()}."
        if not is_index(action) or not 0 <= action < len(self.actions):
            bounds = f"a whole number from 0 to {len(self.actions) - 1}"
            shown = action if is_index(action) else brief(action)
            return ValueError(f"An action is {bounds}, unlike {shown}{where}. {allowed}")
        return MaskedAction(f"Action {action} ({self.actions[action]}) is masked{where}. {allowed}")


def is_index(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def start_game(definition: GameDefinition, options: Any, seats: int, seed: object) -> AnyGame:
    game: AnyGame = definition.rules(seats, options, definition.spec.setup(), Chance(str(seed)))
    game.start()
    return game
