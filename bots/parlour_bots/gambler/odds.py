"""The exact odds of what can happen to everybody's cash in one turn.

Where a later choice matters, each seat is taken to make the one that pays best on average.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress, product
from math import comb
from typing import TypeAlias

import numpy as np

from parlour_bots.gambler.tyro import BEST_BETS
from parlour_engine.games.gambler.accounts import ALL_TICKETS
from parlour_engine.games.gambler.dice import FACES, ticket_wins
from parlour_engine.games.gambler.game import STAKES
from parlour_engine.games.gambler.wheel_games import ENTRY_FEES, PRIZE
from parlour_protocol.games.gambler import Ticket
from parlour_protocol.games.gambler_wheel import BETS, DIE_LETTERS, HORSES, WHEEL, WheelGame

Change: TypeAlias = tuple[int, ...]
"""The dollars that each seat gains, counting from the spinner."""
Odds: TypeAlias = Mapping[Change, float]

ROLLS = len(FACES) ** 6

# How often each game is played, once the fortune teller has passed on 20% and 16% of her visits.
SHARES: dict[WheelGame, float] = {game: WHEEL.count(game) / len(WHEEL) for game in WHEEL}
SHARES["sweepstakes"] += 0.20 * SHARES["fortune teller"]
SHARES["lottery"] += 0.16 * SHARES["fortune teller"]
SHARES["fortune teller"] *= 0.64


def mixture(parts: Iterable[tuple[Odds, float]]) -> Odds:
    odds = defaultdict[Change, float](float)
    for part, weight in parts:
        for change, chance in part.items():
            odds[change] += weight * chance
    return odds


def uniform(changes: Iterable[Change]) -> Odds:
    counts = Counter(changes)
    return {change: count / counts.total() for change, count in counts.items()}


@cache
def _winning_bets() -> Counter[frozenset[str]]:
    """How many rolls make each set of bets win. The rules' `bet_wins` would take a second."""
    dice = np.indices([len(FACES)] * 6).reshape(6, ROLLS)
    highest, rises = dice == dice.max(axis=0), np.diff(dice, axis=0)
    wins = {
        "pair": (rises == 0).any(axis=0),
        "straight": ((rises[1:] == 1) & (rises[:-1] == 1)).any(axis=0),
    }
    for bet in BETS:
        if bet not in wins:
            wins[bet] = highest[[DIE_LETTERS.index(letter) for letter in bet]].any(axis=0)
    patterns = Counter(zip(*(row.tolist() for row in wins.values()), strict=True))
    return Counter({frozenset(compress(wins, won)): rolls for won, rolls in patterns.items()})


@cache
def bet_chance(bet: str) -> float:
    return sum(rolls for winning, rolls in _winning_bets().items() if bet in winning) / ROLLS


# The cache holds every order of bets that sensible players reach, and stays small in any case.
@lru_cache(maxsize=4096)
def sweepstakes(seats: int, taken: tuple[str, ...] = ()) -> Odds:
    """The prizes, given the bets taken so far from the spinner on."""
    bets = [*taken, *(bet for bet in BEST_BETS if bet not in taken)][:seats]
    return mixture(
        ({tuple(BETS[bet].prize * (bet in winning) for bet in bets): 1}, rolls / ROLLS)
        for winning, rolls in _winning_bets().items()
    )


def even_steven(seats: int, stake: int) -> Odds:
    return uniform(_with_bank(seats, [2 * stake, -stake]))


@cache
def _winning_tickets() -> Mapping[frozenset[Ticket], float]:
    """The chance of each set of tickets being the one that wins."""
    shown = Counter(map(frozenset, product(FACES, repeat=6)))
    odds = defaultdict[frozenset[Ticket], float](float)
    for faces, rolls in shown.items():
        odds[frozenset(t for t in ALL_TICKETS if ticket_wins(t, [*faces]))] += rolls / ROLLS
    return odds


def lottery(held: Sequence[Sequence[Ticket]], unseen: int) -> Odds:
    """The prizes, if the spinner also buys `unseen` tickets whose numbers are not yet drawn."""
    free = set(ALL_TICKETS).difference(*held)
    odds = defaultdict[Change, float](float)
    for winning, chance in _winning_tickets().items():
        mine, *others = (PRIZE * len(winning.intersection(tickets)) for tickets in held)
        good = len(free & winning)
        for hits in range(unseen + 1):
            if ways := comb(good, hits) * comb(len(free) - good, unseen - hits):
                odds[mine + PRIZE * hits, *others] += chance * ways / comb(len(free), unseen)
    return odds


def _with_bank(seats: int, amounts: Iterable[int]) -> Iterator[Change]:
    return ((amount, *[0] * (seats - 1)) for amount in amounts)


def _with_one(seats: int, amounts: Iterable[int]) -> Iterator[Change]:
    for amount, payer in product(amounts, range(1, seats)):
        yield (amount, *(-amount * (seat == payer) for seat in range(1, seats)))


def _with_each(seats: int, amounts: Iterable[int]) -> Iterator[Change]:
    return ((amount * (seats - 1), *[-amount] * (seats - 1)) for amount in amounts)


def _one_winner(seats: int, runners: int) -> Odds:
    return uniform(tuple(PRIZE * (seat == won) for seat in range(seats)) for won in range(runners))


def _tens(least: int, most: int) -> range:
    return range(least, most + 1, 10)


def prizes(seats: int) -> Mapping[WheelGame, Odds]:
    """Every game but the lottery, before its entry fee."""
    two_dice = [sum(dice) for dice in product(FACES, repeat=2)]
    fortunes = [*_tens(-100, -60), *_tens(60, 100)]
    parties = (_with_one, _with_bank, _with_each)
    return {
        "sweepstakes": sweepstakes(seats),
        "fortune teller": mixture((uniform(party(seats, fortunes)), 1 / 3) for party in parties),
        "horse race": _one_winner(seats, len(HORSES)),
        "high roller": _one_winner(seats, seats),
        "poker party": _one_winner(seats, seats),
        "jackpot": uniform(_with_bank(seats, _tens(60, 100))),
        "lose a turn": uniform(_with_bank(seats, [0])),
        "love thy neighbor": uniform(_with_one(seats, _tens(-100, -60))),
        "easy come easy go": uniform(_with_bank(seats, (10 * total for total in two_dice))),
        "win a few": uniform(_with_bank(seats, _tens(10, 60))),
        "lose a few": uniform(_with_bank(seats, _tens(-60, -10))),
        "unlucky seven": uniform(_with_bank(seats, (-100 if t == 7 else 100 for t in two_dice))),
        "even steven": even_steven(seats, max(STAKES)),
        "pot luck": uniform(_with_bank(seats, _tens(-60, -20))),
        "bonus": uniform(_with_bank(seats, [100])),
        "tax time": uniform(_with_bank(seats, [-100])),
        "bonanza": uniform(_with_each(seats, _tens(10, 50))),
        "mad money": uniform(_with_each(seats, _tens(-50, -10))),
    }


@cache
def spin_without_lottery(seats: int) -> Odds:
    """A whole spin. The chances add up to 1 less the lottery's share."""
    return mixture(
        ({tuple(gain - ENTRY_FEES.get(game, 0) for gain in change): chance}, SHARES[game])
        for game, odds in prizes(seats).items()
        for change, chance in odds.items()
    )
