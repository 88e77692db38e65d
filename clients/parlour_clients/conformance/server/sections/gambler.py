"""Checks of the rules of gambler."""

from collections.abc import Sequence
from itertools import cycle

from parlour_clients.conformance.checks import Failed, Section
from parlour_clients.conformance.patterns import Each, Message, describe, expect, fits, one_of
from parlour_clients.conformance.referees.gambler import GamblerReferee
from parlour_clients.conformance.referees.gambler_payouts import WHEEL
from parlour_clients.conformance.server.refereed_game import RefereedGame
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(18, "gambler", "docs/games/gambler.md")

_EVENTS = {
    "wheel": {"seat": int, "game": str},
    "dice": {"seat": one_of(int, None), "dice": Each(int)},
    "cash": {"seat": int, "change": int, "why": str},
}
# A fair wheel leaves one of its games out of this many spins less than once in a billion runs.
_MOST_SPINS = 850
# Enough to borrow and pay back several times.
_SPINS_A_TABLE = 50


class _RefereedGambler(RefereedGame):
    """A game whose referee reads the wheel and the dice from the server's events."""

    referee: GamblerReferee

    def __init__(
        self,
        server: ServerUnderTest,
        seats: int,
        scores: Sequence[int] = (),
        seed: str = "",
        **options: int,
    ) -> None:
        self.games: list[str] = []
        self._messages_read = 0
        setup = {"scores": list(scores)} if scores else {}
        super().__init__(server, GamblerReferee(setup, seats, **options), f"gambler {seed}")
        self._expect_cash_events(self.referee.opening_cash, self._new_events())

    def play_many_spins(self) -> list[str]:
        """Plays at random, and returns the games that the wheel stopped at."""
        while self.prompts and len(self.games) < _SPINS_A_TABLE:
            self.move_at_random()
        return self.games

    def _new_events(self) -> list[Message]:
        messages, self._messages_read = (
            self.client.received[self._messages_read :],
            len(self.client.received),
        )
        events = [message for message in messages if message["type"] == "event"]
        for event in events:
            expect(event, _EVENTS.get(event["kind"], dict), "the event")
        return events

    def _update_referee(self, seat: int, action: str) -> None:
        referee, before = self.referee, self.referee.position
        # When the next prompt or the result has arrived, so have all the events of the move.
        self.client.unclaimed = [self.client.next_step(self.table)]
        view, events = self.client.view(self.table), self._new_events()
        self.games += [event["game"] for event in events if event["kind"] == "wheel"]
        allowed = []
        for referee.position in before.after(seat, action, events):
            allowed.append(referee.required_view(seat))
            if fits(view, allowed[-1]):
                self._expect_cash_events(before.cash, events)
                return
        if len(allowed) == 1:
            expect(view, allowed[0], "the view")
        problem = f"No outcome of `{action}` gives this view, from cash of {list(before.cash)}."
        raise Failed(
            problem, f"one of {len(allowed)} views, such as {describe(allowed[0])}", describe(view)
        )

    def _expect_cash_events(self, before: Sequence[int], events: list[Message]) -> None:
        paid = [event for event in events if event["kind"] == "cash"]
        totals = [
            cash + sum(event["change"] for event in paid if event["seat"] == seat)
            for seat, cash in enumerate(before)
        ]
        expect(totals, list(self.referee.position.cash), "the cash that the events add up to")


@section.check
def every_game_on_the_wheel_pays_by_the_rules(server: ServerUnderTest) -> None:
    """Money comes from the bank and goes to it, unless an opponent is named. An amount in a range
    is a multiple of $10"""
    games: list[str] = []
    for seats in cycle((5, 2, 3, 4)):
        games += _RefereedGambler(
            server, seats, goal=10_000, seed=str(len(games))
        ).play_many_spins()
        if set(games) == set(WHEEL) or len(games) > _MOST_SPINS:
            break
    expect(sorted(set(WHEEL) - set(games)), [], "the games that the wheel never stopped at")


@section.check
def the_richest_above_the_goal_wins(server: ServerUnderTest) -> None:
    """Whoever is now the richest, alone, with more than the goal, has won, whatever their IOUs."""
    _RefereedGambler(server, 4, start=200, goal=500).play_at_random()


@section.check
def a_tie_above_the_goal_plays_on(server: ServerUnderTest) -> None:
    """While the lead is shared, play goes on."""
    for cash in ([1000, 100], [1100, 1100]):
        _RefereedGambler(server, 2, cash).play("spin")


@section.check
def the_bank_lends_and_is_paid_back(server: ServerUnderTest) -> None:
    """If you have $0 or less, it lends you $100 for an IOU, again and again until you have more
    than $0. If not, it takes back $110 for each of your IOUs, as long as you have $110."""
    game = _RefereedGambler(server, 2, [0, 0], goal=10_000)
    expect(game.prompts[0], {"view": {"cash": [100, 0], "ious": [1, 0]}})
    game.play_many_spins()


@section.check
def tickets_go_as_far_as_cash_and_room(server: ServerUnderTest) -> None:
    """You may buy lottery tickets at $10 each, with cash that you have, and hold up to three."""
    expect(_RefereedGambler(server, 2, [20, 100]).prompts[0], {"legal": ["spin", "buy 1", "buy 2"]})
    game = _RefereedGambler(server, 2).play("buy 2")
    expect(game.prompts[0], {"legal": ["spin", "buy 1"]})
    expect(game.play("buy 1").prompts[0], {"legal": ["spin"]})
