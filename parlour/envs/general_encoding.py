"""The encoding of an added game, worked out from a fixed sample of its games, played at random.

The actions are the moves that were ever legal. The observation has a field for each of the view's,
with room for all that the sample showed there. A game can replace either with a method of its view,
`all_actions()` or `observation(seat)`. Since that is called on a view, it has no secret to leak.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from math import inf
from random import Random
from typing import Any, TypeAlias

import numpy as np

from parlour.envs.encodings import Array, Encoding, start_game
from parlour_protocol.codec import plain
from parlour_protocol.registry import GameDefinition

_Path: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead to a value in JSON."""

# The sample takes under a second in the example games. Changing it changes their observations.
_DECISIONS_SAMPLED, _MOST_GAMES_SAMPLED = 2000, 500
# If a field takes more numbers than this, they are amounts, and not names such as a die's faces.
_MOST_NAMED_NUMBERS = 20
_SAME_IN_EVERY_VIEW = "options", "players"


class GeneralEncoding(Encoding):
    bound = inf

    def __init__(self, game: GameDefinition, options: Any, seats: int) -> None:
        sample = list(_sample(game, options, seats))
        self._moves = {move for _, _, legal in sample for move in legal}
        self._first_view, self._first_seat, _ = sample[0]
        self._fields: dict[str, _Field] = {}
        if not _has_method(self._first_view, "observation"):
            views = [plain(view) for view, _, _ in sample]
            names = {name for view in views for name in view}.difference(_SAME_IN_EVERY_VIEW)
            self._fields = {n: _Field([view.get(n) for view in views]) for n in sorted(names)}
        super().__init__(game, options, seats)
        layout = [self.actions, self.size, [each.layout for each in self._fields.values()]]
        self.version = f"1-{sha256(repr(layout).encode()).hexdigest()[:8]}"

    def list_actions(self) -> Sequence[str]:
        if _has_method(self._first_view, "all_actions"):
            return list(dict.fromkeys(self._first_view.all_actions()))
        return sorted(self._moves, key=lambda move: (_numbers_padded(move), move))

    def field_sizes(self) -> Mapping[str, int]:
        if _has_method(self._first_view, "observation"):
            return {"observation": np.size(self._first_view.observation(self._first_seat))}
        # No field of a view can have this name.
        return {"own seat": self.seats} | {name: each.size for name, each in self._fields.items()}

    def observe(self, view: Any, seat: int, picked: Sequence[int] = ()) -> Array:
        if _has_method(view, "observation"):
            row = np.array(view.observation(seat), self.dtype).ravel()
            if len(row) != self.size:
                raise ValueError(
                    f"`observation` must always give as many numbers: it gave {self.size}, "
                    f"and then {len(row)}. Pad it with zeros."
                )
            return row
        row, values = np.zeros(self.size, self.dtype), plain(view)
        row[seat] = 1
        for name, field in self._fields.items():
            field.write(values.get(name), row[self.fields[name]])
        return row


class _Field:
    """A grid of numbers, with a row for each place in the field, and a column for each value.

    Each list has one more row, which counts its values in any order, as befits a hand of cards.
    """

    def __init__(self, samples: Sequence[object]) -> None:
        leaves = {leaf for sample in samples for leaf in _leaves(sample)}
        numbers = {value for _, value in leaves if not isinstance(value, str)}
        names = {value for _, value in leaves if isinstance(value, str)}
        if len(numbers) <= _MOST_NAMED_NUMBERS:
            names |= set(map(str, numbers))
        places = sorted({place for path, _ in leaves for place in _places(path)}, key=repr)
        self._rows = {place: row for row, place in enumerate(places)}
        # The first column is for the amount, or for a value that the sample never showed.
        self._columns = {name: column for column, name in enumerate(sorted(names), 1)}
        self._scale = max([1, *map(abs, numbers)])
        self.size = len(self._rows) * (1 + len(self._columns))
        self.layout = places, sorted(names), self._scale

    def write(self, value: object, row: Array) -> None:
        grid = row.reshape(-1, 1 + len(self._columns))
        for path, leaf in _leaves(value):
            for place in _places(path):
                if (at := self._rows.get(place)) is None:
                    continue
                if column := self._columns.get(str(leaf)):
                    grid[at, column] += 1
                if not (isinstance(leaf, str) and column):
                    grid[at, 0] += 1 if isinstance(leaf, str) else leaf / self._scale


def _leaves(value: object, path: _Path = ()) -> Iterator[tuple[_Path, str | float]]:
    if isinstance(value, dict | list | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(each, (*path, key))
    else:
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        yield path, value if is_number else repr(value)  # type: ignore[misc]


def _places(path: _Path) -> list[_Path]:
    return [path, (*path[:-1], -1)] if path and isinstance(path[-1], int) else [path]


def _sample(
    definition: GameDefinition, options: Any, seats: int
) -> Iterator[tuple[Any, int, Sequence[str]]]:
    """Views, each with its seat and its legal moves."""
    luck, left = Random(0), _DECISIONS_SAMPLED
    for seed in range(_MOST_GAMES_SAMPLED):
        game = start_game(definition, options, seats, seed)
        while left and (waiting := game.to_act()):
            seat, left = waiting[0], left - 1
            legal = game.legal(seat)
            yield game.view(seat), seat, legal
            # Of all its methods, Python promises only that `random` repeats in every version.
            game.advance(seat, legal[int(luck.random() * len(legal))])
        yield game.view(0), 0, ()
        if not left:
            return


def _has_method(view: object, name: str) -> bool:
    return callable(getattr(view, name, None))


def _numbers_padded(move: str) -> str:
    """Sorts `bid 9` before `bid 10`."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), move)
