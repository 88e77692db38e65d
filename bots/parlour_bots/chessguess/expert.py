"""The strongest player of chess guess: it works out what is possible, and asks what costs least."""

from functools import partial

from parlour_bots.chessguess import hints
from parlour_bots.chessguess.candidates import candidates_for
from parlour_bots.chessguess.questions import Questions
from parlour_bots.luck import seed_for
from parlour_bots.valuation import EVERYTHING, Focus, Valuation
from parlour_protocol.games.chessguess import ChessGuessOptions, ChessGuessView
from parlour_protocol.pushes import Prompt

UNIT = "queries or misses"


def decide(prompt: Prompt[ChessGuessView]) -> str:
    return decide_with_effort(prompt, 1)


def decide_with_effort(prompt: Prompt[ChessGuessView], effort: float) -> str:
    """Samples and plans that share of the usual amount, or as little as will do."""
    return _questions(prompt, effort).best()


def evaluate(prompt: Prompt[ChessGuessView], focus: Focus = EVERYTHING) -> Valuation:
    """A value is minus the queries and misses to come. A game is short, so effort is ignored."""
    view, questions = prompt.view, _questions(prompt, 1)
    best, cost = questions.best(), questions.cost_to_finish(view.options.variant)
    values, noise = {best: -cost}, {}
    for action in focus.actions(prompt):
        if action != best:
            loss, noise[action] = questions.loss(action)
            values[action] = -cost - loss
    planned = cost if questions.is_planned else None
    why = partial(hints.explain, best, planned, questions.candidates, view)
    paid_for = 0 if view.options.variant == "attacks" else len(view.queries)
    par = paid_for + len(view.misses) + cost
    return Valuation(UNIT, "question", values, why, noise, par)


def warm_up() -> None:
    """Compiles the search for hidden pieces. The planner was already compiled on import."""
    candidates_for(ChessGuessView(ChessGuessOptions("hidden"), "play", (), {}, {}, ()), 0)


def _questions(prompt: Prompt[ChessGuessView], effort: float) -> Questions:
    return Questions(candidates_for(prompt.view, seed_for(prompt), effort), prompt.legal, effort)
