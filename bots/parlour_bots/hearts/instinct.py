"""The instinct's weights, which benchmarks/train_hearts_instinct.py makes."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour_bots.hearts.playouts import Weights

FILE = Path(__file__).with_name("instinct.npz")
_CACHE_LINE = 64


@cache
def weights_for(jack: bool) -> Weights:
    """The jack changes the game enough to have an instinct of its own."""
    with np.load(FILE) as stored:
        name = "jack" if jack else "plain"
        return aligned(stored[name] * stored[name + "_scales"])


def save(plain: Weights, jack: Weights) -> None:
    """Keeps a byte for each weight, and a scale for each row."""
    arrays: dict[str, Any] = {}
    for name, weights in (("plain", plain), ("jack", jack)):
        scales = np.abs(weights).max(axis=1, keepdims=True).clip(min=1e-6) / 127
        arrays |= {name: np.rint(weights / scales).astype(np.int8), name + "_scales": scales}
    np.savez_compressed(FILE, **arrays)


def aligned(values: NDArray[Any]) -> Weights:
    """A copy in which no row straddles more cache lines than it must."""
    room = np.empty(values.size + _CACHE_LINE, np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    copy = room[start : start + values.size].reshape(values.shape)
    copy[:] = values
    return copy
