"""Turns the general search's estimates into a Valuation.

The action that wins a noisy search has had more than its share of luck. So one search chooses, and
a second, in other imagined games, measures how far behind that choice the other actions are.
"""

from math import sqrt
from statistics import stdev
from typing import Any

from attrs import evolve

from parlour_bots.general import hints
from parlour_bots.general.search import UNIT, Estimate, estimates
from parlour_bots.luck import luck_for_turn
from parlour_bots.valuation import Focus, Valuation
from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt


def evaluate(rules: type[AnyGame], prompt: Prompt[Any], work: int, focus: Focus) -> Valuation:
    luck = luck_for_turn(prompt)
    ranked = estimates(rules, prompt, work, luck)
    best, is_exact = ranked[0].action, all(each.proved for each in ranked)

    def measured(*legal: str) -> dict[str, Estimate]:
        again = not is_exact and len(legal) > 1
        found = estimates(rules, evolve(prompt, legal=legal), work, luck) if again else ranked
        return {each.action: each for each in found if each.action in legal}

    field = measured(*prompt.legal) if focus.others else {each.action: each for each in ranked}
    pairs = {action: (field[best], each) for action, each in field.items()}
    if focus.action not in (None, best):
        duel = measured(best, focus.action)
        pairs[focus.action] = duel[best], duel[focus.action]
    top = field[best].value
    values = {action: top - ours.value + theirs.value for action, (ours, theirs) in pairs.items()}

    def why(action: str) -> str:
        if action != best:
            return hints.compare(*pairs[action])
        return hints.explain(sorted(field.values(), key=lambda each: each.action != best))

    spread = max(each.value for each in field.values()) - min(values.values())
    noise = {action: _noise(*pair, spread) for action, pair in pairs.items() if action != best}
    return Valuation(UNIT, _kind(prompt), {best: top} | values, why, noise)


def _noise(best: Estimate, other: Estimate, if_unknown: float) -> float:
    """The standard error of the gap, in the imagined games in which both were tried."""
    if best.proved and other.proved:
        return 0
    if best.proved or other.proved:
        gaps = list(other.playouts if best.proved else best.playouts)
    else:
        gaps = [ours - theirs for ours, theirs in zip(best.playouts, other.playouts, strict=False)]
    return stdev(gaps) / sqrt(len(gaps)) if len(gaps) >= hints.FEWEST_PLAYOUTS else if_unknown


def _kind(prompt: Prompt[Any]) -> str:
    """The verb of the actions, such as `bid`, if they all have the same one."""
    verbs = {action.split()[0] if " " in action else "move" for action in prompt.legal}
    return verbs.pop() if len(verbs) == 1 else "move"
