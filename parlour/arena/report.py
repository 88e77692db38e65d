"""Prints the standings as a table, or converts them to JSON."""

import sys
from collections.abc import Iterable, Iterator
from typing import get_args

from attrs import asdict
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from parlour.arena.confidence_intervals import Interval
from parlour.arena.results import Forfeit
from parlour.arena.standings import Lead, Standings
from parlour_clients.bot.faults import Fault
from parlour_protocol.fields import Json
from parlour_protocol.wording import counted, printable

FAULT_VERBS: dict[Fault, str] = {
    "crash": "crashed",
    "hang": "hung",
    "illegal": "moved illegally",
    "resign": "resigned",
}
# When output is not a terminal, it is this wide so that long bot commands do not wrap.
_FILE_WIDTH = 1000
# The head-to-head table has only this many of the best bots, so that it fits a terminal.
_MOST_COMPARED = 8


def as_json(standings: Standings) -> dict[str, Json]:
    plan = standings.plan
    names = [bot.name for bot in plan.worker_config.bots]
    return {
        "game": plan.game,
        "options": plan.options,
        "seats": plan.seats,
        "seed": plan.seed,
        "groups": standings.groups,
        "games": standings.groups * plan.group_size,
        "sequential": standings.confidence.sequential,
        "by": standings.measure,
        "best": standings.best(),
        "bots": [
            {
                "name": names[bot],
                "games": tally.games,
                **asdict(standings.estimates(bot)),
                "forfeits": tally.forfeits.total(),
                "faults": {fault: tally.forfeits[fault] for fault in get_args(Fault)},
                "cpu": {**asdict(tally.thinking), "mean": tally.thinking.mean},
            }
            for bot, tally in enumerate(standings.tallies)
        ],
        "differences": [
            {"first": 0, "second": other, **asdict(standings.difference(0, other))}
            for other in range(1, len(names))
        ],
        "first_forfeits": [
            {"game": int(game), **asdict(forfeit)}
            for game, forfeit in standings.first_forfeits.values()
        ],
    }


def show(standings: Standings) -> None:
    show_table(standings)
    if len(standings.tallies) > 2:
        print(f"\nHead to head\n{lead_explanation(standings)}\nA * marks a clear difference.\n")
        _print(_head_to_head(standings))
    for line in *verdict(standings), *_forfeits(standings):
        print(line)


def show_table(standings: Standings) -> None:
    print(heading(standings), end="\n\n")
    _print(_table(standings))


def _print(table: Table) -> None:
    Console(highlight=False, width=None if sys.stdout.isatty() else _FILE_WIDTH).print(table)


def heading(standings: Standings) -> str:
    plan = standings.plan
    games = counted(standings.groups * plan.group_size, "game")
    groups = counted(standings.groups, "group")
    return f"{standings.title}: {games} in {groups}, seed {printable(plan.seed)}"


def _table(standings: Standings) -> Table:
    titles = "games", "wins", "95% interval", "score", "95% interval", "forfeits", "ms", "worst"
    table = _new_table(titles)
    for bot, rank in standings.ranks().items():
        tally, estimates = standings.tallies[bot], standings.estimates(bot)
        wins, score, thinking = estimates.wins, estimates.score, tally.thinking
        times = (milliseconds(thinking.mean), milliseconds(thinking.worst))
        table.add_row(
            str(rank),
            Text(standings.plan.worker_config.label(bot)),
            f"{tally.games:,}",
            f"{wins.mean:.1%}",
            f"{100 * wins.low:.1f} to {100 * wins.high:.1f}",
            f"{score.mean:.2f}",
            f"{score.low:.2f} to {score.high:.2f}",
            f"{tally.forfeits.total():,}",
            *(times if thinking.decisions else ("-", "-")),
        )
    return table


def _head_to_head(standings: Standings) -> Table:
    ranks = dict(list(standings.ranks().items())[:_MOST_COMPARED])
    table = _new_table(f"v {rank}" for rank in ranks.values())
    for bot, rank in ranks.items():
        leads = (standings.lead(bot, other) if other != bot else None for other in ranks)
        cells = (lead_text(standings, each) + " *"[each.is_clear] if each else "" for each in leads)
        table.add_row(str(rank), Text(standings.plan.worker_config.label(bot)), *cells)
    return table


def _new_table(titles: Iterable[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("bot", overflow="fold")
    for title in titles:
        table.add_column(title, justify="right", no_wrap=True)
    return table


def lead_explanation(standings: Standings) -> str:
    unit = "percentage points of wins" if standings.measure == "wins" else "points a game"
    return f"Each row's lead over each column, in {unit}."


def lead_text(standings: Standings, lead: Lead) -> str:
    return f"{100 * lead.size:+.0f}" if standings.measure == "wins" else f"{lead.size:+.1f}"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f}"


def verdict(standings: Standings) -> Iterator[str]:
    plan, ranking = standings.plan, standings.ranking()
    if len(ranking) == 1:
        return
    leader, second = map(plan.worker_config.label, ranking[:2])
    lead = standings.difference(ranking[0], ranking[1])
    better = "lower" if standings.lowest_wins else "higher"
    yield f"\n{leader} minus {second}, on the same deals:"
    yield f"  wins   {_signed(lead.wins, '+.1%')}"
    yield f"  score  {_signed(lead.score, '+.2f')}; {better} is better"
    if standings.best() is None:
        yield f"No bot is clearly the best by {standings.measure}. More games may tell."
    else:
        yield f"{leader} is the {'better' if len(ranking) == 2 else 'best'} by {standings.measure}."


def _signed(interval: Interval, style: str) -> str:
    return f"{interval.mean:{style}} ({interval.low:{style}} to {interval.high:{style}})"


def _forfeits(standings: Standings) -> Iterator[str]:
    if standings.first_forfeits:
        yield f"\nA forfeit counts as the run's worst score, which is {standings.forfeit_score}."
    for (bot, fault), (game, forfeit) in sorted(standings.first_forfeits.items()):
        games = counted(standings.tallies[bot].forfeits[fault], "game")
        name = standings.plan.worker_config.label(bot)
        yield f"\n{name} {FAULT_VERBS[fault]} and forfeited {games}. The first was game {game}:"
        yield from explain_forfeit(forfeit)


def explain_forfeit(forfeit: Forfeit) -> Iterator[str]:
    """Yields indented lines that say what went wrong, and on which prompt."""
    for line in forfeit.traceback.splitlines() or [forfeit.message]:
        yield "  " + " " * (len(line) - len(line.lstrip(" "))) + printable(line)
    if forfeit.prompt:
        yield f"  The prompt: {forfeit.prompt}"
