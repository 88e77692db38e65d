"""Searches for a layout that fits a view, in the variants where the pieces' squares are hidden.

There are 900 million layouts, too many to list, so the search places one piece at a time. Each
count that is still wrong is a constraint: if it is too low, another piece must attack its square,
and if it is too high, a piece must block a line. The search picks the constraint that can be met in
the fewest ways, and tries each way in turn.
"""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from parlour_engine.chance import Stream
from parlour_engine.games.chessguess.attacks import (
    ALL_SQUARES,
    REACH,
    SLIDERS,
    SQUARE_BIT,
    Board,
    at_least,
    attacks,
    between,
    board_of,
    count_mask,
    counts_of,
    squares_in,
)
from parlour_protocol.games.chessguess import PIECES, ChessGuessView, Layout, Piece

NO_LAYOUT = "This position cannot be: no layout of the pieces fits its queries and guesses."

OpenSquares: TypeAlias = Mapping[Piece, Board]
"""The squares that are still possible for each piece that is not yet placed."""


def open_squares(view: ChessGuessView) -> OpenSquares:
    """Where each piece that is not yet found may stand, given the misses and the counts of 0."""
    zeros = [square for square, count in view.queries.items() if count == 0]
    places = {}
    for piece in PIECES[view.options.variant]:
        if piece not in view.found.values():
            barred = board_of(view.found) | board_of(s for p, s in view.misses if p == piece)
            for zero in zeros:
                # A queen, rook or bishop may be blocked, unless it is on an adjacent square.
                barred |= REACH[piece][zero] & REACH["K" if piece in SLIDERS else piece][zero]
            places[piece] = ALL_SQUARES & ~barred
    return places


def find_fitting_layout(view: ChessGuessView, stream: Stream) -> Layout:
    """A random layout that fits the view. Any may come up, but not all are equally likely."""
    for layout in _LayoutSearch(view, stream).completions(dict(view.found), open_squares(view)):
        return layout
    raise ValueError(NO_LAYOUT)


def _prune_by_missing_attacks(places: OpenSquares, too_low: Board, missing: int) -> OpenSquares:
    """Drops the squares from which a piece would add too few of the `missing` attacks.

    It adds too few if the other pieces could not make up the rest, even from their best squares.
    """
    supply = {
        piece: {s: (REACH[piece][s] & too_low).bit_count() for s in squares_in(board)}
        for piece, board in places.items()
    }
    most = {piece: max(each.values(), default=0) for piece, each in supply.items()}
    to_spare = sum(most.values()) - missing
    return {
        piece: board_of(s for s, number in each.items() if most[piece] - number <= to_spare)
        for piece, each in supply.items()
    }


class _LayoutSearch:
    def __init__(self, view: ChessGuessView, stream: Stream) -> None:
        self.asked = board_of(view.queries)
        self.answers = counts_of(view.queries)
        self.stream = stream

    def completions(self, layout: Layout, places: OpenSquares) -> Iterator[Layout]:
        """Yields each way to add the pieces in `places` to `layout` that gives the right counts."""
        attacked = {square: attacks(piece, square, layout) for square, piece in layout.items()}
        counts = sum(attacked.values()) & count_mask(self.asked)
        if not places:
            if counts == self.answers:
                yield layout
            return
        if at_least(counts + len(places) * self.asked, self.answers) != ALL_SQUARES:
            return
        too_low = self.asked & ~at_least(counts, self.answers)
        if len(places) > 1:
            far_too_low = self.asked & ~at_least(counts + self.asked, self.answers)
            places = _prune_by_missing_attacks(
                places, too_low, too_low.bit_count() + far_too_low.bit_count()
            )
            if not all(places.values()):
                return
        constraints = [{piece: REACH[piece][s] for piece in places} for s in squares_in(too_low)]
        for square in squares_in(self.asked & ~at_least(self.answers, counts)):
            lines = sum(
                between(s, square) for s, board in attacked.items() if board & SQUARE_BIT[square]
            )
            constraints.append(dict.fromkeys(places, lines))
        yield from self._branch(constraints, layout, dict(places))

    def _branch(
        self, constraints: list[dict[Piece, Board]], layout: Layout, places: dict[Piece, Board]
    ) -> Iterator[Layout]:
        """Yields the completions in which some piece in `places` meets each constraint."""
        if len(places) == 1:
            (last,) = places
            for constraint in constraints:
                places[last] &= constraint[last]
        choices = [{piece: board} for piece, board in places.items()]
        choices += (
            {piece: constraint[piece] & places[piece] for piece in places}
            for constraint in constraints
        )
        fewest = min(choices, key=lambda choice: sum(map(int.bit_count, choice.values())))
        ways = [(piece, square) for piece, board in fewest.items() for square in squares_in(board)]
        for piece, square in self.stream.shuffled(ways):
            elsewhere = ~SQUARE_BIT[square]
            rest = {other: board & elsewhere for other, board in places.items() if other != piece}
            yield from self.completions({**layout, square: piece}, rest)
            places[piece] &= elsewhere
