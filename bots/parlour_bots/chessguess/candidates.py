"""The layouts that are still possible, in any variant, and how each would answer an action."""

from collections.abc import Sequence

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from parlour_bots.chessguess.hidden_layouts import fitting_placements
from parlour_engine.games.chessguess.arrangements import fitting_arrangements
from parlour_protocol.games.chessguess import PIECE_NAMES, SQUARES, ChessGuessView

KINDS = "".join(PIECE_NAMES)
NOTHING = len(KINDS)
_PLACE = {square: place for place, square in enumerate(SQUARES)}


@frozen(eq=False)
class Candidates:
    """Each array has a row for each layout, and a column for each of SQUARES."""

    pieces: NDArray[np.uint8]
    """An index into KINDS, or NOTHING."""
    counts: NDArray[np.uint8]
    share: float = 1
    """The share of all the possible layouts that is here. Below 1, these are a fair sample."""

    def __len__(self) -> int:
        return len(self.pieces)

    def answers(self, actions: Sequence[str]) -> NDArray[np.uint8]:
        """A column for each action: the count for a query, and for a guess 1 if it would miss."""
        columns = []
        for action in actions:
            _, *piece, square = action.split()
            place = _PLACE[square]
            columns.append(
                self.pieces[:, place] != KINDS.index(piece[0]) if piece else self.counts[:, place]
            )
        return np.array(columns, np.uint8).T


def candidates_for(view: ChessGuessView, seed: int, effort: float = 1) -> Candidates:
    return _shown(view) if view.squares else _hidden(view, seed, effort)


def _shown(view: ChessGuessView) -> Candidates:
    # An arrangement is two boards, with two squares to a byte.
    packed = b"".join(each.to_bytes(len(SQUARES), "little") for each in fitting_arrangements(view))
    both = np.frombuffer(packed, np.uint8)
    boards = np.stack([both & 15, both >> 4], axis=1).reshape(-1, 2, len(SQUARES))
    pieces = boards[:, 1]
    pieces[:, [square not in view.squares for square in SQUARES]] = NOTHING
    return Candidates(pieces, boards[:, 0])


def _hidden(view: ChessGuessView, seed: int, effort: float) -> Candidates:
    order, placed, counts, share = fitting_placements(view, seed, effort)
    pieces = np.full_like(counts, NOTHING)
    np.put_along_axis(pieces, placed, [KINDS.index(piece) for piece in order], axis=1)
    return Candidates(pieces, counts, share)
