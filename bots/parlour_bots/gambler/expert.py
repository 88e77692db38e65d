"""Plays for the chance to win, which is not always the most money.

For each legal action it lists every way that the turn can end, with its exact odds, and asks `race`
what each of those positions is worth.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from parlour_bots.gambler import odds, race, tyro
from parlour_engine.games.gambler.attractions import PRIZE
from parlour_protocol.games.gambler import SPEC, GamblerView
from parlour_protocol.games.gambler_wheel import BETS, TICKET_PRICE
from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice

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
    if len(worth) == 1:
        return Advice(action, f"You can buy no more tickets now. {outlook}.")
    reasons = [_terms(action)]
    prize = _prize(action)
    if prize and prompt.view.cash[prompt.seat] + prize > prompt.view.options.goal:
        reasons.append("A win would take you past the goal.")
    if action == greedy:
        other = _alternative(action, worth)
    else:
        other = greedy
        earns = "as much" if _alike(action, greedy) else "more"
        reasons.append(f"On average '{greedy}' earns {earns}, but it is a race to be first.")
    reasons.append(f"{outlook}, against {worth[other]:.1%} with '{other}'.")
    return Advice(action, " ".join(reasons))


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
    """What advice is measured against: the best bet of another kind, or the most timid move."""
    others = [other for other in worth if not _alike(action, other)]
    return max(others, key=worth.__getitem__) if action.startswith("bet") else others[0]


def _alike(action: str, other: str) -> bool:
    """Whether they differ in no more than the dice that a bet is on."""
    return _prize(action) == _prize(other) if action.startswith("bet") else action == other


def _prize(action: str) -> int | None:
    """What a bet or a stake may win."""
    verb, _, choice = action.partition(" ")
    if verb == "stake":
        return 2 * int(choice)
    return BETS[choice].prize if verb == "bet" else None


def _terms(action: str) -> str:
    """What the action risks and may bring."""
    verb, _, choice = action.partition(" ")
    prize = _prize(action)
    if prize is None:
        chance = odds.lottery([()], 1)[PRIZE,]
        ticket = f"A ticket wins ${PRIZE} in {chance:.0%} of lotteries"
        return (
            f"{ticket}, {'but sets you back' if verb == 'spin' else 'and costs'} ${TICKET_PRICE}."
        )
    if verb == "stake":
        return f"It is an even chance to lose ${choice} or win ${prize}."
    chance = odds.bet_chance(choice)
    return f"It pays ${prize} {chance:.0%} of the time, or ${chance * prize:.0f} on average."
