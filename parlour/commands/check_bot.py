"""`parlour check bot`."""

from collections import Counter
from contextlib import closing
from pathlib import Path

from parlour.arena.plan import WorkerConfig
from parlour.arena.report import FAULT_VERBS, explain_forfeit, milliseconds
from parlour.arena.results import ThinkingTime
from parlour.arena.worker_pool import WorkerPool
from parlour.bot_check.trials import BOT_UNDER_TEST, trials
from parlour.bot_runner.conditions import SECONDS_TO_LOAD, Conditions
from parlour.bot_runner.spec import read_bot
from parlour.failure import Failure
from parlour.flags import Clock, GameFiles, LoadTime, Repeated
from parlour.installed_games import installed_games, use_game_files
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import counted


def bot(
    bot: str,
    /,
    *,
    game: Repeated = None,
    clock: Clock = 5,
    load_time: LoadTime = SECONDS_TO_LOAD,
    game_file: GameFiles = None,
) -> int:
    """Try a bot on the awkward positions of each game.

    Parameters
    ----------
    bot
        beginner, tyro, expert, a Python file, a folder or exec:COMMAND.
    game
        Try only this game. It can be given several times.
    clock
        Seconds for a decision, after which the bot has hung. 0 for no limit.
    """
    use_game_files(game_file)
    registry = installed_games()
    try:
        games = dict.fromkeys(registry.find(name).name for name in game or registry)
    except Refusal as refusal:
        raise Failure(refusal.message) from None
    counts = Counter(passed=0, failed=0)
    bots, conditions = [read_bot(bot), read_bot("beginner")], Conditions(load_time or None)
    worker_config = WorkerConfig(bots, str(Path.cwd()), clock or None, conditions=conditions)
    with closing(WorkerPool(worker_config)) as pool:
        for name in games:
            if problem := pool.load(BOT_UNDER_TEST, name):
                raise Failure(problem.message)
            counts.update(_check_game(pool, name, registry))
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    if counts["failed"] and not game:
        print("If the bot is meant for one game, name it with --game.")
    return 1 if counts["failed"] else 0


def _check_game(pool: WorkerPool, game: str, registry: GameRegistry) -> list[str]:
    """Prints each trial's result as it ends, and returns the verdicts."""
    print(registry[game].spec.title)
    verdicts, total, explained = [], ThinkingTime(), set()
    for trial in trials(pool, game, registry):
        if forfeit := trial.forfeit:
            verdicts.append("failed")
            print(f"  FAIL  {trial.name}: it {FAULT_VERBS[forfeit.fault]}")
            lines = (
                [f"  {forfeit.message}"]
                if forfeit.message in explained
                else explain_forfeit(forfeit)
            )
            print(*(f"      {line}" for line in lines), sep="\n", flush=True)
            explained.add(forfeit.message)
        elif trial.thinking:
            verdicts.append("passed")
            total += trial.thinking
            print(f"  ok    {trial.name:<52}{milliseconds(trial.thinking.worst):>8} ms", flush=True)
        else:
            verdicts.append("skipped")
            print(f"  skip  {trial.name}")
    if total.decisions:
        times = f"{milliseconds(total.mean)} ms on average, {milliseconds(total.worst)} ms at worst"
        print(f"  CPU time for {counted(total.decisions, 'decision')}: {times}")
    print()
    return verdicts
