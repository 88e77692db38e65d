"""The ways in which the pieces can stand on known squares, in `classic` and `full`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from parlour_engine.games.chessguess.board import (
    EVERYWHERE,
    Board,
    attacks,
    board_of,
    counts_of,
    within,
)
from parlour_protocol.games.chessguess import PIECES, ChessGuessView, Piece, Square, is_dark


def bishops_agree(squares: Sequence[Square]) -> bool:
    """Whether the bishops may stand on these squares: two must be on opposite colours."""
    return len(squares) < 2 or is_dark(squares[0]) != is_dark(squares[1])


def arrangements(
    pieces: str, squares: Sequence[Square]
) -> Iterator[tuple[Sequence[Square], Board]]:
    """Each arrangement, as the square of each of `pieces` in turn, with its attack counts.

    Whatever the pieces are, they block the same lines, so each adds its own attacks to the rest.
    Part-arrangements that leave the same squares free are finished together, which keeps the
    thousands of `full` to about a millisecond.
    """
    begun: dict[frozenset[Square], list[tuple[tuple[Square, ...], Board]]]
    begun = {frozenset(squares): [((), 0)]}
    for piece, number in Counter(pieces).items():
        attacked = {square: attacks(piece, square, squares) for square in squares}
        earlier, begun = begun, {}
        for free, parts in earlier.items():
            for chosen in combinations(sorted(free), number):
                if piece != "B" or bishops_agree(chosen):
                    more = sum(attacked[square] for square in chosen)
                    longer = [(placed + chosen, counts + more) for placed, counts in parts]
                    begun.setdefault(free.difference(chosen), []).extend(longer)
    return iter(begun.get(frozenset(), ()))


def can_be_told_apart(pieces: str, squares: Sequence[Square]) -> bool:
    """Whether queries alone can tell every arrangement on these squares from every other."""
    empty = within(-1, EVERYWHERE - board_of(squares))
    answers = [counts & empty for _, counts in arrangements(pieces, squares)]
    return len(set(answers)) == len(answers)


def fitting_arrangements(view: ChessGuessView) -> Iterator[tuple[dict[Square, Piece], Board]]:
    """Each layout on the view's `squares` that agrees with the view, with its attack counts."""
    pieces = PIECES[view.options.variant]
    asked, answers = within(-1, board_of(view.queries)), counts_of(view.queries)
    found, missed = view.found.items(), {(square, piece) for piece, square in view.misses}
    for placed, counts in arrangements(pieces, view.squares):
        if counts & asked == answers:
            layout = dict(zip(placed, pieces, strict=True))
            if found <= layout.items() and missed.isdisjoint(layout.items()):
                yield layout, counts
