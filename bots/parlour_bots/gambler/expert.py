"""Plays for the chance to win, which is not always the most money.

For each legal action it lists every way that the turn can end, with its exact odds, and asks `race`
what each of those positions is worth.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from parlour_bots.gambler import odds, race, tyro
from parlour_engine.games.gambler.attractions import PRIZE
from parlour_protocol.games.gambler import SPEC, GamblerView, dollars
from parlour_protocol.games.gambler_wheel import BETS, TICKET_PRICE
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice
from parlour_protocol.wording import counted

T = TypeVar("T")

# A smaller edge is rounding, or a game as good as over. The move that pays best is then kept.
LEAST_EDGE = 1e-5


def warm_up() -> None:
    least, most = SPEC.seats
    for seats in range(least, most + 1):
        race.still_short(seats)


def decide(prompt: Prompt[GamblerView]) -> str:
    return prompt.legal[0] if len(prompt.legal) == 1 else _best(prompt, chances(prompt))


def advise(prompt: Prompt[GamblerView]) -> Advice:
    worth = chances(prompt)
    action, greedy = _best(prompt, worth), tyro.decide(prompt)
    outlook = f"Your chance of winning the game is about {worth[action]:.1%}"
    if action != greedy:
        return Advice(
            action,
            f"{_terms(action)} '{greedy}' earns {_compared(action, greedy)} on average, but what "
            f"counts is getting past {dollars(prompt.view.options.goal)} first. {outlook}, "
            f"against {worth[greedy]:.1%} with '{greedy}'.",
        )
    if len(worth) == 1:
        return Advice(action, f"You can buy no more tickets now. {outlook}.")
    other = _alternative(action, worth)
    return Advice(action, f"{_terms(action)} {outlook}, against {worth[other]:.1%} with '{other}'.")


def chances(prompt: Prompt[GamblerView]) -> Mapping[str, float]:
    """The chance of winning the game after each legal action."""
    return {action: _chance(prompt.view, prompt.seat, action) for action in prompt.legal}


def _best(prompt: Prompt[GamblerView], worth: Mapping[str, float]) -> str:
    best, greedy = max(worth, key=lambda action: round(worth[action], 6)), tyro.decide(prompt)
    return best if worth[best] > worth[greedy] + LEAST_EDGE else greedy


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


def _alternative(action: str, worth: Mapping[str, float]) -> str:
    """The move that the advice is measured against: the next best bet, or the most timid move."""
    others = [other for other in worth if other != action]
    return max(others, key=worth.__getitem__) if action.startswith("bet") else others[0]


def _compared(action: str, greedy: str) -> str:
    same_odds = action.startswith("bet") and len(action) == len(greedy) == len("bet A")
    return "the same" if same_odds else "more"


def _terms(action: str) -> str:
    """What the action risks and may bring."""
    verb, _, choice = action.partition(" ")
    if verb == "bet":
        chance, prize = odds.bet_chance(choice), BETS[choice].prize
        mean = dollars(round(chance * prize))
        return (
            f"A bet on {choice} pays {dollars(prize)} {chance:.0%} of the time: {mean} on average."
        )
    if verb == "stake":
        return f"It is an even chance to win {dollars(2 * int(choice))} or lose ${choice}."
    if verb == "spin":
        return "Keep your cash, and spin."
    chance = odds.lottery([()], 1)[PRIZE,]
    return (
        f"Buy {counted(int(choice), 'ticket')}: each costs {dollars(TICKET_PRICE)}, "
        f"and wins {dollars(PRIZE)} in {chance:.0%} of lotteries."
    )
