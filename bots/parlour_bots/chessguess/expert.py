"""The strongest player of chess guess: it works out what is possible, and asks what costs least."""

from collections.abc import Sequence

import numpy as np

from parlour_bots.chessguess import hints
from parlour_bots.chessguess.candidates import Candidates, candidates_for
from parlour_bots.chessguess.planner import expected_gain, plan
from parlour_bots.luck import seed_for
from parlour_protocol.games.chessguess import ChessGuessOptions, ChessGuessView
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice

# All of `classic` is planned to the end. With more layouts, the rule of thumb does about as well.
_MAX_LAYOUTS_TO_PLAN = 120
# Trying more questions at each branch finds nothing better in `classic`. Its plans fit within the
# work allowed, which is about 50 ms; the long, thin plans of `hidden` may not.
_WIDTH = 16
_WORK_BUDGET = 10_000_000


def decide(prompt: Prompt[ChessGuessView]) -> str:
    return decide_with_effort(prompt, 1)


def decide_with_effort(prompt: Prompt[ChessGuessView], effort: float) -> str:
    """Samples and plans that share of the usual amount, or as little as will do."""
    candidates = candidates_for(prompt.view, seed_for(prompt), effort)
    action, _ = _choose(candidates, prompt.legal, int(effort * _WORK_BUDGET))
    return action


def advise(prompt: Prompt[ChessGuessView]) -> Advice:
    candidates = candidates_for(prompt.view, seed_for(prompt))
    action, cost = _choose(candidates, prompt.legal)
    return Advice(action, hints.explain(action, cost, candidates, prompt.view))


def warm_up() -> None:
    """Compiles the search for hidden pieces. The planner was already compiled on import."""
    candidates_for(ChessGuessView(ChessGuessOptions("hidden"), "play", (), {}, {}, ()), 0)


def _choose(
    candidates: Candidates, legal: Sequence[str], work: int = _WORK_BUDGET
) -> tuple[str, float | None]:
    """An action, and the mean cost of finishing from here if a whole plan was made."""
    answers = candidates.answers(legal)
    is_guess = np.array([action.startswith("guess") for action in legal])
    never_wrong = is_guess & ~answers.any(axis=0)
    if never_wrong.any():
        return legal[never_wrong.argmax()], None
    (informative,) = (answers != answers[0]).any(axis=0).nonzero()
    answers, is_guess = answers[:, informative], is_guess[informative]
    if candidates.share < 1 or len(candidates) > _MAX_LAYOUTS_TO_PLAN or not work:
        return legal[informative[expected_gain(answers, is_guess).argmax()]], None
    question, cost = plan(answers, is_guess, _WIDTH, work)
    return legal[informative[question]], cost
