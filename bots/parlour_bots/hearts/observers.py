"""What the seat to move knows in a compiled game of hearts, as a row of numbers.

docs/learning.md describes the fields. Seats are counted from the one that observes, to its left.
"""

import numpy as np

from parlour_bots.batches import Numbers, Records, put, put_one_of
from parlour_bots.bits import lowest_bit
from parlour_bots.hearts.bitboards import distinct_legal
from parlour_bots.hearts.features import (
    CARD_ROWS,
    SITUATION_ROWS,
    card_rows,
    seat_knowledge,
    situation_rows,
)
from parlour_bots.hearts.whole_games import action_of, held
from parlour_bots.jit import jit_entry_point, jit_unspecialised
from parlour_engine.games.hearts.tricks import MOON

FIELDS = {
    "hand": 52, "passed": 52, "received": 52, "played": 4 * 52, "trick": 52,
    "led": 4, "winning_rank": 13, "winning_seat": 4,
    "passing": 1, "direction": 4, "hearts_may_lead": 1, "deal_share": 1,
    "voids": 4 * 4, "points": 4, "takers": 4, "scores": 4,
}  # fmt: skip

POLICY_FIELDS = {"situation": SITUATION_ROWS, "cards": 52 * CARD_ROWS}


@jit_unspecialised
def _put_cards(row: Numbers, at: int, cards: int) -> int:
    while cards:
        row[np.uint64(at + action_of(lowest_bit(cards)))] = 1
        cards &= cards - 1
    return at + 52


@jit_entry_point
def observe(games: Records, rows: Numbers) -> None:
    for index, game in enumerate(games):
        deal, row = game.deal, rows[index]
        seat, in_trick = deal.turn, deal.trick != 0
        row[:] = 0
        at = _put_cards(row, 0, held(deal))
        at = _put_cards(row, at, deal.passed[seat])
        at = _put_cards(row, at, 0 if deal.passing else deal.passed[seat - deal.pass_offset & 3])
        for place in range(4):
            at = _put_cards(row, at, game.played[seat + place & 3])
        at = _put_cards(row, at, deal.trick)
        at = put_one_of(row, at, 4, deal.best >> 4, in_trick)
        at = put_one_of(row, at, 13, deal.best & 15, in_trick)
        at = put_one_of(row, at, 4, deal.winner - seat & 3, in_trick)
        at = put(row, at, deal.passing)
        at = put_one_of(row, at, 4, deal.pass_offset, True)
        at = put(row, at, deal.broken)
        at = put(row, at, game.number / game.last_deal if game.last_deal else 0)
        for place in range(4):
            other = seat + place & 3
            for suit in range(4):
                put(row, at + 4 * place + suit, deal.voids >> 4 * suit + other & 1)
            put(row, at + 16 + place, deal.points[other] / MOON)
            put(row, at + 20 + place, deal.takers >> other & 1)
            put(row, at + 24 + place, game.scores[other] / game.target)


@jit_entry_point
def observe_as_policy(games: Records, rows: Numbers) -> None:
    """The inputs of `expert`'s policy. A card that the policy would not consider has zeros."""
    for index, game in enumerate(games):
        deal, row = game.deal, rows[index]
        knowledge = seat_knowledge(deal)
        row[:] = 0
        for place, feature in enumerate(situation_rows(deal, knowledge)):
            row[place] = feature
        cards = held(deal) if deal.passing else distinct_legal(deal)
        while cards:
            card, cards = lowest_bit(cards), cards & cards - 1
            for place, feature in enumerate(card_rows(deal, knowledge, card)):
                row[SITUATION_ROWS + CARD_ROWS * action_of(card) + place] = feature
