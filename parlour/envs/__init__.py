"""The games as environments for learning. docs/learning.md is the manual.

An `Encoding` turns views into arrays, and numbers the actions. Everything here uses the same one,
so a policy that was trained in one place works in all the others.
"""

from typing import Any

from parlour.envs.batches import Batch, CompiledBatch, PlainBatch, Step
from parlour.envs.compiled_encodings import CompiledEncoding
from parlour.envs.encodings import Encoding
from parlour.envs.episodes import Reward
from parlour.envs.lookup import encoding

__all__ = ["Batch", "Encoding", "Step", "batch", "encoding"]


def batch(name: str, n: int, seed: int = 0, *, reward: Reward = "score", **options: Any) -> Batch:
    """`n` games in step. Hearts and cribbage run in compiled code."""
    chosen = encoding(name, **options)
    if isinstance(chosen, CompiledEncoding):
        return CompiledBatch(chosen, n, seed, reward)
    return PlainBatch(chosen, n, seed, reward)
