"""What the seat to move knows in a compiled game of cribbage, as a row of numbers.

docs/learning.md describes the fields. Where a field is by seat, the one that observes is first.
"""

import numpy as np

from parlour_bots.batches import Numbers, Records, put, put_one_of
from parlour_bots.bits import lowest_bit
from parlour_bots.cribbage.whole_games import CRIB, DISCARD, FIRST_SHOW, on_show
from parlour_bots.jit import jit_entry_point, jit_unspecialised
from parlour_engine.games.cribbage.counting import THIRTY_ONE

_LONGEST_PILE = 8

FIELDS = {
    "hand": 52, "discarded": 52, "starter": 52, "played": 2 * 52, "showing": 52,
    "hand_ranks": 13, "pile": _LONGEST_PILE * 13, "count": THIRTY_ONE + 1,
    "stage": CRIB + 1, "dealer": 1, "deal_share": 1, "said_go": 2, "stuck_at": 2, "scores": 2,
}  # fmt: skip


@jit_unspecialised
def _put_cards(row: Numbers, at: int, cards: int, by_rank: bool) -> int:
    while cards:
        row[np.uint64(at + (lowest_bit(cards) >> 2 * by_rank))] += 1
        cards &= cards - 1
    return at + (13 if by_rank else 52)


@jit_entry_point
def observe(games: Records, rows: Numbers) -> None:
    for index, game in enumerate(games):
        seat, row = game.turn, rows[index]
        row[:] = 0
        at = _put_cards(row, 0, game.hands[seat], False)
        at = _put_cards(row, at, game.discarded[seat], False)
        at = put_one_of(row, at, 52, game.starter, game.stage != DISCARD)
        for place in range(2):
            at = _put_cards(row, at, game.played[seat ^ place], False)
        at = _put_cards(row, at, on_show(game) if game.stage >= FIRST_SHOW else 0, False)
        at = _put_cards(row, at, game.hands[seat], True)
        for depth in range(_LONGEST_PILE):
            card = game.pile >> 4 * depth & 15
            at = put_one_of(row, at, 13, card - 1, card != 0)
        at = put_one_of(row, at, THIRTY_ONE + 1, game.total, True)
        at = put_one_of(row, at, CRIB + 1, game.stage, True)
        at = put(row, at, game.dealer == seat)
        at = put(row, at, game.number / game.last_deal if game.last_deal else 0)
        for place in range(2):
            put(row, at + place, game.said_go >> (seat ^ place) & 1)
            put(row, at + 2 + place, game.stuck_at[seat ^ place] / THIRTY_ONE)
            put(row, at + 4 + place, game.scores[seat ^ place] / game.target)
