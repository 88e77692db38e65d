"""The games as environments for learning. docs/learning.md is the manual.

An `Encoding` turns views into arrays, and numbers the actions. Everything here uses the same one,
so a policy that was trained in one place works in all the others. Each function that takes
`**options` takes the game's own, and `seats` and `observer`.
"""

import shlex
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from parlour.envs.dataset_files import read_dataset
from parlour.envs.encodings import Encoding
from parlour.envs.episodes import Reward
from parlour.envs.lookup import encoding
from parlour.envs.policy_bot import Decide, as_bot
from parlour.game_lookup import GameName

if TYPE_CHECKING:
    from parlour.envs.aec_env import TableEnv
    from parlour.envs.batches import Batch
    from parlour.envs.single_env import SeatEnv

__all__ = ["Encoding", "aec", "as_bot", "batch", "encoding", "read_dataset", "single"]


def aec(
    name: GameName, *, reward: Reward = "score", render_mode: str | None = None, **options: Any
) -> "TableEnv":
    """A PettingZoo environment, with an agent for each seat."""
    env: TableEnv = _import_extra("aec_env").TableEnv(
        encoding(name, **options), reward, render_mode
    )
    return env


def single(
    name: GameName,
    opponents: str | Decide | Sequence[str | Decide] = "tyro",
    *,
    seat: int | None = None,
    reward: Reward = "score",
    masked_reward: float = -1000.0,
    render_mode: str | None = None,
    **options: Any,
) -> "SeatEnv":
    """A Gymnasium environment for one seat, which is drawn for each game unless it is given."""
    module = _import_extra("single_env")
    env: SeatEnv = module.SeatEnv(
        encoding(name, **options), opponents, seat, reward, masked_reward, render_mode
    )
    return env


def batch(
    name: GameName, n: int, seed: int = 0, *, reward: Reward = "score", **options: Any
) -> "Batch":
    """`n` games in step. Hearts and cribbage run in compiled code."""
    # Imported late, since a bot of any other game has no use for numba.
    from parlour.envs.batches import CompiledBatch, PlainBatch
    from parlour.envs.compiled_encodings import CompiledEncoding

    chosen = encoding(name, **options)
    kind = CompiledBatch if isinstance(chosen, CompiledEncoding) else PlainBatch
    return kind(chosen, n, seed, reward)


def _import_extra(module: str) -> Any:
    try:
        return import_module(f"parlour.envs.{module}")
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This environment needs {error.name}, which is not installed. In Parlour's folder, "
            f"run: {shlex.quote(sys.executable)} -m pip install -e '.[learn]'",
            name=error.name,
        ) from None
