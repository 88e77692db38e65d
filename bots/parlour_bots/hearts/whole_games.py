"""Whole games of hearts in compiled code, for `parlour.envs.batch`. `bitboards` plays each deal.

An action is a card's place in the pack, 13 * suit + rank. A pass is three actions.
"""

from collections.abc import Sequence

import numpy as np

from parlour_bots.batches import Numbers, Record, Records, shuffle
from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.hearts.bitboards import (
    CARD_NUMBERS,
    DEAL,
    Deal,
    exchange,
    legal,
    play,
    to_bitboard,
)
from parlour_bots.hearts.deal_sampling import empty_deals, known_part
from parlour_bots.jit import jit_entry_point, jit_internal
from parlour_engine.games.hearts.tricks import MOON
from parlour_protocol.games.hearts import ORDER, HeartsOptions, HeartsView

ACTIONS = tuple(ORDER)

GAME = np.dtype(
    [
        ("deal", DEAL),
        ("played", "i8", 4),  # Each seat's cards in this deal, the trick in progress included.
        ("scores", "i8", 4),
        ("number", "i8"),  # Of the deal, counted from 1.
        # The options.
        ("target", "i8"),
        ("last_deal", "i8"),
        ("moon_subtracts", "i8"),
        ("undealt", DEAL),  # What every deal starts from.
        # Chance.
        ("seed", "i8"),
        ("draws", "i8"),
        ("pack", "i1", 52),
    ],
    align=True,
)


def new_games(options: HeartsOptions, count: int) -> Records:
    """They need their seeds, and then `start`."""
    games = np.zeros(count, GAME)
    games["undealt"] = empty_deals(options, "hold", 1)
    games["target"], games["last_deal"] = options.target, options.hands
    games["moon_subtracts"] = options.moon == "subtract"
    games["pack"] = list(CARD_NUMBERS.values())
    return games


def from_view(view: HeartsView, seat: int, picked: Sequence[int]) -> Records:
    """One game with only what the seat knows, and with the seat to move."""
    games = new_games(view.options, 1)
    games["deal"], games["scores"], games["number"] = known_part(view, seat), view.scores, view.deal
    game = games[0]
    game["deal"]["turn"] = seat
    game["deal"]["passed"][seat] = to_bitboard([*view.passed, *(ACTIONS[each] for each in picked)])
    plays = [each for trick in (*view.tricks, view.trick) for each in trick]
    game["played"] = [to_bitboard(card for by, card in plays if by == other) for other in range(4)]
    return games


@jit_internal
def action_of(card: int) -> int:
    return card - 3 * (card >> 4)


@jit_internal
def held(deal: Deal) -> int:
    """The hand of the seat to move, less any cards that it has picked to pass."""
    cards: int = deal.hands[deal.turn] & ~deal.passed[deal.turn]
    return cards


@jit_entry_point
def start(games: Records) -> None:
    for game in games:
        _start(game)


@jit_entry_point
def step(games: Records, actions: Numbers, gains: Numbers, wins: Numbers, done: Numbers) -> None:
    """Makes a legal action in each game. `gains` and `wins` are by game and seat."""
    for index, game in enumerate(games):
        deal, card = game.deal, actions[index] + 3 * (actions[index] // 13)
        if deal.passing:
            _pass(deal, card)
            continue
        game.played[deal.turn] |= 1 << card
        play(deal, card)
        if deal.tricks == 13:
            _score_deal(game, gains[index])
            done[index] = _is_over(game, wins[index])
            if done[index]:
                _start(game)
            else:
                _deal(game)


@jit_entry_point
def fill_masks(games: Records, masks: Numbers, seats: Numbers) -> None:
    for index, game in enumerate(games):
        deal = game.deal
        seats[index], cards = deal.turn, held(deal) if deal.passing else legal(deal)
        while cards:
            masks[index, action_of(lowest_bit(cards))] = True
            cards &= cards - 1


@jit_internal
def _start(game: Record) -> None:
    game.number = 0
    for seat in range(4):
        game.scores[seat] = 0
    _deal(game)


@jit_internal
def _deal(game: Record) -> None:
    game.deal, game.number = game.undealt, game.number + 1
    deal = game.deal
    shuffle(game, 51)
    for place in range(52):
        deal.hands[place % 4] |= 1 << game.pack[place]
        game.played[place % 4] = 0
    deal.pass_offset, deal.passing = game.number % 4, 1
    if not deal.pass_offset:
        exchange(deal)


@jit_internal
def _pass(deal: Deal, card: int) -> None:
    deal.passed[deal.turn] |= 1 << card
    if popcount(deal.passed[deal.turn]) == 3:
        deal.turn += 1
        if deal.turn == 4:
            exchange(deal)


@jit_internal
def _score_deal(game: Record, gains: Numbers) -> None:
    for seat in range(4):
        points = game.deal.points[seat]
        if popcount(game.deal.takers) == 1:
            points = MOON * (1 - (game.deal.takers >> seat & 1) - game.moon_subtracts)
        game.scores[seat] += points
        gains[seat] = -points


@jit_internal
def _is_over(game: Record, wins: Numbers) -> bool:
    lowest = highest = game.scores[0]
    for score in game.scores:
        lowest, highest = min(lowest, score), max(highest, score)
    leaders = 0
    for score in game.scores:
        leaders += score == lowest
    if game.number != game.last_deal and (highest < game.target or leaders > 1):
        return False
    for seat in range(4):
        wins[seat] = (game.scores[seat] == lowest) / leaders
    return True
