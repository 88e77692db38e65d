"""`parlour check bot`."""

from collections import Counter
from contextlib import closing
from pathlib import Path

from parlour.arena.crew import Crew
from parlour.arena.plan import Field
from parlour.arena.report import FAULTS, explanation, milliseconds
from parlour.arena.results import Thinking
from parlour.audition.trials import CANDIDATE, trials
from parlour.failure import Failure
from parlour.flags import Clock, Repeated
from parlour.registry import installed_games
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import counted


def bot(bot: str, /, *, game: Repeated = None, clock: Clock = 5) -> int:
    """Try a bot on the awkward positions of each game.

    Parameters
    ----------
    bot
        beginner, tyro, expert, a Python file or exec:COMMAND.
    game
        Try only this game. It can be given several times.
    clock
        Seconds for a decision, after which the bot has hung. 0 for no limit.
    """
    registry = installed_games()
    try:
        games = dict.fromkeys(registry.find(name).name for name in game or registry)
    except Refusal as refusal:
        raise Failure(refusal.message) from None
    counts = Counter(passed=0, failed=0)
    with closing(Crew(Field((bot, "beginner"), {}, str(Path.cwd()), clock or None))) as crew:
        for name in games:
            crew.load(CANDIDATE, name)
            counts.update(_try(crew, name, registry))
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
    if counts["failed"] and not game:
        print("If the bot is meant for one game, name it with --game.")
    return 1 if counts["failed"] else 0


def _try(crew: Crew, game: str, registry: GameRegistry) -> list[str]:
    """Reports each trial as it ends, and returns their verdicts."""
    print(registry[game].spec.title)
    verdicts, total, explained = [], Thinking(), set()
    for trial in trials(crew, game, registry):
        if forfeit := trial.forfeit:
            verdicts.append("failed")
            print(f"  FAIL  {trial.name}: it {FAULTS[forfeit.fault]}")
            lines = (
                [f"  {forfeit.message}"] if forfeit.message in explained else explanation(forfeit)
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
