"""Plays for the chance to win, which is not always the most money.

For each legal action it lists every way that the turn can end, with its exact odds, and asks
`win_chances` what each of those positions is worth.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from parlour_bots.gambler import hints, odds, tyro, win_chances
from parlour_bots.valuation import CHANCE, EVERYTHING, Focus, Valuation
from parlour_protocol.games.gambler import SPEC, GamblerView
from parlour_protocol.games.gambler_wheel import TICKET_PRICE
from parlour_protocol.pushes import Prompt

T = TypeVar("T")

# A smaller advantage is rounding error, or the game is decided. The best average move is then kept.
_MIN_ADVANTAGE = 1e-5


def warm_up() -> None:
    least, most = SPEC.seats
    for seats in range(least, most + 1):
        win_chances.not_finished_table(seats)


def decide(prompt: Prompt[GamblerView]) -> str:
    return prompt.legal[0] if len(prompt.legal) == 1 else _best(prompt, chances(prompt))


def decide_with_effort(prompt: Prompt[GamblerView], effort: float) -> str:
    """Below 1, it takes the best average, which is nearly always the same move."""
    return decide(prompt) if effort == 1 else tyro.decide(prompt)


def evaluate(prompt: Prompt[GamblerView], _focus: Focus = EVERYTHING) -> Valuation:
    by_action = chances(prompt)
    best = _best(prompt, by_action)
    values = {action: 100 * by_action[action] for action in (best, *by_action)}
    verb = best.split()[0]
    kind = verb if verb in ("bet", "stake") else "tickets"
    return Valuation(CHANCE, kind, values, partial(hints.explain, best, by_action, prompt))


def chances(prompt: Prompt[GamblerView]) -> Mapping[str, float]:
    """The chance of winning the game after each legal action."""
    return {action: _chance(prompt.view, prompt.seat, action) for action in prompt.legal}


def _best(prompt: Prompt[GamblerView], by_action: Mapping[str, float]) -> str:
    best = max(by_action, key=lambda action: round(by_action[action], 6))
    greedy = tyro.decide(prompt)
    return best if by_action[best] > by_action[greedy] + _MIN_ADVANTAGE else greedy


def _chance(view: GamblerView, seat: int, action: str) -> float:
    seats = len(view.cash)

    def from_spinner(by_seat: Sequence[T]) -> list[T]:
        return [*by_seat[view.current :], *by_seat[: view.current]]

    cash, ious = np.array(from_spinner(view.cash)), np.array(from_spinner(view.ious))
    held = from_spinner(view.tickets)
    counts = np.array([len(tickets) for tickets in held])

    def after(changes: odds.Odds, tickets: win_chances.Integers) -> float:
        place, ends = (seat - view.current) % seats, cash + np.array(list(changes))
        at_ends = win_chances.winning_chances(place, ends, ious, tickets, view.options.goal)
        return float(at_ends @ list(changes.values()))

    verb, _, choice = action.partition(" ")
    if verb == "bet":
        taken = sorted(view.bets, key=lambda bet: (view.bets[bet] - view.current) % seats)
        return after(odds.sweepstakes(seats, (*taken, choice)), counts)
    if verb == "stake":
        return after(odds.even_steven(seats, int(choice)), counts)
    bought = int(choice or 0)
    cash[0] -= bought * TICKET_PRICE
    counts[0] += bought
    in_a_lottery = after(odds.lottery(held, bought), np.zeros_like(counts))
    return after(odds.spin_without_lottery(seats), counts) + odds.SHARES["lottery"] * in_a_lottery
