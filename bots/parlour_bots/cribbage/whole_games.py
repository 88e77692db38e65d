"""Whole games of cribbage in compiled code, for `parlour.envs.batch`. It scores as `expert` does.

A card is 4 * rank + suit, which is also its action, and a set of cards is an integer with those
bits on. A discard is two actions.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from parlour_bots.batches import Numbers, Record, Records, below, shuffle
from parlour_bots.bits import lowest_bit, popcount
from parlour_bots.cribbage.hand_numbering import FOUR_CARDS, RANK_POINTS, WITH_RANK
from parlour_bots.cribbage.pile_points import pegs, pegs_by_rank, value_of
from parlour_bots.jit import jit_entry_point, jit_internal, jit_unspecialised
from parlour_engine.games.cribbage.counting import THIRTY_ONE
from parlour_engine.games.cribbage.game import CLAIMS
from parlour_engine.games.cribbage.hidden_cards import cards_played, lowest_value_held, said_go
from parlour_protocol.cards import Card
from parlour_protocol.games.cribbage import GO, ORDER, CribbageOptions, CribbageView

ACTIONS = (*ORDER, GO, *CLAIMS)
_GO, _FIRST_CLAIM = ACTIONS.index(GO), ACTIONS.index(CLAIMS[0])
# A deal's stages. Only with muggins does it stop at the shows.
DISCARD, PLAY, FIRST_SHOW, DEALERS_SHOW, CRIB = range(5)
_CLUBS, _JACK = 0x1_1111_1111_1111, ORDER["JC"] // 4
_FIRST_FOUR = FOUR_CARDS.start

GAME = np.dtype(
    [
        ("scores", "i8", 2),
        ("number", "i8"),  # Of the deal, counted from 1.
        ("dealer", "i8"),
        ("stage", "i8"),
        ("turn", "i8"),
        ("over", "i8"),
        # The cards.
        ("hands", "i8", 2),
        ("discarded", "i8", 2),
        ("played", "i8", 2),
        ("starter", "i8"),
        # The play.
        ("pile", "i8"),
        ("total", "i8"),  # The count.
        ("last_player", "i8"),
        ("said_go", "i8"),  # A set of seats.
        ("stuck_at", "i8", 2),  # The lowest count at which each seat could not play.
        # The options. The cut is an even chance however aces rank, and a skunk changes no score.
        ("target", "i8"),
        ("last_deal", "i8"),
        ("muggins", "i8"),
        # Chance.
        ("seed", "i8"),
        ("draws", "i8"),
        ("pack", "i1", 52),
    ],
    align=True,
)


def new_games(options: CribbageOptions, count: int) -> Records:
    """They need their seeds, and then `start`."""
    games = np.zeros(count, GAME)
    games["target"], games["last_deal"] = options.target, options.hands
    games["muggins"], games["pack"] = options.muggins, np.arange(52)
    return games


def from_view(view: CribbageView, seat: int, picked: Sequence[int]) -> Records:
    """One game with only what the seat knows, and with the seat to move."""
    games = new_games(view.options, 1)
    game, chosen = games[0], sum(1 << card for card in picked)
    game["scores"], game["number"], game["dealer"] = view.scores, view.deal, view.dealer
    game["turn"], game["total"] = seat, view.count
    game["hands"][seat] = _to_set(view.hand) & ~chosen
    game["discarded"][seat] = _to_set(view.discarded) | chosen
    game["played"] = [_to_set(cards_played(view, each)) for each in (0, 1)]
    game["stuck_at"] = [THIRTY_ONE + 1 - lowest_value_held(view, each) for each in (0, 1)]
    game["said_go"] = sum(1 << each for each in said_go(view))
    for _, card in view.pile:
        game["pile"] = game["pile"] << 4 | ORDER[card] // 4 + 1
    if view.starter:
        game["stage"], game["starter"] = PLAY, ORDER[view.starter]
    if showing := view.showing:
        game["stage"] = CRIB if showing.crib else FIRST_SHOW + (showing.seat == view.dealer)
        game["discarded"][1 - seat] = _to_set(showing.cards) if showing.crib else 0
    return games


def _to_set(cards: Iterable[Card]) -> int:
    return sum(1 << ORDER[card] for card in cards)


@jit_entry_point
def start(games: Records) -> None:
    for game in games:
        _start(game)


@jit_entry_point
def step(games: Records, actions: Numbers, gains: Numbers, wins: Numbers, done: Numbers) -> None:
    """Makes a legal action in each game. `gains` and `wins` are by game and seat."""
    for index, game in enumerate(games):
        before = game.scores[0], game.scores[1]
        if game.stage == DISCARD:
            _discard(game, actions[index])
        elif game.stage == PLAY:
            _play(game, actions[index])
        else:
            _count(game, actions[index] - _FIRST_CLAIM)
        while game.stage >= FIRST_SHOW and not (game.muggins or game.over):
            _count(game, len(CLAIMS))
        for seat in range(2):
            gains[index, seat] = game.scores[seat] - before[seat]
            lead = game.scores[seat] - game.scores[1 - seat]
            wins[index, seat] = game.over * (1.0 if lead > 0 else 0.0 if lead else 0.5)
        done[index] = game.over
        if game.over:
            _start(game)


@jit_entry_point
def fill_masks(games: Records, masks: Numbers, seats: Numbers) -> None:
    for index, game in enumerate(games):
        seats[index], cards = game.turn, _playable(game)
        if game.stage >= FIRST_SHOW:
            for claim in range(_FIRST_CLAIM, masks.shape[1]):
                masks[index, claim] = True
        elif not cards:
            masks[index, _GO] = True
        while cards:
            masks[index, lowest_bit(cards)] = True
            cards &= cards - 1


@jit_internal
def on_show(game: Record) -> int:
    """The cards that are being counted."""
    crib: int = game.discarded[0] | game.discarded[1]
    return crib if game.stage == CRIB else game.played[game.dealer ^ (game.stage == FIRST_SHOW)]


@jit_internal
def _playable(game: Record) -> int:
    hand: int = game.hands[game.turn]
    room = THIRTY_ONE - game.total
    return hand if room >= 10 else hand & (1 << 4 * int(room)) - 1


@jit_internal
def _start(game: Record) -> None:
    game.scores[0] = game.scores[1] = game.number = game.over = 0
    game.draws += 1
    game.dealer = below(game.seed, game.draws, 2)
    _deal(game)


@jit_internal
def _deal(game: Record) -> None:
    game.number, game.stage, game.turn = game.number + 1, DISCARD, 0
    for seat in range(2):
        game.hands[seat] = game.discarded[seat] = game.played[seat] = 0
        game.stuck_at[seat] = THIRTY_ONE
    game.pile = game.total = game.said_go = 0
    shuffle(game, 13)
    for place in range(12):
        game.hands[(game.dealer + 1 + place) % 2] |= 1 << game.pack[place]
    game.starter = game.pack[12]


@jit_unspecialised
def _peg(game: Record, seat: int, points: int) -> None:
    if not game.over:
        game.scores[seat] = min(game.scores[seat] + points, game.target)
        game.over = game.scores[seat] == game.target


@jit_internal
def _discard(game: Record, card: int) -> None:
    game.hands[game.turn] &= ~(1 << card)
    game.discarded[game.turn] |= 1 << card
    game.turn += popcount(game.discarded[game.turn]) == 2
    if game.turn == 2:
        game.stage, game.turn = PLAY, 1 - game.dealer
        _peg(game, game.dealer, 2 * (game.starter >> 2 == _JACK))


@jit_internal
def _play(game: Record, action: int) -> None:
    seat, rank = game.turn, action >> 2
    if action == _GO:
        game.said_go |= 1 << seat
        game.stuck_at[seat] = min(game.stuck_at[seat], game.total)
    else:
        _peg(game, seat, pegs(pegs_by_rank(game.pile, game.total), rank))
        game.hands[seat] &= ~(1 << action)
        game.played[seat] |= 1 << action
        game.pile, game.total = game.pile << 4 | rank + 1, game.total + value_of(rank)
        game.last_player = seat
    in_count = ((game.hands[0] != 0) + 2 * (game.hands[1] != 0)) & ~game.said_go
    game.turn = 1 - seat if in_count >> 1 - seat & 1 else seat
    if game.total == THIRTY_ONE or (in_count != 0b11 and not _playable(game)):
        _end_count(game)


@jit_internal
def _end_count(game: Record) -> None:
    seat = game.last_player
    _peg(game, seat, int(game.total < THIRTY_ONE))
    for each in range(2):
        game.stuck_at[each] = min(game.stuck_at[each], game.total)
    game.pile = game.total = game.said_go = 0
    game.turn = 1 - seat if game.hands[1 - seat] else seat
    if not game.hands[game.turn]:
        game.stage, game.turn = FIRST_SHOW, 1 - game.dealer


@jit_unspecialised
def _count(game: Record, claimed: int) -> None:
    """Pegs one show, of which the other seat takes any points that were not claimed."""
    points = _show_points(on_show(game), game.starter, game.stage == CRIB)
    _peg(game, game.turn, min(points, claimed))
    _peg(game, 1 - game.turn, max(0, points - claimed))
    if game.stage != CRIB:
        game.stage, game.turn = game.stage + 1, game.dealer
    elif game.over or game.number == game.last_deal:
        game.over = 1
    else:
        game.dealer = 1 - game.dealer
        _deal(game)


@jit_internal
def _show_points(cards: int, starter: int, crib: bool) -> int:
    suit, ranks, rest = starter & 3, 0, cards
    while rest:
        ranks, rest = WITH_RANK[ranks, lowest_bit(rest) >> 2], rest & rest - 1
    points: int = RANK_POINTS[ranks - _FIRST_FOUR, starter >> 2] + (cards >> 4 * _JACK + suit & 1)
    if not cards & ~(_CLUBS << suit):
        return points + 5
    is_flush = not cards & ~(_CLUBS << (lowest_bit(cards) & 3))
    return points + 4 * (is_flush and not crib)
