"""`parlour dataset`."""

import secrets
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from parlour.arena import setup
from parlour.arena.plan import Plan, WorkerConfig
from parlour.arena.progress import progress
from parlour.arena.results import Forfeit
from parlour.bot_runner.spec import read_bot
from parlour.envs.dataset import Recipe, identity
from parlour.envs.dataset_files import DatasetWriter, Rows
from parlour.failure import Failure
from parlour.flags import Clock, Count, GameFiles, Repeated
from parlour.installed_games import installed_games, use_game_files
from parlour.signals import sigterm_as_interrupt
from parlour_bots.valuation import REVIEW_EFFORT
from parlour_protocol.wording import counted, printable


def dataset(
    game: str,
    /,
    *bots: Annotated[str, Parameter(name="BOT", required=True)],
    out: Path,
    games: Count = 100,
    effort: Annotated[float, Parameter(validator=Number(gte=0, lte=1))] = REVIEW_EFFORT,
    seed: str | None = None,
    option: Repeated = None,
    seats: int | None = None,
    observer: str = "standard",
    clock: Clock = 10,
    workers: Count | None = None,
    scheduler: str | None = None,
    game_file: GameFiles = None,
) -> None:
    """Write observations, actions and values from bots' games, for learning.

    Parameters
    ----------
    game
        hearts, cribbage, pairs, gambler, chessguess, or a game from a package or --game-file.
    bots
        beginner, tyro, expert, a Python file, a folder or exec:COMMAND. One alone plays itself.
    out
        A new or empty folder for the data set.
    games
        How many games to play.
    effort
        The share of expert's search that goes into the values. 0 leaves them out.
    seed
        Makes the run repeatable. By default a new one is drawn, and kept in about.json.
    option
        One of the game's options, as NAME=VALUE. It can be given several times.
    seats
        The size of a table, where the game has a choice. By default, a seat for each bot.
    observer
        In hearts, policy gives the inputs of expert's own policy as the observations.
    clock
        Seconds for a decision, after which the game is left out. 0 for no limit.
    workers
        How many games to play at once. By default, one for each core.
    scheduler
        The address of a Dask scheduler, whose workers then play the games.
    """
    setup.check_seed_and_names(seed or "", bots)
    new_executor = setup.choose_executor(workers, scheduler)
    use_game_files(game_file)
    config = setup.shared_config(installed_games(), game, seats, len(bots), option or [])
    specs = [*map(read_bot, bots)]
    if any(spec.kind == "player" for spec in specs):
        raise Failure("A data set is played without a server, so no bot can be player:NAME.")
    worker_config = WorkerConfig(specs, str(Path.cwd()), clock or None, keeps_records=True)
    version = installed_games()[config.game].rules.version
    seed = setup.choose_seed(seed, None, secrets.token_hex(4))
    plan = Plan(config.game, version, config.options or {}, config.seats, seed, worker_config)
    recipe = Recipe(plan, observer, effort)
    with sigterm_as_interrupt(), setup.file_errors_as_failures():
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise Failure(f"{printable(str(out))} is in use. Give --out a new or empty folder.")
        writer = DatasetWriter(out, _about(recipe))
        with new_executor(worker_config) as executor:
            executor.load(plan)
            _write(writer, executor.map(recipe.rows, range(games)), games, worker_config)


def _about(recipe: Recipe) -> dict[str, object]:
    try:
        encoding = recipe.encoding()
    except ValueError as error:
        raise Failure(str(error)) from None
    return recipe.plan.defining_settings() | {
        "effort": recipe.effort,
        "observer": recipe.observer,
        "version": encoding.version,
        "fields": {name: [each.start, each.stop] for name, each in encoding.fields.items()},
        "actions": encoding.actions,
    }


def _write(
    writer: DatasetWriter, results: Iterable[Rows | Forfeit], total: int, config: WorkerConfig
) -> None:
    """However the run ends, the games so far are kept."""
    seen: set[bytes] = set()
    left_out = Counter[str]()
    forfeits: dict[int, str] = {}
    try:
        with progress(total, "games") as advance:
            for done, result in enumerate(results, 1):
                if isinstance(result, Forfeit):
                    first = forfeits.setdefault(result.bot, printable(result.message))
                    left_out[f"{config.label(result.bot)} forfeited. The first: {first}"] += 1
                elif not result:
                    left_out["had no decision."] += 1
                elif (key := identity(result)) in seen:
                    left_out["repeated another, as a game with little chance does."] += 1
                else:
                    seen.add(key)
                    writer.add(result)
                advance(done)
    finally:
        writer.flush()
        print(f"Wrote {counted(writer.rows, 'row')} from {counted(writer.games, 'game')}.")
        for reason, count in left_out.items():
            print(f"Left out {counted(count, 'game')} that {reason}")
    if not writer.games:
        raise Failure("No game could be used, so there is no data set.")
