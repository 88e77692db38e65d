"""The Adam optimiser, for the networks of hearts."""

import numpy as np
from numba import njit

from parlour_bots.batches import Numbers
from parlour_bots.hearts.networks import FloatWeights, aligned
from parlour_bots.hearts.vectors import WIDTH


@njit(fastmath=True, error_model="numpy")
def _adam(
    weights: FloatWeights,
    gradient: FloatWeights,
    mean: FloatWeights,
    square: FloatWeights,
    rate: float,
) -> None:
    """A large epsilon damps rarely used rows."""
    for index in range(len(weights)):
        for unit in range(weights.shape[1]):
            new = gradient[index, unit]
            # The tiny constants keep unused rows clear of denormal numbers, which are slow.
            new_mean = (
                np.float32(0.8) * mean[index, unit] + np.float32(0.2) * new + np.float32(1e-20)
            )
            new_square = np.float32(0.995) * square[index, unit] + np.float32(0.005) * new * new
            mean[index, unit], square[index, unit] = new_mean, new_square + np.float32(1e-20)
            weights[index, unit] -= (
                np.float32(rate) * new_mean / (np.sqrt(new_square) + np.float32(2))
            )
            gradient[index, unit] = 0


class Network:
    """FloatWeights, with their gradient and what the Adam optimiser remembers."""

    def __init__(self, *arrays: Numbers) -> None:
        blank = [np.zeros_like(arrays[0])] * (4 - len(arrays))
        self.arrays = tuple(map(aligned, (*arrays, *blank)))
        self.weights, self.gradient = self.arrays[:2]

    def __reduce__(self) -> tuple[type, tuple[FloatWeights, ...]]:
        """A checkpoint is loaded through `__init__`, which aligns the arrays again."""
        return Network, self.arrays

    def learn(self, rate: float, decay: float = 0) -> None:
        """The weights also shrink by `decay` times the rate."""
        _adam(*self.arrays, rate)
        if decay:
            self.weights *= np.float32(1 - rate * decay)


def random_weights(rows: int, rng: np.random.Generator) -> FloatWeights:
    """For a new network. Half of its hidden units raise the output, and half lower it."""
    weights = aligned(rng.normal(0, 0.03, (rows, WIDTH)))
    weights[0] = np.resize([0.3, -0.3], WIDTH)
    return weights
