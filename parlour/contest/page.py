"""The contest's report: one HTML page that needs no server, script or other file."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element

from parlour.arena import report
from parlour.arena.local_game import seats_by_bot
from parlour.arena.results import Forfeit, GameResult
from parlour.arena.standings import Standings
from parlour.contest.markup import Content, document, tag
from parlour.contest.outcome import Outcome
from parlour.contest.page_plot import interval_plot
from parlour.contest.run import record_name
from parlour_protocol.wording import counted, listed

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(outcome: Outcome, replay_command: str) -> str:
    standings = outcome.standings
    title = f"{standings.title} contest"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", files(__package__).joinpath("page.css").read_text("utf-8")),
    )
    body = tag(
        "body",
        tag("h1", title),
        _summary(outcome),
        tag("h2", "Standings"),
        _standings(outcome),
        _comparisons(standings) if outcome.results else None,
        tag("h2", "Entrants"),
        tag("p", "To see a game with all hands open, run this in the report's folder:"),
        tag("pre", f"{replay_command} records/{record_name('1')}"),
        (_ranked_entrant(outcome, bot, rank) for bot, rank in standings.ranks().items()),
        _dropped_entrants(outcome),
    )
    return document(tag("html", head, body, lang="en"))


def _summary(outcome: Outcome) -> Iterator[Element]:
    standings, plan = outcome.standings, outcome.standings.plan
    entrants = counted(plan.group_size + len(outcome.dropped), "entrant")
    dropped = f", of which {len(outcome.dropped)} could not play" if outcome.dropped else ""
    games = counted(standings.tallies[0].games if outcome.results else 0, "game")
    yield tag("p", f"{entrants}{dropped}. The ranks go by {standings.measure}, over {games} each.")
    if plan.group_size > 1:
        leader = _name(standings, standings.ranking()[0])
        is_clear = standings.best() is not None
        how = " is clearly the best." if is_clear else " is first, but that may be luck."
        yield tag("p", tag("strong", leader), how)
    options = listed(f"{name}={str(value).lower()}" for name, value in plan.options.items())
    yield tag("p.quiet", f"Seed: {plan.seed}. Options: {options or 'none'}.")


def _standings(outcome: Outcome) -> Iterator[Element]:
    standings = outcome.standings
    yield tag(
        "p",
        "The small figures are 95% intervals. ",
        tag("em", "Clearly behind"),
        " counts the entrants whose lead over this one is too large to be luck.",
    )
    if standings.first_forfeits:
        worst = f"the worst score in the contest, which is {standings.forfeit_score}"
        yield tag("p", f"A forfeited game is lost, and counts as {worst}.")
    titles = "Wins", "Score", "Clearly behind", "Forfeits"
    heading = tag("tr", tag("th", "#"), tag("th.name", "Entrant"), (tag("th", t) for t in titles))
    rows = [_standings_row(standings, bot, rank) for bot, rank in standings.ranks().items()]
    for number, each in enumerate(outcome.dropped, len(rows)):
        problem = tag("td.problem.bad", tag("p", each.problem), colspan=len(titles))
        rows.append(tag("tr", tag("td", str(outcome.last_rank)), _link(each.name, number), problem))
    yield tag("div.scrolling", tag("table.standings", tag("thead", heading), tag("tbody", rows)))


def _standings_row(standings: Standings, bot: int, rank: int) -> Element:
    tally, estimates = standings.tallies[bot], standings.estimates(bot)
    wins, score, forfeits = estimates.wins, estimates.score, tally.forfeits.total()
    return tag(
        "tr",
        tag("td", str(rank)),
        _link(standings.plan.worker_config.label(bot), bot),
        tag(
            "td",
            f"{wins.mean:.1%} ",
            tag("small", f"{100 * wins.low:.0f} to {100 * wins.high:.0f}"),
        ),
        tag("td", f"{score.mean:.2f} ", tag("small", f"{score.low:.1f} to {score.high:.1f}")),
        tag("td", str(len(standings.clearly_ahead_of(bot)))),
        tag("td.bad" if forfeits else "td", f"{forfeits:,}"),
    )


def _comparisons(standings: Standings) -> Iterator[Element]:
    better = "Lower" if standings.lowest_wins else "Higher"
    by_score = standings.measure == "score"
    yield tag("h2", "Mean score" if by_score else "Games won")
    yield tag("p", "Each line is a 95% interval.", f" {better} is better." if by_score else None)
    yield interval_plot(standings)
    ranks = standings.ranks()
    if len(ranks) == 1:
        return
    yield tag("h2", "Head to head")
    yield tag(
        "p",
        f"{report.lead_explanation(standings)} Both had the same deals. The columns are the same "
        "entrants, by rank. A difference in bold, on a colour, is too large to be luck.",
    )
    heading = tag("tr", tag("th.name"), (tag("th", str(rank)) for rank in ranks.values()))
    rows = (
        tag(
            "tr",
            tag("th.name", f"{rank}. ", _name(standings, bot)),
            (_lead(standings, bot, other) for other in ranks),
        )
        for bot, rank in ranks.items()
    )
    yield tag("div.scrolling", tag("table.leads", tag("thead", heading), tag("tbody", rows)))


def _lead(standings: Standings, bot: int, other: int) -> Element:
    if bot == other:
        return tag("td")
    lead, label = standings.lead(bot, other), standings.plan.worker_config.label
    cell = ("td.ahead" if lead.size > 0 else "td.behind") if lead.is_clear else "td"
    return tag(cell, report.lead_text(standings, lead), title=f"{label(bot)} v {label(other)}")


def _ranked_entrant(outcome: Outcome, bot: int, rank: int) -> Element:
    standings = outcome.standings
    tally, thinking = standings.tallies[bot], standings.tallies[bot].thinking
    mean, worst = map(report.milliseconds, (thinking.mean, thinking.worst))
    ahead = listed(map(standings.plan.worker_config.label, standings.clearly_ahead_of(bot)))
    faults = [
        _fault(
            f"It {report.FAULT_VERBS[fault]} in {counted(tally.forfeits[fault], 'game')}. "
            f"The first was game {game}: {forfeit.message}",
            forfeit,
        )
        for (whose, fault), (game, forfeit) in standings.first_forfeits.items()
        if whose == bot
    ]
    games = [_game(result, bot) for result in outcome.results if bot in result.lineup]
    return tag(
        "section",
        tag("h3", f"{rank}. ", _name(standings, bot)),
        tag("p", f"Clearly behind {ahead}." if ahead else "Nobody is clearly better."),
        tag("p.quiet", f"CPU time for a decision: {mean} ms on average, {worst} ms at worst."),
        faults,
        tag("details", tag("summary", counted(len(games), "game")), tag("ul.games", games)),
        id=f"entrant-{bot}",
    )


def _dropped_entrants(outcome: Outcome) -> Iterator[Element]:
    for number, each in enumerate(outcome.dropped, len(outcome.standings.tallies)):
        heading = tag("h3", f"{outcome.last_rank}. ", tag("bdi", each.name))
        yield tag("section", heading, _fault(each.problem, each.example), id=f"entrant-{number}")


def _fault(sentence: str, forfeit: Forfeit | None) -> Content:
    details: Sequence[tuple[str, str]] = (
        [("What happened", forfeit.traceback), ("The prompt", forfeit.prompt)] if forfeit else []
    )
    return [
        tag("p.bad", sentence),
        (
            tag("details", tag("summary", title), tag("pre", text))
            for title, text in details
            if text
        ),
    ]


def _game(result: GameResult, bot: int) -> Element:
    seats, name = seats_by_bot(result.lineup)[bot], record_name(result.id)
    link = tag("a", name, href=f"records/{name}")
    if any(forfeit.bot == bot for forfeit in result.forfeits):
        return tag("li", link, " ", tag("span.bad", "forfeited"))
    verdict = "won" if {*seats} & {*result.winners} else "lost"
    return tag("li", link, f" {verdict} with {listed(result.scores[seat] for seat in seats)}")


def _name(standings: Standings, bot: int) -> Element:
    return tag("bdi", standings.plan.worker_config.label(bot))


def _link(name: str, number: int) -> Element:
    return tag("th.name", tag("a", tag("bdi", name), href=f"#entrant-{number}"), title=name)
