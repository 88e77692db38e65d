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
from parlour_protocol.text.layout import clipped, columns, wrapped
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.table_state import told_apart
from parlour_protocol.wording import counted, printable

_HEADINGS = "", "decisions", "mistakes", "cost of one", "95% interval"
# In the arena, a player's name can be a whole command.
_WIDEST_NAME = 20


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
        yield f"{installed_games()[game].spec.title}\n{wording.about_costs(unit)}"
        yield from map(_table, group)


def _table(player: PlayerCosts) -> str:
    kinds = [*player.kinds.items()] * (len(player.kinds) > 1)
    rows = [
        (kind, *_cells(costs, player.unit)) for kind, costs in (*kinds, ("all", player.overall))
    ]
    heading = f"{printable(player.name)}, in {counted(player.games, 'game')}"
    return f"{heading}\n{columns([_HEADINGS, *rows], '<>>>>')}"


def _cells(costs: Costs, unit: str) -> Sequence[str]:
    mean, low, high = costs.cost.mean, costs.cost.low, costs.cost.high
    counts = f"{costs.decisions:,}", f"{costs.mistakes:,}"
    return *counts, wording.amount(mean, unit, places=3), f"{low:.3f} to {high:.3f}"


def _position(player: PlayerCosts, number: int, placed: PlacedDecision) -> str:
    """It ends with two lines of a test."""
    file, review, decision = placed.file, placed.review, placed.decision
    names = [clipped(printable(name), _WIDEST_NAME) for name in review.players]
    scene = Scene(told_apart(names), (), Settings())
    shown = evolve(decision, view=file.prompt(decision.index).view)
    text = wording.mistake(number, shown, review.unit, installed_games()[review.game].text(scene))
    lines = f"{printable(player.name)}: {text}".split("\n")
    test = [
        f"    prompt = parlour.read_record({file.name!r}).prompt({decision.index})",
        f"    assert decide(prompt) == {decision.best!r}",
    ]
    return "\n".join([*(part for line in lines for part in wrapped(line)), "", *test])
