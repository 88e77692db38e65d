"""The rules of gambler."""

from collections.abc import Sequence
from itertools import cycle

from parlour_clients.conformance.checks import Failed, Section
from parlour_clients.conformance.patterns import Each, Message, expect, fits, one_of, show
from parlour_clients.conformance.referees.gambler import GamblerReferee
from parlour_clients.conformance.referees.wheel import WHEEL
from parlour_clients.conformance.server.match import Match
from parlour_clients.conformance.server.subject import Server

section: Section[Server] = Section(18, "gambler", "docs/games/gambler.md")

_EVENTS = {
    "wheel": {"seat": int, "game": str},
    "dice": {"seat": one_of(int, None), "dice": Each(int)},
    "cash": {"seat": int, "change": int, "why": str},
}
# A fair wheel leaves one of its games out of this many spins less than once in a billion runs.
_MOST_SPINS = 850
# Enough to borrow and pay back several times.
_SPINS_A_TABLE = 50


class _Gamble(Match):
    """A match whose referee learns from the server's events what chance decided."""

    referee: GamblerReferee

    def __init__(
        self, server: Server, seats: int, scores: Sequence[int] = (), seed: str = "", **options: int
    ) -> None:
        self.games: list[str] = []
        self._heard = 0
        setup = {"scores": list(scores)} if scores else {}
        super().__init__(server, GamblerReferee(setup, seats, **options), f"gambler {seed}")
        self._expect_accounts(self.referee.opening_cash, self._news())

    def spin_a_while(self) -> list[str]:
        """Plays at random, and returns the games that the wheel stopped at."""
        while self.prompts and len(self.games) < _SPINS_A_TABLE:
            self.move_at_random()
        return self.games

    def _news(self) -> list[Message]:
        news, self._heard = self.peer.log[self._heard :], len(self.peer.log)
        events = [message for message in news if message["type"] == "event"]
        for event in events:
            expect(event, _EVENTS.get(event["kind"], dict), "the event")
        return events

    def _follow(self, seat: int, action: str) -> None:
        referee, before = self.referee, self.referee.position
        # The events of a move are all in once the next prompt or the result is.
        self.peer.unclaimed = [self.peer.next_step(self.table)]
        view, events = self.peer.view(self.table), self._news()
        self.games += [event["game"] for event in events if event["kind"] == "wheel"]
        allowed = []
        for referee.position in before.after(seat, action, events):
            allowed.append(referee.required_view(seat))
            if fits(view, allowed[-1]):
                self._expect_accounts(before.cash, events)
                return
        if len(allowed) == 1:
            expect(view, allowed[0], "the view")
        problem = f"No outcome of `{action}` gives this view, from cash of {list(before.cash)}."
        raise Failed(
            problem, f"one of {len(allowed)} views, such as {show(allowed[0])}", show(view)
        )

    def _expect_accounts(self, before: Sequence[int], events: list[Message]) -> None:
        paid = [event for event in events if event["kind"] == "cash"]
        totals = [
            cash + sum(event["change"] for event in paid if event["seat"] == seat)
            for seat, cash in enumerate(before)
        ]
        expect(totals, list(self.referee.position.cash), "the cash that the events add up to")


@section.check
def every_game_on_the_wheel_pays_by_the_rules(server: Server) -> None:
    """Money comes from the bank and goes to it, unless an opponent is named. An amount in a range
    is a multiple of $10"""
    games: list[str] = []
    for seats in cycle((5, 2, 3, 4)):
        games += _Gamble(server, seats, goal=10_000, seed=str(len(games))).spin_a_while()
        if set(games) == set(WHEEL) or len(games) > _MOST_SPINS:
            break
    expect(sorted(set(WHEEL) - set(games)), [], "the games that the wheel never stopped at")


@section.check
def the_richest_above_the_goal_wins(server: Server) -> None:
    """Whoever is now the richest, alone, with more than the goal, has won, whatever their IOUs."""
    _Gamble(server, 4, start=200, goal=500).play_at_random()


@section.check
def a_tie_above_the_goal_plays_on(server: Server) -> None:
    """While the lead is shared, play goes on."""
    for cash in ([1000, 100], [1100, 1100]):
        _Gamble(server, 2, cash).play("spin")


@section.check
def the_bank_lends_and_is_paid_back(server: Server) -> None:
    """If you have $0 or less, it lends you $100 for an IOU, again and again until you have more
    than $0. If not, it takes back $110 for each of your IOUs, as long as you have $110."""
    match = _Gamble(server, 2, [0, 0], goal=10_000)
    expect(match.prompts[0], {"view": {"cash": [100, 0], "ious": [1, 0]}})
    match.spin_a_while()


@section.check
def tickets_go_as_far_as_cash_and_room(server: Server) -> None:
    """You may buy lottery tickets at $10 each, with cash that you have, and hold up to three."""
    expect(_Gamble(server, 2, [20, 100]).prompts[0], {"legal": ["spin", "buy 1", "buy 2"]})
    match = _Gamble(server, 2).play("buy 2")
    expect(match.prompts[0], {"legal": ["spin", "buy 1"]})
    expect(match.play("buy 1").prompts[0], {"legal": ["spin"]})
