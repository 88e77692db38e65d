"""A player's statistics in a game that is written with `Rules`."""

from collections import Counter
from collections.abc import Mapping

from attrs import frozen

from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.rules import Rules
from parlour_engine.games.game import mean
from parlour_protocol.games.spec import GameStats

# Keeps an author's counts apart from `played`, `won` and `score`.
_OWN = "tally "


@frozen
class RulesStats(GameStats):
    mean_score: float | None
    totals: Mapping[str, int]


def add_game(state: Rules, seat: int, score: int, totals: Counter[str]) -> None:
    totals["score"] += score
    for name, count in state.tally(seat).items():
        if not (isinstance(name, str) and isinstance(count, int)):
            raise DeclarationError("`tally` must give a dict from names to whole numbers.")
        totals[_OWN + name] += count


def read_totals(shape: type[RulesStats], totals: Counter[str]) -> RulesStats:
    own = {name[len(_OWN) :]: count for name, count in totals.items() if name.startswith(_OWN)}
    return shape(totals["played"], totals["won"], mean(totals["score"], totals["played"]), own)
