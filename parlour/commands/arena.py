"""`parlour arena`."""

import json as jsonlib
import secrets
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter
from cyclopts.validators import Number

from parlour.arena import report
from parlour.arena.executor import core_count, local_executor
from parlour.arena.journal import Journal
from parlour.arena.plan import REMOTE_PREFIX, Plan, WorkerConfig
from parlour.arena.run import run
from parlour.arena.standings import Measure, Standings
from parlour.bot_loader import is_file, read_source
from parlour.failure import Failure
from parlour.flags import Clock, GameFiles, Repeated, read_option, read_server
from parlour.installed_games import installed_games, use_game_files
from parlour.signals import sigterm_as_interrupt
from parlour_engine.running_game import GameConfig
from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import composed, counted, quoted

# A table's seed has at most 64 characters, and the group's number is appended to the run's seed.
_LONGEST_SEED = 50

Count = Annotated[int, Parameter(validator=Number(gte=1))]


def arena(
    game: str,
    /,
    *bots: Annotated[str, Parameter(name="BOT", required=True)],
    games: Count = 200,
    seed: str | None = None,
    option: Repeated = None,
    seats: int | None = None,
    clock: Clock = 10,
    by: Measure | None = None,
    sequential: bool = False,
    json: bool = False,
    records: Path | None = None,
    plot: Path | None = None,
    resume: Path | None = None,
    workers: Count | None = None,
    scheduler: str | None = None,
    server: str | None = None,
    game_file: GameFiles = None,
) -> None:
    """Measure bots against each other, on the same deals from every seat.

    Parameters
    ----------
    game
        hearts, cribbage, pairs, gambler, chessguess, or a game from a package or --game-file.
    bots
        beginner, tyro, expert, a Python file, exec:COMMAND or player:NAME. One alone meets tyro.
    games
        How many games each bot plays, rounded up to whole groups.
    seed
        Makes the run repeatable. By default a new one is drawn, and shown.
    option
        One of the game's options, as NAME=VALUE. It can be given several times.
    seats
        The size of a table, where the game has a choice. By default, a seat for each bot.
    clock
        Seconds for a decision, after which the game is forfeited. 0 for no limit.
    by
        What ranks the bots. By default wins, or score in a solitaire.
    sequential
        Stop as soon as one bot is clearly the best. The intervals widen to allow for that.
    json
        Print the results as JSON.
    records
        A folder for each game's record, which `parlour replay` shows.
    plot
        Draw the standings in this .png, .svg or .pdf file.
    resume
        Keep finished games in this file, and go on from those that it already holds.
    workers
        How many games to play at once. By default, one for each core.
    scheduler
        The address of a Dask scheduler, whose workers then play the games.
    server
        The HOST:PORT where each player:NAME is on offer.
    """
    _check_seed_and_names(seed or "", bots)
    if scheduler and workers:
        raise Failure("With --scheduler the cluster has its own workers: leave --workers out.")
    if any(bot.startswith(REMOTE_PREFIX) for bot in bots) != bool(server):
        raise Failure("A bot named player:NAME needs --server HOST:PORT, and no other bot does.")
    use_game_files(game_file)
    registry = installed_games()
    config = _shared_config(registry, game, seats, len(bots), option or [])
    if len(bots) == 1 and config.seats > 1:
        bots += ("tyro",)
    sources = {
        bot: read_source(bot) for bot in bots if is_file(bot) and not bot.startswith(REMOTE_PREFIX)
    }
    address = read_server(server) if server else None
    worker_config = WorkerConfig(
        bots, sources, str(Path.cwd()), clock or None, address, bool(records)
    )
    if scheduler:
        cluster = _import_extra("cluster", "--scheduler")
        executor = cluster.cluster_executor(worker_config, scheduler)
    else:
        executor = local_executor(worker_config, workers or core_count())
    if plot:
        _import_extra("plot", "--plot").check_destination(plot)
    with sigterm_as_interrupt(), _file_errors_as_failures():
        if records:
            records.mkdir(parents=True, exist_ok=True)
        with _open_journal(resume) as journal:
            if seed is None:
                seed = secrets.token_hex(4) if journal.seed is None else journal.seed
            elif seed != journal.seed:
                seed = composed(seed, _LONGEST_SEED)
            definition = registry[config.game]
            version = definition.rules.version
            plan = Plan(
                config.game, version, config.options or {}, config.seats, seed, worker_config
            )
            measure = by or ("score" if plan.seats == 1 else "wins")
            standings = Standings(plan, definition, measure, sequential)
            run(standings, plan.total_games(games), journal, executor, records)
            if json:
                print(jsonlib.dumps(report.as_json(standings), indent=2))
            else:
                report.show(standings)
            if plot:
                _import_extra("plot", "--plot").draw(standings, plot)


def _check_seed_and_names(seed: str, bots: Sequence[str]) -> None:
    if len(seed) > _LONGEST_SEED:
        raise Failure(f"A seed has at most {_LONGEST_SEED} characters.")
    for word in seed, *bots:
        if word.encode(errors="replace").decode() != word:
            raise Failure(f"A seed or a bot's name must be UTF-8, unlike {quoted(word)}.")


def _shared_config(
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


def _import_extra(name: str, flag: str) -> Any:
    """Imports the arena module that needs the optional extra of the same name."""
    try:
        return import_module(f"parlour.arena.{name}")
    except ImportError as error:
        raise Failure(
            f"{flag} needs {error.name}, which is not installed. "
            f"In Parlour's folder, run: {shlex.quote(sys.executable)} -m pip install -e '.[{name}]'"
        ) from None


@contextmanager
def _file_errors_as_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" {error.filename}" if error.filename else " the results"
        raise Failure(f"Cannot write{where}: {error.strerror}.") from None


@contextmanager
def _open_journal(path: Path | None) -> Iterator[Journal]:
    """Opens the journal. If the run ends early for any reason, prints how to resume it."""
    journal, finished = Journal(path), False
    try:
        yield journal
        finished = True
    finally:
        if not finished and journal.added:
            flag = "" if path else f" with --resume {shlex.quote(str(journal.path))}"
            kept = counted(journal.games, "game")
            print(f"Stopped after {kept}. To go on, run it again{flag}", file=sys.stderr)
        journal.close(finished)
