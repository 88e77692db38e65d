"""Finds the best move by playing each out in the same sampled deals, dropping bad moves early."""

from itertools import combinations
from math import erfc, exp, pi, sqrt
from pathlib import Path

import numpy as np

from parlour_bots.hearts.bitboards import Deals, to_bitboard
from parlour_bots.hearts.deal_sampling import known_part, sample_deals
from parlour_bots.hearts.evaluation import Floats, PlayoutResults
from parlour_bots.hearts.playouts import play_out
from parlour_bots.hearts.policy import CHOICE, WEIGHTS_FILE, policy_choices, weights_for
from parlour_protocol.games.hearts import LOW_TO_HIGH, HeartsView

# The most work for a decision. Few need it, so a slower machine has room within a mean of 100 ms.
_PLAYOUTS = 4_500
# The first round samples so many deals. Each later one adds this share of all the deals so far.
_FIRST_DEALS, _GROWTH = 100, 0.6
# A move is dropped once knowing its true cost is expected to save fewer points than this.
_LEAST_SAVING = 0.005
# Of the 286 possible passes, only this many of the policy's favourites are played out.
_PASSES_SEARCHED = 14
# The policy was trained on far more deals than one search plays, so it decides between moves whose
# playouts are about equal. Each unit of its score counts for so many points in the first round,
# and for less as the deals add up. A card that it dislikes is never more than so many units behind.
_POLICY_WEIGHT, _LARGEST_DISLIKE = 0.07, 12


def best_move(view: HeartsView, seat: int, seed: int, effort: float = 1) -> int:
    """A move is a set of cards: three to pass, or one to play. `effort` is a share of the work."""
    rng, dislikes = np.random.default_rng(seed), _candidate_moves(view, seat)
    costs: dict[int, Floats] = {move: np.empty(0) for move in dislikes}
    best, playouts_left, deals = next(iter(costs)), round(effort * _PLAYOUTS), 0
    while len(costs) > 1 and playouts_left >= len(costs):
        count = min(int(_GROWTH * deals) or _FIRST_DEALS, playouts_left // len(costs))
        samples = sample_deals(view, seat, count, rng)
        deals, playouts_left = deals + count, playouts_left - count * len(costs)
        for move, so_far in costs.items():
            costs[move] = np.append(so_far, results_of(move, samples, view, seat).cost)
        weight = _POLICY_WEIGHT * _FIRST_DEALS / deals
        means = {move: costs[move].mean() + weight * dislikes[move] for move in costs}
        best = min(means, key=means.__getitem__)
        errors = {move: (costs[move] - costs[best]).std() / sqrt(deals) for move in costs}
        costs = {
            move: costs[move]
            for move in costs
            if move == best
            or _expected_saving(means[move] - means[best], errors[move]) > _LEAST_SAVING
        }
    return best


def results_of(move: int, samples: Deals, view: HeartsView, seat: int) -> PlayoutResults:
    ends = np.empty_like(samples)
    play_out(weights_for(view.options.jack), samples, seat, move, ends, np.zeros(1, CHOICE))
    return PlayoutResults.of(ends, view, seat)


def policy_move(view: HeartsView, seat: int, file: Path = WEIGHTS_FILE) -> int:
    """The policy's favourite move, with no search."""
    return sum(list(card_dislikes(view, seat, file))[: 3 if view.phase == "pass" else 1])


def card_dislikes(view: HeartsView, seat: int, file: Path = WEIGHTS_FILE) -> dict[int, float]:
    """How far each card's score is below the best, from the policy's favourite down.

    Of cards that are as good as each other to play, only the lowest is listed.
    """
    choice = policy_choices(known_part(view, seat), file)[0]
    cards, scores = choice["cards"][: choice["count"]], choice["scores"][: choice["count"]]
    dislikes = zip((scores.max() - scores).tolist(), (1 << cards).tolist(), strict=True)
    return {card: min(dislike, _LARGEST_DISLIKE) for dislike, card in sorted(dislikes)}


def _candidate_moves(view: HeartsView, seat: int) -> dict[int, float]:
    """The moves worth playing out, each with the policy's dislike of it. Its favourite is first."""
    cards = card_dislikes(view, seat)
    if view.phase != "pass":
        return cards
    passes = {sum(three): sum(map(cards.__getitem__, three)) for three in combinations(cards, 3)}
    chosen = sorted(passes, key=passes.__getitem__)[:_PASSES_SEARCHED]
    return {move: passes[move] for move in (*chosen, _pass_for_the_moon(view))}


def _expected_saving(gap: float, error: float) -> float:
    """From a move that looks `gap` points worse, if the gap has this standard error."""
    if not error:
        return 0
    z = gap / error
    return error * exp(-z * z / 2) / sqrt(2 * pi) - gap * erfc(z / sqrt(2)) / 2


def _pass_for_the_moon(view: HeartsView) -> int:
    """The lowest cards, and low hearts above all, since they are what spoils a moon."""
    hand = sorted(view.hand, key=lambda card: LOW_TO_HIGH.index(card[0]) - 4 * (card[1] == "H"))
    return to_bitboard(hand[:3])
