"""Works by elimination when the pieces' squares are shown, and guesses the best fit otherwise."""

from collections.abc import Sequence
from random import Random

from parlour_bots.luck import luck_for
from parlour_engine.games.chessguess.arrangements import fitting_arrangements, piece_on
from parlour_engine.games.chessguess.attacks import (
    at_least,
    attacks,
    board_of,
    count_at,
    count_mask,
    counts_of,
    squares_in,
)
from parlour_engine.games.chessguess.layout_search import open_squares
from parlour_protocol.games.chessguess import ChessGuessView, Piece, Square
from parlour_protocol.pushes import Prompt

# How many arrangements it compares when it chooses a query.
_ARRANGEMENTS_COMPARED = 6
# With fewer counts than this, a guess at a hidden piece is seldom right.
_QUERIES_BEFORE_GUESSING = 24
# A count that a piece would make too high weighs this many times as much as one that it explains.
_CONFLICT_WEIGHT = 3


def decide(prompt: Prompt[ChessGuessView]) -> str:
    view, rng = prompt.view, luck_for(prompt)
    queries = [action for action in prompt.legal if action.startswith("query")]
    if view.squares:
        return _by_elimination(view, queries, rng)
    if queries and len(view.queries) < _QUERIES_BEFORE_GUESSING + len(view.misses):
        return rng.choice(queries)
    return _best_fitting_guess(view)


def _by_elimination(view: ChessGuessView, queries: Sequence[str], rng: Random) -> str:
    """Queries where a few of the possible arrangements differ most, until only one is left."""
    fitting = fitting_arrangements(view)
    few = rng.sample(fitting, min(_ARRANGEMENTS_COMPARED, len(fitting)))
    answers = {query: len({count_at(each, query[-2:]) for each in few}) for query in queries}
    if max(answers.values(), default=0) > 1:
        return max(answers, key=answers.__getitem__)
    square = next(square for square in view.squares if square not in view.found)
    return f"guess {piece_on(few[0], square)} {square}"


def _best_fitting_guess(view: ChessGuessView) -> str:
    """The one piece that would best account for the counts that those found do not."""
    asked = board_of(view.queries)
    explained = sum(attacks(piece, square, view.found) for square, piece in view.found.items())
    unexplained = asked & ~at_least(explained & count_mask(asked), counts_of(view.queries))
    settled = asked - unexplained

    def fit(guess: tuple[Piece, Square]) -> int:
        attacked = attacks(*guess, view.found)
        return (attacked & unexplained).bit_count() - _CONFLICT_WEIGHT * (
            attacked & settled
        ).bit_count()

    guesses = ((piece, s) for piece, board in open_squares(view).items() for s in squares_in(board))
    return "guess {} {}".format(*max(guesses, key=fit))
