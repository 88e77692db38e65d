"""What the two networks, for the policy and for hand inference, have in common.

Their features come in groups of four. A group has one row of weights for each combination of its
values. The rows that the features pick are summed to give the hidden layer, whose positive units
are squared and then weighed.
"""

from math import prod
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parlour_bots.hearts.vectors import Vector, as_floats, dot, times, where_positive
from parlour_bots.jit import jit_internal, jit_unspecialised

STEP = 1 / 64
"""A weight is stored in a byte, which counts steps of this size."""
_CACHE_LINE = 64

Weights: TypeAlias = NDArray[np.int8]
FloatWeights: TypeAlias = NDArray[np.float32]
FeatureGroup: TypeAlias = tuple[int, int, int, int, int]
"""A group's first row, and how many values each of its features has."""


class RowLayout:
    """Shares out a network's rows. Row 0 is for the output weights."""

    def __init__(self) -> None:
        self.rows = 1

    def group(self, a: int, b: int, c: int, d: int) -> FeatureGroup:
        """Reserves rows for four features with these numbers of values."""
        first, self.rows = self.rows, self.rows + prod((a, b, c, d))
        return first, a, b, c, d


@jit_unspecialised
def row(group: FeatureGroup, a: int, b: int, c: int, d: int) -> int:
    """For each feature but the first, the last value means "or more"."""
    first, _, bs, cs, ds = group
    return first + ((a * bs + min(b, bs - 1)) * cs + min(c, cs - 1)) * ds + min(d, ds - 1)


@jit_internal
def output(hidden: Vector, output_weights: Vector) -> float:
    active = as_floats(where_positive(hidden, hidden))
    return dot(times(active, active), as_floats(output_weights))


def load(file: Path, name: str) -> Weights:
    with np.load(file) as stored:
        return aligned(stored[name], np.int8)


def load_floats(file: Path, name: str) -> FloatWeights:
    return aligned(STEP * load(file, name))


def save(file: Path, **networks: FloatWeights) -> None:
    in_steps: dict[str, Any] = {
        name: np.rint(weights / STEP).clip(-127, 127).astype(np.int8)
        for name, weights in networks.items()
    }
    np.savez_compressed(file, **in_steps)


def aligned(values: NDArray[Any], dtype: type = np.float32) -> NDArray[Any]:
    """A copy in which no row straddles more cache lines than it must."""
    buffer: NDArray[Any] = np.empty(values.size + _CACHE_LINE, dtype)
    start = -buffer.ctypes.data % _CACHE_LINE // buffer.itemsize
    copy = buffer[start : start + values.size].reshape(values.shape)
    copy[:] = values
    return copy
