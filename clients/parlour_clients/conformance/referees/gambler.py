"""The referee of gambler.

Gambler's dice cannot be stacked, so this referee cannot predict a game. Instead it lists every
position that the rules allow after an action and its events, and the server must be in one of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from types import MappingProxyType
from typing import Any

from attrs import Factory, evolve, frozen

from parlour_clients.conformance.patterns import AnyOrder, Exactly, Message, expect, one_of
from parlour_clients.conformance.referees.gambler_payouts import (
    BETS,
    PAYOUTS,
    WHEEL,
    Changes,
    Spin,
    bet_wins,
)
from parlour_clients.conformance.referees.referee import Referee

_TICKETS = list(combinations(range(1, 7), 2))


@frozen
class Position:
    goal: int
    cash: Sequence[int]
    ious: Sequence[int]
    tickets: Mapping[tuple[int, int], int] = Factory(dict)
    """The seat that holds each ticket."""
    bets: Mapping[str, int] = Factory(dict)
    current: int = 0
    phase: str = "turn"

    def begin_turn(self, seat: int) -> "Position":
        richest = max(self.cash)
        if richest > self.goal and self.cash.count(richest) == 1:
            return evolve(self, phase="over")
        cash, ious = list(self.cash), list(self.ious)
        while cash[seat] >= 110 and ious[seat]:
            cash[seat], ious[seat] = cash[seat] - 110, ious[seat] - 1
        # Paying back can leave $0, but only a turn that begins with nothing borrows.
        while cash[seat] <= 0 and self.cash[seat] <= 0:
            cash[seat], ious[seat] = cash[seat] + 100, ious[seat] + 1
        return evolve(self, cash=cash, ious=ious, bets={}, current=seat, phase="turn")

    def after(self, seat: int, action: str, events: Sequence[Message]) -> Iterator["Position"]:
        """Yields every position that the rules allow after this action and these events."""
        verb, _, choice = action.partition(" ")
        spins = [event for event in events if event["kind"] == "wheel"]
        wanted = [{"seat": seat, "game": one_of(*WHEEL)}] if verb == "spin" else []
        expect(spins, wanted, "the `wheel` events")
        spin = Spin(self.current, len(self.cash), [e for e in events if e["kind"] == "dice"])
        if verb == "spin":
            yield from self._spun(spins[0]["game"], spin)
        elif verb == "buy":
            yield from self._bought(int(choice), spin)
        elif verb == "bet":
            yield self._bet({**self.bets, choice: seat}, spin)
        else:
            stake = int(choice)
            yield self._settled(*spin.gain(-stake if sum(spin.dice(2)) % 2 else 2 * stake))

    def _paid(self, changes: Changes) -> "Position":
        return evolve(self, cash=[sum(both) for both in zip(self.cash, changes, strict=True)])

    def _settled(self, changes: Changes) -> "Position":
        return self._paid(changes).begin_turn((self.current + 1) % len(self.cash))

    def _bought(self, number: int, spin: Spin) -> Iterator["Position"]:
        paid = self._paid(*spin.gain(-10 * number))
        for drawn in combinations([t for t in _TICKETS if t not in self.tickets], number):
            yield evolve(paid, tickets={**self.tickets, **dict.fromkeys(drawn, self.current)})

    def _spun(self, game: str, spin: Spin) -> Iterator["Position"]:
        fortune = game == "fortune teller"
        # With no ticket to win, a server may skip the roll.
        if game == "lottery" or (fortune and (spin.rolls or not self.tickets)):
            yield self._lottery(spin.dice(6) if spin.rolls or self.tickets else [])
        if game == "sweepstakes" or fortune:
            yield evolve(self._paid([-10] * spin.seats), phase="bet")
        if game == "even steven":
            yield evolve(self, phase="stake")
        if game in PAYOUTS:
            yield from map(self._settled, PAYOUTS[game](spin))

    def _lottery(self, dice: Sequence[int]) -> "Position":
        winners = [seat for ticket, seat in self.tickets.items() if set(ticket) <= set(dice)]
        prizes = [100 * winners.count(seat) for seat in range(len(self.cash))]
        return evolve(self, tickets={})._settled(prizes)

    def _bet(self, bets: Mapping[str, int], spin: Spin) -> "Position":
        if len(bets) < spin.seats:
            return evolve(self, bets=bets)
        prizes = {seat: BETS[bet] * bet_wins(bet, spin.dice(6)) for bet, seat in bets.items()}
        return self._settled([prizes[seat] for seat in range(spin.seats)])


class GamblerReferee(Referee):
    game = "gambler"
    seat_range = (2, 5)
    defaults = MappingProxyType({"start": 100, "goal": 1000})

    def __init__(self, setup: Message, seats: int, **options: Any) -> None:
        super().__init__(setup, options)
        self.seats = seats
        self.opening_cash: list[int] = setup.get("scores", [self.options["start"]] * seats)
        self.position = Position(self.options["goal"], self.opening_cash, [0] * seats).begin_turn(0)

    def to_act(self) -> list[int]:
        position = self.position
        return (
            []
            if position.phase == "over"
            else [(position.current + len(position.bets)) % self.seats]
        )

    def legal(self, seat: int) -> list[str]:
        position = self.position
        if position.phase == "bet":
            return [f"bet {bet}" for bet in BETS if bet not in position.bets]
        if position.phase == "stake":
            return [f"stake {amount}" for amount in range(10, 91, 10)]
        most = min(3 - list(position.tickets.values()).count(seat), position.cash[seat] // 10)
        return ["spin", *(f"buy {number}" for number in range(1, most + 1))]

    def required_legal(self, seat: int) -> object:
        return self.legal(seat) if self.position.phase == "turn" else AnyOrder(self.legal(seat))

    def illegal(self, seat: int) -> list[str]:
        actions = ["spin", "buy 1", "buy 3", "buy 4", "bet AB", "stake 55", "stake 100"]
        actions += [f"bet {bet}" for bet in self.position.bets]
        return [action for action in actions if action not in self.legal(seat)]

    def apply(self, seat: int, action: str) -> None:
        """Plays without a server, on a wheel that always stops at `lose a turn`."""
        spun = [{"kind": "wheel", "seat": seat, "game": "lose a turn"}] if action == "spin" else []
        self.position = next(self.position.after(seat, action, spun))
        self.events += spun

    def view(self, seat: int | None) -> Message:
        position = self.position
        return {
            "options": self.options,
            "phase": position.phase,
            "current": position.current,
            "cash": list(position.cash),
            "ious": list(position.ious),
            "tickets": [
                AnyOrder(
                    list(ticket) for ticket, holder in position.tickets.items() if holder == each
                )
                for each in range(self.seats)
            ],
            "bets": Exactly(position.bets),
        }

    def required_view(self, seat: int | None) -> Message:
        # The rules say neither when old bets are cleared, nor who is the spinner at the end.
        unspecified = {"bet": (), "over": ("bets", "current")}.get(self.position.phase, ("bets",))
        return {name: value for name, value in self.view(seat).items() if name not in unspecified}

    def result(self) -> Message:
        cash = self.position.cash
        return {"scores": list(cash), "winners": [cash.index(max(cash))]}
