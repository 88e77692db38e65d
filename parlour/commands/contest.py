"""`parlour contest`."""

import secrets
import shlex
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from parlour.arena import setup
from parlour.arena.plan import Plan, WorkerConfig
from parlour.arena.spreadsheet import write_csv
from parlour.arena.standings import Measure, Standings
from parlour.bot_runner.conditions import SECONDS_TO_LOAD, Conditions
from parlour.bot_runner.confinement import Confinement, Sandbox
from parlour.contest.entrants import read_entrants
from parlour.contest.journal import ContestJournal
from parlour.contest.outcome import Outcome
from parlour.contest.page import page
from parlour.contest.run import Contest
from parlour.failure import Failure
from parlour.flags import Clock, Count, GameFiles, LoadTime, Repeated
from parlour.installed_games import installed_games, use_game_files
from parlour.signals import sigterm_as_interrupt

# An entrant that could guess the seed could check it against its own hand, so it is long.
_BYTES_IN_A_SEED = 16


def contest(
    game: str,
    folder: Path,
    /,
    *,
    out: Path,
    games: Count = 200,
    seed: str | None = None,
    option: Repeated = None,
    seats: int | None = None,
    clock: Clock = 10,
    load_time: LoadTime = SECONDS_TO_LOAD,
    memory: Annotated[int, Parameter(validator=Number(gte=0))] = 1024,
    sandbox: bool = False,
    share: Annotated[list[Path] | None, Parameter(consume_multiple=False)] = None,
    by: Measure | None = None,
    workers: Count | None = None,
    scheduler: str | None = None,
    game_file: GameFiles = None,
) -> None:
    """Rank a folder of submissions, and write a report and a spreadsheet.

    Parameters
    ----------
    game
        hearts, cribbage, pairs, gambler, chessguess, or a game from a package or --game-file.
    folder
        Each Python file or folder in it is an entrant.
    out
        The folder for the results. If it holds a contest that was stopped, that goes on.
    games
        How many games each entrant plays, rounded up to whole groups.
    seed
        Makes the contest repeatable. By default a new one is drawn, which nobody can guess.
    option
        One of the game's options, as NAME=VALUE. It can be given several times.
    seats
        The size of a table, where the game has a choice. By default, the smallest.
    clock
        Seconds for a decision, after which the game is forfeited. 0 for no limit.
    memory
        Megabytes that an entrant may use, on Linux. 0 for no limit.
    sandbox
        Run each entrant under bubblewrap, with no network and no sight of your files.
    share
        With --sandbox: a folder that entrants may read, such as a compiler's. It can be repeated.
    by
        What ranks the entrants. By default wins, or score in a solitaire.
    workers
        How many games to play at once. By default, one for each core.
    scheduler
        The address of a Dask scheduler, whose workers then play the games.
    """
    setup.check_seed_and_names(seed or "", [])
    new_executor = setup.choose_executor(workers, scheduler)
    use_game_files(game_file)
    config = setup.shared_config(installed_games(), game, seats, 0, option or [])
    definition = installed_games()[config.game]
    if out.resolve() == folder.resolve():
        raise Failure("The results need a folder of their own: give another --out.")
    entrants = read_entrants(folder, out)
    confinement = Confinement(memory or None, _sandbox(sandbox, share or [], [folder, out]))
    if confinement.sandbox and not scheduler:
        confinement.sandbox.check()
    if memory and sys.platform != "linux":
        print("Only Linux can limit an entrant's memory, so there is no limit.", file=sys.stderr)
    conditions = Conditions(load_time or None, confinement=confinement)
    worker_config = WorkerConfig([], str(Path.cwd()), clock or None, (), True, conditions)
    with sigterm_as_interrupt(), setup.file_errors_as_failures():
        (out / "records").mkdir(parents=True, exist_ok=True)
        with closing(ContestJournal(out / "journal.jsonl")) as journal:
            seed = setup.choose_seed(seed, journal.seed, secrets.token_hex(_BYTES_IN_A_SEED))
            version, options = definition.rules.version, config.options or {}
            terms = Plan(config.game, version, options, config.seats, seed, worker_config)
            try:
                run = Contest(terms, entrants, journal, new_executor, out / "records")
                plan, results = run.play(games)
            except KeyboardInterrupt:
                print("Stopped. To go on, run the same command again.", file=sys.stderr)
                raise
        standings = Standings(plan, definition, by or setup.usual_measure(plan), False)
        for result in results:
            standings.add(result)
        dropped = sorted(journal.dropped.values(), key=lambda each: each.name)
        _publish(Outcome(standings, results, dropped), out, game_file or [])


def _sandbox(wanted: bool, shared: Sequence[Path], hidden: Sequence[Path]) -> Sandbox | None:
    if shared and not wanted:
        raise Failure("--share says what a sandbox shows: add --sandbox.")
    if missing := [path for path in shared if not path.exists()]:
        raise Failure(f"There is no {missing[0]} to share.")
    if not wanted:
        return None
    return Sandbox([path.resolve() for path in shared], [path.resolve() for path in hidden])


def _publish(outcome: Outcome, out: Path, game_files: Sequence[Path]) -> None:
    flags = [word for file in game_files for word in ("--game-file", file.name)]
    write_csv(out / "standings.csv", outcome.rows())
    html = page(outcome, shlex.join(["parlour", "replay", *flags]))
    (out / "index.html").write_text(html, "utf-8", "replace")
    outcome.show()
    print(
        f"\nThe report is {out / 'index.html'}, and the standings are in standings.csv beside it."
    )
    if not outcome.results:
        raise Failure("No entrant could play.")
