"""Prints each player's costs and worst positions, as text or as JSON."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import asdict, evolve

from parlour.installed_games import installed_games
from parlour.replay.record_file import RecordFile
from parlour.review.players import Costs, PlacedDecision, PlayerCosts
from parlour_protocol.codec import encode, plain
from parlour_protocol.fields import Json
from parlour_protocol.reviews import Review
from parlour_protocol.settings import Settings
from parlour_protocol.text import review_wording as wording
from parlour_protocol.text.layout import columns, wrapped
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.table_state import told_apart
from parlour_protocol.wording import printable

_HEADINGS = "", "games", "decisions", "mistakes", "cost of one", "95% interval"


def as_json(reviews: Sequence[tuple[RecordFile, Review]], players: Sequence[PlayerCosts]) -> Json:
    return {
        "reviews": [{"file": file.name, **plain(review)} for file, review in reviews],
        "players": [
            {
                "name": player.name,
                "game": player.game,
                "unit": player.unit,
                "games": player.games,
                **asdict(player.overall),
                "kinds": [{"kind": kind, **asdict(costs)} for kind, costs in player.kinds.items()],
                "worst": [_position_as_json(each) for each in player.worst],
            }
            for player in players
        ],
    }


def _position_as_json(placed: PlacedDecision) -> Json:
    prompt = encode(placed.file.prompt(placed.decision.index)).decode().rstrip()
    return {"file": placed.file.name, **plain(evolve(placed.decision, view=None)), "prompt": prompt}


def as_text(players: Sequence[PlayerCosts]) -> Iterator[str]:
    """Passages, to be printed with a blank line between them."""
    for player in players:
        for number, placed in enumerate(player.worst, 1):
            yield _position(player, number, placed)
    for (game, unit), group in groupby(players, lambda each: (each.game, each.unit)):
        rows: list[Sequence[object]] = [_HEADINGS]
        for player in group:
            rows.append((printable(player.name), player.games, *_cells(player.overall, unit)))
            if len(player.kinds) > 1:
                rows += [(f"  {k}", "", *_cells(costs, unit)) for k, costs in player.kinds.items()]
        title = installed_games()[game].spec.title
        yield f"{title}\n{wording.about_costs(unit)}\n\n{columns(rows, '<>>>>>')}"


def _cells(costs: Costs, unit: str) -> Sequence[str]:
    mean, low, high = costs.cost.mean, costs.cost.low, costs.cost.high
    counts = f"{costs.decisions:,}", f"{costs.mistakes:,}"
    return *counts, wording.amount(mean, unit, places=3), f"{low:.3f} to {high:.3f}"


def _position(player: PlayerCosts, number: int, placed: PlacedDecision) -> str:
    """It ends with two lines of a test."""
    file, review, decision = placed.file, placed.review, placed.decision
    scene = Scene(told_apart([printable(name) for name in review.players]), (), Settings())
    shown = evolve(decision, view=file.prompt(decision.index).view)
    text = wording.mistake(number, shown, review.unit, installed_games()[review.game].text(scene))
    lines = f"{printable(player.name)}: {text}".split("\n")
    test = [
        f"    prompt = parlour.read_record({file.name!r}).prompt({decision.index})",
        f"    assert decide(prompt) == {decision.best!r}",
    ]
    return "\n".join([*(part for line in lines for part in wrapped(line)), "", *test])
