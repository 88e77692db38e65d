"""The report's plot. Each row is a picture of its own, so the text keeps its size at any width."""

import math
from xml.etree.ElementTree import Element

from parlour.arena.standings import Standings
from parlour.contest.markup import Content, tag

_MOST_STEPS = 6


def interval_plot(standings: Standings) -> Element:
    """Each entrant's mean and interval, by the measure that ranks them."""
    by_wins = standings.measure == "wins"
    estimates = {bot: standings.estimates(bot) for bot in standings.ranking()}
    intervals = {bot: each.wins if by_wins else each.score for bot, each in estimates.items()}
    ticks = _ticks(
        min(each.low for each in intervals.values()), max(each.high for each in intervals.values())
    )

    def x(value: float) -> str:
        return f"{(value - ticks[0]) / (ticks[-1] - ticks[0]):.2%}"

    labels = [f"{100 * tick:g}%" if by_wins else f"{tick:,g}" for tick in ticks]
    axis = [
        tag("span"),
        tag("svg", (tag("text", s, x=x(t), y=16) for s, t in zip(labels, ticks, strict=True))),
    ]
    rows: list[Content] = [
        [
            tag("span.name", tag("bdi", standings.plan.worker_config.label(bot))),
            tag(
                "svg",
                (tag("line.grid", x1=x(tick), x2=x(tick), y1=0, y2="100%") for tick in ticks),
                tag("line.interval", x1=x(each.low), x2=x(each.high), y1="50%", y2="50%"),
                tag("circle", cx=x(each.mean), cy="50%", r=4),
            ),
        ]
        for bot, each in intervals.items()
    ]
    return tag("figure.plot", axis, rows, axis, role="img", aria_label="The standings as a plot")


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers, from at most `low` to at least `high`."""
    rough = (high - low) / _MOST_STEPS or 1
    unit: float = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
