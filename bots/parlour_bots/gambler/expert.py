"""Plays for the chance to win, which is not always the most money.

For each legal action it lists every way that the turn can end, with its exact odds, and asks `race`
what each of those positions is worth.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from parlour_bots.gambler import odds, race, reasons, tyro
from parlour_protocol.games.gambler import SPEC, GamblerView
from parlour_protocol.games.gambler_wheel import TICKET_PRICE
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice

T = TypeVar("T")

# A smaller edge is rounding, or a game as good as over. The move that pays best is then kept.
_LEAST_EDGE = 1e-5


def warm_up() -> None:
    least, most = SPEC.seats
    for seats in range(least, most + 1):
        race.still_short(seats)


def decide(prompt: Prompt[GamblerView]) -> str:
    return prompt.legal[0] if len(prompt.legal) == 1 else _best(prompt, chances(prompt))


def advise(prompt: Prompt[GamblerView]) -> Advice:
    worth = chances(prompt)
    action = _best(prompt, worth)
    return Advice(action, reasons.explain(action, worth, prompt))


def chances(prompt: Prompt[GamblerView]) -> Mapping[str, float]:
    """The chance of winning the game after each legal action."""
    return {action: _chance(prompt.view, prompt.seat, action) for action in prompt.legal}


def _best(prompt: Prompt[GamblerView], worth: Mapping[str, float]) -> str:
    best, greedy = max(worth, key=lambda action: round(worth[action], 6)), tyro.decide(prompt)
    return best if worth[best] > worth[greedy] + _LEAST_EDGE else greedy


def _chance(view: GamblerView, seat: int, action: str) -> float:
    seats = len(view.cash)

    def from_spinner(by_seat: Sequence[T]) -> list[T]:
        return [*by_seat[view.current :], *by_seat[: view.current]]

    cash, ious = np.array(from_spinner(view.cash)), np.array(from_spinner(view.ious))
    held = from_spinner(view.tickets)
    counts = np.array([len(tickets) for tickets in held])

    def after(changes: odds.Odds, tickets: race.Integers) -> float:
        place, ends = (seat - view.current) % seats, cash + np.array(list(changes))
        worth = race.winning_chances(place, ends, ious, tickets, view.options.goal)
        return float(worth @ list(changes.values()))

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
