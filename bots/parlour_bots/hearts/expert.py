"""The expert at hearts.

It samples deals that fit what it has seen (`deal_sampling`), and plays each move out in all of them
(`search`), with a learned policy choosing for every seat (`policy`). It picks the move that is best
for its score and its chance of winning (`evaluation`), and can say why (`hints`).
"""

from functools import partial

from parlour_bots.hearts import hints
from parlour_bots.hearts.bitboards import cards_in
from parlour_bots.hearts.search import best_move
from parlour_bots.hearts.trials import Cost, Trials
from parlour_bots.luck import seed_for
from parlour_bots.valuation import EVERYTHING, Focus, Valuation
from parlour_engine.chance import Chance
from parlour_engine.games.hearts import Hearts
from parlour_protocol.games.hearts import HeartsOptions, HeartsSetup, HeartsView
from parlour_protocol.pushes import Prompt

# Values from less effort than this would be mostly noise.
_LEAST_EFFORT = 1 / 16


def decide(prompt: Prompt[HeartsView]) -> str:
    return decide_with_effort(prompt, 1)


def decide_with_effort(prompt: Prompt[HeartsView], effort: float) -> str:
    """Does that share of the usual search. With none, the policy decides."""
    if len(prompt.legal) == 1:
        return prompt.legal[0]
    return _action(prompt.view, best_move(prompt.view, prompt.seat, seed_for(prompt), effort))


def evaluate(prompt: Prompt[HeartsView], focus: Focus = EVERYTHING) -> Valuation:
    view, trials = prompt.view, Trials(prompt, max(_LEAST_EFFORT, focus.effort))
    actions = [_action(view, trials.best), *focus.actions(prompt)]
    moves = {action: trials.moves[action] for action in actions}
    costs = dict(trials.all_costs) if focus.others else trials.rough_costs([*moves.values()])
    if focus.action and (asked := moves[focus.action]) != trials.best:
        costs[asked] = Cost.of(trials.gap(asked))
    top = -trials.results(trials.best).cost.mean()
    values = {action: top - costs[move].mean for action, move in moves.items()}
    noise = {action: costs[move].noise for action, move in moves.items()}
    return Valuation("points", _kind(prompt), values, partial(hints.explain, trials), noise)


def warm_up() -> None:
    """Compiles all of the code, by running a small search on a deal that has no pass."""
    game = Hearts(4, HeartsOptions(), HeartsSetup(), Chance("warm up", ()))
    game.deal = 3
    game.start()
    game.apply(game.turn, "play 2C")
    best_move(game.view(game.turn), game.turn, seed=0, effort=0.01)


def _kind(prompt: Prompt[HeartsView]) -> str:
    view = prompt.view
    if view.phase == "pass":
        return "pass"
    if not view.trick:
        return "lead"
    return "follow" if prompt.legal[0][-1] == view.trick[0][1][1] else "throw"


def _action(view: HeartsView, move: int) -> str:
    return " ".join([view.phase, *cards_in(move)])
