"""The words of a hint: which layouts are still possible, and what the action would settle."""

import numpy as np
from numpy.typing import NDArray

from parlour_bots.chessguess.candidates import KINDS, NOTHING, Candidates
from parlour_protocol.games.chessguess import PIECE_NAMES, SQUARES, ChessGuessView, Piece, Square
from parlour_protocol.wording import listed

# A hint that named more pieces would be too long to read.
_MAX_PIECES_NAMED = 2


def explain(
    action: str, cost: float | None, candidates: Candidates, view: ChessGuessView, about: str
) -> str:
    """`cost` is the mean cost of finishing, if it is known."""
    _, *piece, square = action.split()
    answers = candidates.answers([action])[:, 0]
    noun = "arrangement" if view.squares else "layout"
    fitting = f"{_estimated_total(len(candidates), candidates)} {noun}s"
    if about != action:
        fit = f"only one {noun} fits" if fitting == f"1 {noun}s" else f"{fitting} fit"
        why = f"{fit}. {_effect(action, candidates)}. {_effect(about, candidates)}."
    elif not piece:
        outcomes = _outcomes(square, answers, candidates)
        why = f"{fitting} fit. {outcomes}. {_what_it_would_prove(answers, candidates)}."
    elif len(candidates) == 1 and candidates.share == 1:
        why = f"only one {noun} fits, and it has {_piece_on(piece[0], square)}."
    elif not answers.any() and candidates.share == 1:
        why = f"{fitting} fit, with {_piece_on(piece[0], square)} in every one: a free guess."
    elif not answers.any():
        tried = f"every one in a sample of {len(candidates):,}"
        why = f"{fitting} fit, and {tried} has {_piece_on(piece[0], square)}."
    else:
        right = int((answers == 0).sum())
        why = (
            f"{fitting} fit, and {right / len(answers):.0%} have {_piece_on(piece[0], square)}. "
            f"A right guess is free and leaves {_estimated_total(right, candidates)}; "
            f"a miss leaves {_estimated_total(len(answers) - right, candidates)}."
        )
    if cost is not None and about == action and (answers.any() or not piece):
        why += f" Expect to spend {cost:.1f} more in all."
    return why[0].upper() + why[1:]


def _effect(action: str, candidates: Candidates) -> str:
    """What an action costs and how far it narrows the layouts down, to compare with another."""
    _, *piece, square = action.split()
    answers = candidates.answers([action])[:, 0]
    sizes = np.bincount(answers)
    left = sizes @ sizes / len(answers)
    leaves = f"{left / len(answers):.0%} of them" if candidates.share < 1 else f"{left:,.1f}"
    if not piece:
        if sizes.max() == len(answers):
            return f"A query on {square} tells nothing, since the count must be {answers[0]}"
        return f"A query on {square} leaves {leaves} on average"
    guess = f"Guessing {_piece_on(piece[0], square)}"
    if sizes.max() == len(answers):
        return f"{guess} {'must miss' if answers[0] else 'is sure to be right, and free'}"
    free = f"is right, and so free, {sizes[0] / len(answers):.0%} of the time"
    return f"{guess} {free}, and leaves {leaves} on average"


def _outcomes(square: Square, answers: NDArray[np.uint8], candidates: Candidates) -> str:
    counts, sizes = np.unique(answers, return_counts=True)
    if candidates.share < 1:
        left = [f"{max(size / len(answers), 0.01):.0%}" for size in sizes]
    else:
        left = [f"{size:,}" for size in sizes]
    return f"A count of {listed(counts, 'or')} on {square} would leave {listed(left, 'or')} of them"


def _what_it_would_prove(answers: NDArray[np.uint8], candidates: Candidates) -> str:
    """What the likeliest answers would prove, or else the piece that the query bears on most."""
    counts, sizes = np.unique(answers, return_counts=True)
    if sizes.max() == 1 and candidates.share == 1:
        return "Any answer settles everything"
    pieces, proofs = candidates.pieces, []
    unsettled = (pieces != pieces[0]).any(axis=0)
    for count in counts[np.argsort(-sizes, kind="stable")] if candidates.share == 1 else ():
        left = pieces[answers == count]
        (proved,) = (unsettled & (left == left[0]).all(axis=0) & (left[0] != NOTHING)).nonzero()
        placed = [_piece_on(KINDS[left[0, place]], SQUARES[place]) for place in proved]
        if placed:
            named = listed(placed[:_MAX_PIECES_NAMED])
            proof = "settle everything" if len(left) == 1 else f"put {named}"
            proofs.append(f"{count} would {proof}")
    if proofs:
        return f"A count of {'; '.join(proofs[:_MAX_PIECES_NAMED])}"
    return f"It says most about whether there is {_most_affected_piece(answers, candidates)}"


def _most_affected_piece(answers: NDArray[np.uint8], candidates: Candidates) -> str:
    """The piece and square whose chance the answer would move furthest, on average."""
    stands = candidates.pieces[:, :, None] == np.arange(len(KINDS))
    before = stands.mean(axis=0)
    groups = (stands[answers == count] for count in np.unique(answers))
    moved = np.sum([len(group) * abs(group.mean(axis=0) - before) for group in groups], axis=0)
    place, kind = divmod(int(moved.argmax()), len(KINDS))
    return _piece_on(KINDS[kind], SQUARES[place])


def _piece_on(piece: Piece, square: Square) -> str:
    return f"a {PIECE_NAMES[piece]} on {square}"


def _estimated_total(here: int, candidates: Candidates) -> str:
    """How many layouts there are in all, given their number among the candidates."""
    if candidates.share == 1:
        return f"{here:,}"
    return f"about {int(float(f'{here / candidates.share:.2g}')):,}"
