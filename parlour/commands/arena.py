"""`parlour arena`."""

import json as jsonlib
import secrets
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from parlour.arena import report, setup
from parlour.arena.journal import Journal
from parlour.arena.plan import Plan, WorkerConfig
from parlour.arena.run import run
from parlour.arena.spreadsheet import standings_rows, write_csv
from parlour.arena.standings import Measure, Standings
from parlour.bot_runner.conditions import SECONDS_TO_LOAD, Conditions
from parlour.bot_runner.spec import read_bot
from parlour.failure import Failure
from parlour.flags import Clock, Count, GameFiles, LoadTime, Repeated, read_servers
from parlour.installed_games import installed_games, use_game_files
from parlour.signals import sigterm_as_interrupt
from parlour_protocol.wording import counted


def arena(
    game: str,
    /,
    *bots: Annotated[str, Parameter(name="BOT", required=True)],
    games: Count = 200,
    seed: str | None = None,
    option: Repeated = None,
    seats: int | None = None,
    clock: Clock = 10,
    load_time: LoadTime = SECONDS_TO_LOAD,
    by: Measure | None = None,
    sequential: bool = False,
    json: bool = False,
    csv: Path | None = None,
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
        beginner, tyro, expert, a Python file, a folder, exec:COMMAND or player:NAME.
        NAME=BOT gives one a name. One alone meets tyro.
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
    csv
        Write the standings in this file, for a spreadsheet.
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
        The HOST:PORT where each player:NAME is on offer, and any standbys, with commas between.
    """
    setup.check_seed_and_names(seed or "", bots)
    new_executor = setup.choose_executor(workers, scheduler)
    use_game_files(game_file)
    registry = installed_games()
    config = setup.shared_config(registry, game, seats, len(bots), option or [])
    specs = [*map(read_bot, (*bots, "tyro") if len(bots) == 1 and config.seats > 1 else bots)]
    if any(spec.kind == "player" for spec in specs) != bool(server):
        raise Failure("A bot named player:NAME needs --server HOST:PORT, and no other bot does.")
    servers = read_servers(server) if server else ()
    worker_config = WorkerConfig(
        specs, str(Path.cwd()), clock or None, servers, bool(records), Conditions(load_time or None)
    )
    if plot:
        setup.import_extra("plot", "--plot").check_destination(plot)
    if csv and not csv.parent.is_dir():
        raise Failure(f"There is no folder {csv.parent} for the CSV file.")
    with sigterm_as_interrupt(), setup.file_errors_as_failures():
        if records:
            records.mkdir(parents=True, exist_ok=True)
        with _open_journal(resume) as journal:
            seed = setup.choose_seed(seed, journal.seed, secrets.token_hex(4))
            definition = registry[config.game]
            version = definition.rules.version
            plan = Plan(
                config.game, version, config.options or {}, config.seats, seed, worker_config
            )
            standings = Standings(plan, definition, by or setup.usual_measure(plan), sequential)
            run(standings, plan.total_games(games), journal, new_executor(worker_config), records)
            if json:
                print(jsonlib.dumps(report.as_json(standings), indent=2))
            else:
                report.show(standings)
            if csv:
                write_csv(csv, standings_rows(standings))
            if plot:
                setup.import_extra("plot", "--plot").draw(standings, plot)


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
