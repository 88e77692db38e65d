"""What the `arena` and `contest` commands both do to set up a run. Mistakes raise a Failure."""

import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from importlib import import_module
from typing import Any, TypeAlias

from parlour.arena.executor import Executor, local_executor
from parlour.arena.plan import Plan, WorkerConfig
from parlour.arena.standings import Measure
from parlour.failure import Failure
from parlour.flags import read_option
from parlour_bots.cores import usable_cores
from parlour_engine.running_game import GameConfig
from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import composed, quoted

# A table's seed has at most 64 characters, and the group's number is appended to the run's seed.
_LONGEST_SEED = 50

NewExecutor: TypeAlias = Callable[[WorkerConfig], AbstractContextManager[Executor]]


def check_seed_and_names(seed: str, bots: Sequence[str]) -> None:
    if len(seed) > _LONGEST_SEED:
        raise Failure(f"A seed has at most {_LONGEST_SEED} characters.")
    for word in seed, *bots:
        if word.encode(errors="replace").decode() != word:
            raise Failure(f"A seed or a bot's name must be UTF-8, unlike {quoted(word)}.")


def choose_seed(given: str | None, resumed: str | None, new: str) -> str:
    """`resumed` is the seed in the journal, if there is one."""
    if given is None:
        return new if resumed is None else resumed
    return given if given == resumed else composed(given, _LONGEST_SEED)


def choose_executor(workers: int | None, scheduler: str | None) -> NewExecutor:
    if not scheduler:
        return partial(local_executor, workers=workers or usable_cores())
    if workers:
        raise Failure("With --scheduler the cluster has its own workers: leave --workers out.")
    return partial(import_extra("cluster", "--scheduler").cluster_executor, address=scheduler)


def shared_config(
    registry: GameRegistry, game: str, seats: int | None, bots: int, options: Sequence[str]
) -> GameConfig:
    """Validates the settings that all the games share, and fills in the options' defaults."""
    try:
        spec = registry.find(game).spec
        least, most = spec.seats
        seats = min(max(least, bots), most) if seats is None else seats
        given = GameConfig(spec.name, seats, "", dict(map(read_option, options)))
        trial = given.new_game(registry, [])
    except Refusal as refusal:
        raise Failure(refusal.message) from None
    return GameConfig(spec.name, seats, "", plain(trial.options))


def usual_measure(plan: Plan) -> Measure:
    return "score" if plan.seats == 1 else "wins"


def import_extra(name: str, flag: str) -> Any:
    """Imports the arena module that needs the optional extra of the same name."""
    try:
        return import_module(f"parlour.arena.{name}")
    except ImportError as error:
        raise Failure(
            f"{flag} needs {error.name}, which is not installed. "
            f"In Parlour's folder, run: {shlex.quote(sys.executable)} -m pip install -e '.[{name}]'"
        ) from None


@contextmanager
def file_errors_as_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" {error.filename}" if error.filename else " the results"
        raise Failure(f"Cannot write{where}: {error.strerror}.") from None
