"""The encodings of pairs, gambler and chess guess. docs/learning.md describes their fields."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from parlour.envs.encodings import Array, Encoding
from parlour_engine.games.gambler.accounts import ALL_TICKETS, MOST_TICKETS
from parlour_engine.games.gambler.game import STAKES
from parlour_engine.games.pairs.grid import PLACES, TOUCHING, action_for
from parlour_protocol.cards import PACK, RANKS
from parlour_protocol.games.chessguess import PIECE_NAMES, PIECES, SQUARES, ChessGuessView
from parlour_protocol.games.gambler import GamblerView
from parlour_protocol.games.gambler_wheel import BETS
from parlour_protocol.games.pairs import PairsView


class PlainEncoding(Encoding):
    shapes: Mapping[str, tuple[int, ...]]

    @abstractmethod
    def fill(self, fields: Mapping[str, Array], view: Any, seat: int) -> None:
        """Writes the view into arrays of zeros, which have the `shapes`."""

    def field_sizes(self) -> Mapping[str, int]:
        return {name: int(np.prod(shape)) for name, shape in self.shapes.items()}

    def observe(self, view: Any, seat: int, picked: Sequence[int] = ()) -> Array:
        row = np.zeros(self.size, self.dtype)
        fields = {name: row[self.fields[name]].reshape(each) for name, each in self.shapes.items()}
        self.fill(fields, view, seat)
        return row


class PairsEncoding(PlainEncoding):
    shapes = {"grid": (PLACES, len(RANKS)), "removed": (len(RANKS),), "stock": (1,)}  # noqa: RUF012

    def list_actions(self) -> Sequence[str]:
        return [action_for(pair) for pair in TOUCHING]

    def fill(self, fields: Mapping[str, Array], view: PairsView, seat: int) -> None:
        for place, card in enumerate(view.grid):
            fields["grid"][place, RANKS.index(card[0])] = 1
        for card in view.removed:
            fields["removed"][RANKS.index(card[0])] += 1 / 4
        fields["stock"][0] = view.stock / len(PACK)


_PHASES = "turn", "bet", "stake", "over"
_MOST_GAMBLERS = 5


class GamblerEncoding(PlainEncoding):
    """It has room for five seats, so that one policy can play at a table of any size."""

    shapes = {  # noqa: RUF012
        "phase": (len(_PHASES),),
        "goal": (1,),
        **dict.fromkeys(("seated", "spinner", "cash", "ious"), (_MOST_GAMBLERS,)),
        "tickets": (_MOST_GAMBLERS, len(ALL_TICKETS)),
        "bets": (_MOST_GAMBLERS, len(BETS)),
    }

    def list_actions(self) -> Sequence[str]:
        return [
            "spin",
            *(f"buy {count + 1}" for count in range(MOST_TICKETS)),
            *(f"bet {bet}" for bet in BETS),
            *(f"stake {stake}" for stake in STAKES),
        ]

    def fill(self, fields: Mapping[str, Array], view: GamblerView, seat: int) -> None:
        fields["phase"][_PHASES.index(view.phase)] = 1
        fields["goal"][0] = view.options.goal / 1000
        for place in range(len(view.cash)):
            other = (seat + place) % len(view.cash)
            fields["seated"][place], fields["spinner"][place] = 1, other == view.current
            fields["cash"][place] = view.cash[other] / 1000
            fields["ious"][place] = view.ious[other] / 10
            fields["tickets"][place] = [each in view.tickets[other] for each in ALL_TICKETS]
            fields["bets"][place] = [view.bets.get(bet) == other for bet in BETS]


_KINDS = tuple(PIECE_NAMES)
_SQUARE = {square: index for index, square in enumerate(SQUARES)}


class ChessGuessEncoding(PlainEncoding):
    shapes = {  # noqa: RUF012
        **dict.fromkeys(("occupied", "known", "attackers"), (len(SQUARES),)),
        **dict.fromkeys(("found", "missed"), (len(_KINDS), len(SQUARES))),
        "variant": (len(PIECES),),
    }

    def list_actions(self) -> Sequence[str]:
        guesses = (f"guess {piece} {square}" for piece in _KINDS for square in SQUARES)
        return [*(f"query {square}" for square in SQUARES), *guesses]

    def fill(self, fields: Mapping[str, Array], view: ChessGuessView, seat: int) -> None:
        for square in (*view.squares, *view.found):
            fields["occupied"][_SQUARE[square]] = 1
        for square, count in view.queries.items():
            fields["known"][_SQUARE[square]], fields["attackers"][_SQUARE[square]] = 1, count
        for square, piece in view.found.items():
            fields["found"][_KINDS.index(piece), _SQUARE[square]] = 1
        for piece, square in view.misses:
            fields["missed"][_KINDS.index(piece), _SQUARE[square]] = 1
        fields["variant"][list(PIECES).index(view.options.variant)] = 1
