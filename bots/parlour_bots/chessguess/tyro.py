"""A player who reasons soundly when the pieces are shown, and plays hunches when they are not."""

from collections.abc import Sequence
from random import Random

from parlour_bots.luck import luck_for
from parlour_engine.games.chessguess.arrangements import fitting_arrangements, piece_on
from parlour_engine.games.chessguess.board import (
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

# How many arrangements it can keep in mind while it chooses a query.
_IN_MIND = 6
# With fewer counts than this, a hunch about a hidden piece is seldom right.
_COUNTS_BEFORE_A_HUNCH = 24
# A count that a piece would make too high speaks against it this much more than a fit speaks for.
_CLASH = 3


def decide(prompt: Prompt[ChessGuessView]) -> str:
    view, luck = prompt.view, luck_for(prompt)
    queries = [action for action in prompt.legal if action.startswith("query")]
    if view.squares:
        return _by_elimination(view, queries, luck)
    if queries and len(view.queries) < _COUNTS_BEFORE_A_HUNCH + len(view.misses):
        return luck.choice(queries)
    return _hunch(view)


def _by_elimination(view: ChessGuessView, queries: Sequence[str], luck: Random) -> str:
    """Queries where a few of the possible arrangements differ most, until only one is left."""
    fitting = fitting_arrangements(view)
    few = luck.sample(fitting, min(_IN_MIND, len(fitting)))
    answers = {query: len({count_at(each, query[-2:]) for each in few}) for query in queries}
    if max(answers.values(), default=0) > 1:
        return max(answers, key=answers.__getitem__)
    square = next(square for square in view.squares if square not in view.found)
    return f"guess {piece_on(few[0], square)} {square}"


def _hunch(view: ChessGuessView) -> str:
    """The one piece that would best account for the counts that those found do not."""
    asked = board_of(view.queries)
    explained = sum(attacks(piece, square, view.found) for square, piece in view.found.items())
    unexplained = asked & ~at_least(explained & count_mask(asked), counts_of(view.queries))
    settled = asked - unexplained

    def fit(guess: tuple[Piece, Square]) -> int:
        attacked = attacks(*guess, view.found)
        return (attacked & unexplained).bit_count() - _CLASH * (attacked & settled).bit_count()

    guesses = ((piece, s) for piece, board in open_squares(view).items() for s in squares_in(board))
    return "guess {} {}".format(*max(guesses, key=fit))
