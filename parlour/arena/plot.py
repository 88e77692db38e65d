"""Draws the standings as a chart. It needs the `plot` extra."""

from pathlib import Path

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from parlour.arena.report import heading
from parlour.arena.standings import Standings
from parlour.failure import Failure


def check_destination(path: Path) -> None:
    """Raises a Failure if the chart cannot be saved there. Call it before playing any game."""
    if path.suffix[1:].lower() not in FigureCanvasBase.get_supported_filetypes():
        raise Failure(f"The name of a plot ends in .png, .svg or .pdf, unlike {path}.")
    if not path.parent.is_dir():
        raise Failure(f"There is no folder {path.parent} for the plot.")


def draw(standings: Standings, path: Path) -> None:
    ranking, plan = standings.ranking(), standings.plan
    estimates = [standings.estimates(bot) for bot in ranking]
    picture = Figure(figsize=(9, 1.5 + 0.3 * len(ranking)), layout="constrained")
    picture.suptitle(f"{heading(standings)}; 95% intervals", parse_math=False)
    wins, scores = picture.subplots(1, 2, sharey=True)
    for axes, intervals in (
        (wins, [f.wins for f in estimates]),
        (scores, [f.score for f in estimates]),
    ):
        rows = range(len(ranking))
        axes.hlines(rows, [each.low for each in intervals], [each.high for each in intervals])
        axes.plot([each.mean for each in intervals], rows, "o")
        axes.grid(axis="x", alpha=0.3)
    wins.set_yticks(rows, [plan.worker_config.label(bot) for bot in ranking], parse_math=False)
    wins.set_ylim(len(ranking) - 0.5, -0.5)
    wins.set_xlabel("games won")
    wins.xaxis.set_major_formatter(PercentFormatter(1))
    scores.set_xlabel(f"mean score ({'lower' if standings.lowest_wins else 'higher'} is better)")
    picture.savefig(path, dpi=150)
