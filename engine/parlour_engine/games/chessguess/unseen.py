"""Finding a layout that fits a view, when the pieces might be anywhere.

There are 900 million layouts, so the search follows the clues. With some pieces down, a count that
is too low needs another piece to attack its square, and one that is too high needs a piece to
block a line. The search takes the clue that can be met in the fewest ways, and tries each.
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
    squares_in,
    within,
)
from parlour_protocol.games.chessguess import PIECES, SQUARES, ChessGuessView, Layout, Piece

Options: TypeAlias = Mapping[Piece, Board]
"""The squares that are open to each piece that is not yet down."""


def open_squares(view: ChessGuessView) -> dict[Piece, Board]:
    """Where each piece that is still unfound may stand, by the plainest deductions."""
    options = {}
    for piece in PIECES[view.options.variant]:
        if piece not in view.found.values():
            barred = board_of(view.found) | board_of(s for p, s in view.misses if p == piece)
            for square, count in view.queries.items():
                # A slider may be blocked from further off, but not from next door.
                if count == 0:
                    barred |= attacks(piece, square, SQUARES)
            options[piece] = EVERYWHERE & ~barred
    return options


def place_unseen(view: ChessGuessView, stream: Stream) -> Layout:
    """Any layout that fits may come up, though not all are equally likely."""
    asked, answers = board_of(view.queries), counts_of(view.queries)

    def completions(layout: Layout, options: Options) -> Iterator[Layout]:
        attacked = {square: attacks(piece, square, layout) for square, piece in layout.items()}
        counts = within(sum(attacked.values()), asked)
        if not options:
            if counts == answers:
                yield layout
            return
        if at_least(counts + len(options) * asked, answers) != EVERYWHERE:
            return
        left = dict(options)
        for square in squares_in(asked & at_least(answers, counts + len(options) * asked)):
            left = {piece: board & REACH[piece][square] for piece, board in left.items()}
        needs = [{piece: board} for piece, board in left.items()]
        for square in squares_in(asked & ~at_least(counts, answers)):
            needs.append({piece: board & REACH[piece][square] for piece, board in left.items()})
        for square in squares_in(asked & ~at_least(answers, counts)):
            lines = 0
            for origin, board in attacked.items():
                if board & ONLY[square] and layout[origin] in SLIDERS:
                    lines |= between(origin, square)
            needs.append({piece: board & lines for piece, board in left.items()})
        need = min(needs, key=lambda ways: sum(map(int.bit_count, ways.values())))
        ways = [(piece, square) for piece, board in need.items() for square in squares_in(board)]
        for piece, square in stream.shuffled(ways):
            rest = {other: board & ~ONLY[square] for other, board in left.items() if other != piece}
            yield from completions({**layout, square: piece}, rest)
            left[piece] &= ~ONLY[square]

    return next(completions(dict(view.found), open_squares(view)))
