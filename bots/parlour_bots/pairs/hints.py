"""The words of a hint: the best pair's chance of winning, beside that of another."""

from collections.abc import Mapping

from parlour_engine.games.pairs.grid import closed_up, pair_in, touching_pairs
from parlour_protocol.cards import RANK_NAMES
from parlour_protocol.games.pairs import LETTERS, PairsView
from parlour_protocol.wording import counted


def explain(chances: Mapping[str, float], view: PairsView, exact: bool, about: str) -> str:
    """`chances` are those of winning after each legal action, best first."""
    best, *others = chances
    runner_up = next(iter(others), None) if about == best else about
    description = _describe_chance(chances[best], exact)
    why = f"Taking {_describe_pair(best, view)} {description}"
    if runner_up is None:
        why += ", and no other pair touches."
    elif chances[best] == 0:
        why += ", and neither can any other pair."
    elif (next_best := _describe_chance(chances[runner_up], exact)) == description:
        why += f", and so does taking {_describe_pair(runner_up, view)}."
    else:
        pair = _describe_pair(runner_up, view)
        name = f"the next best, {pair}," if about == best else f"taking {pair}"
        why += f"; {name} {next_best}."
    if view.stock and chances[best]:
        left, instead = _left_touching(best, view), _left_touching(about, view)
        if about == best:
            why += f" It leaves {left} touching before the draw."
        elif left != instead:
            why += f" The first leaves {left} touching before the draw, and the second {instead}."
    return why


def _left_touching(action: str, view: PairsView) -> str:
    touching = len(touching_pairs(closed_up(view.grid, pair_in(action))))
    return counted(touching, "pair") if touching else "no pair"


def _describe_pair(action: str, view: PairsView) -> str:
    first, second = pair_in(action)
    rank = RANK_NAMES[view.grid[first][0]]
    return f"the {'sixe' if rank == 'six' else rank}s at {LETTERS[first]} and {LETTERS[second]}"


def _describe_chance(chance: float, exact: bool) -> str:
    if not exact and chance > 0:
        return f"wins about {min(max(chance, 0.01), 0.99):.0%} of the time"
    if chance in (0, 1):
        return "wins for certain with the right play" if chance else "cannot win"
    return f"wins {min(max(chance, 0.001), 0.999):.1%} of the time"
