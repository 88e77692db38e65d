"""Finding a layout that fits a view, when the pieces might be anywhere.

There are 900 million layouts, so the search follows the clues. With some pieces down, a count that
is too low needs another piece to attack its square, and one that is too high needs a piece to
block a line. The search takes the need that can be met in the fewest ways, and tries each.
"""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from parlour_engine.chance import Stream
from parlour_engine.games.chessguess.board import (
    EVERYWHERE,
    ONLY,
    REACH,
    SLIDERS,
    Board,
    at_least,
    attacks,
    between,
    board_of,
    counts_of,
    covering,
    squares_in,
)
from parlour_protocol.games.chessguess import PIECES, ChessGuessView, Layout, Piece

Places: TypeAlias = Mapping[Piece, Board]
"""Some squares for each piece that is not yet down."""


def open_squares(view: ChessGuessView) -> Places:
    """Where each piece that is still unfound may stand, going by the misses and the zeros."""
    zeros = [square for square, count in view.queries.items() if count == 0]
    places = {}
    for piece in PIECES[view.options.variant]:
        if piece not in view.found.values():
            barred = board_of(view.found) | board_of(s for p, s in view.misses if p == piece)
            for zero in zeros:
                # A slider may be blocked from further off, but not from next door.
                barred |= REACH[piece][zero] & REACH["K" if piece in SLIDERS else piece][zero]
            places[piece] = EVERYWHERE & ~barred
    return places


def place_unseen(view: ChessGuessView, stream: Stream) -> Layout:
    """Any layout that fits may come up, though not all are equally likely."""
    return next(_Search(view, stream).completions(dict(view.found), open_squares(view)))


def _doing_their_share(places: Places, too_low: Board, missing: int) -> Places:
    """Where each piece supplies as many of the `missing` attacks as the others never could."""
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


class _Search:
    def __init__(self, view: ChessGuessView, stream: Stream) -> None:
        self.asked = board_of(view.queries)
        self.answers = counts_of(view.queries)
        self.stream = stream

    def completions(self, layout: Layout, places: Places) -> Iterator[Layout]:
        attacked = {square: attacks(piece, square, layout) for square, piece in layout.items()}
        counts = sum(attacked.values()) & covering(self.asked)
        if not places:
            if counts == self.answers:
                yield layout
            return
        if at_least(counts + len(places) * self.asked, self.answers) != EVERYWHERE:
            return
        too_low = self.asked & ~at_least(counts, self.answers)
        if len(places) > 1:
            far_too_low = self.asked & ~at_least(counts + self.asked, self.answers)
            places = _doing_their_share(
                places, too_low, too_low.bit_count() + far_too_low.bit_count()
            )
            if not all(places.values()):
                return
        needs = [{piece: REACH[piece][s] for piece in places} for s in squares_in(too_low)]
        for square in squares_in(self.asked & ~at_least(self.answers, counts)):
            lines = sum(between(s, square) for s, board in attacked.items() if board & ONLY[square])
            needs.append(dict.fromkeys(places, lines))
        yield from self._meet(needs, layout, dict(places))

    def _meet(
        self, needs: list[dict[Piece, Board]], layout: Layout, places: dict[Piece, Board]
    ) -> Iterator[Layout]:
        """The completions in which each need is met by at least one of the pieces in `places`."""
        if len(places) == 1:
            (last,) = places
            for need in needs:
                places[last] &= need[last]
        choices = [{piece: board} for piece, board in places.items()]
        choices += ({piece: need[piece] & places[piece] for piece in places} for need in needs)
        fewest = min(choices, key=lambda choice: sum(map(int.bit_count, choice.values())))
        ways = [(piece, square) for piece, board in fewest.items() for square in squares_in(board)]
        for piece, square in self.stream.shuffled(ways):
            elsewhere = ~ONLY[square]
            rest = {other: board & elsewhere for other, board in places.items() if other != piece}
            yield from self.completions({**layout, square: piece}, rest)
            places[piece] &= elsewhere
