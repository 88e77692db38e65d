"""The rules of gambler: a turn's loans, tickets and spin, and the bets or stake that follow."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from parlour_engine.chance import Chance
from parlour_engine.games.gambler.accounts import MOST_TICKETS, Accounts
from parlour_engine.games.gambler.wheel_games import (
    ENTRY_FEES,
    WITHOUT_A_DECISION,
    Events,
    Spin,
    even_steven,
    sweepstakes,
)
from parlour_engine.games.game import Game, starting_scores
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.games.gambler import (
    SPEC,
    BetTaken,
    FortuneTold,
    GamblerDetail,
    GamblerOptions,
    GamblerSetup,
    GamblerStats,
    GamblerView,
    Phase,
    Staked,
    Standings,
    TicketsBought,
    TurnBegun,
    WheelSpun,
    dollars,
)
from parlour_protocol.games.gambler_wheel import BETS, TICKET_PRICE, WHEEL, WheelGame

STAKES = range(10, 91, 10)


class Gambler(Game[GamblerOptions, GamblerSetup, GamblerView]):
    spec = SPEC

    def __init__(
        self, seats: int, options: GamblerOptions, setup: GamblerSetup, chance: Chance
    ) -> None:
        super().__init__(seats, options, setup, chance)
        self.accounts = Accounts(starting_scores(setup.scores, seats, options.start))
        if self._somebody_has_won():
            raise Refusal("bad_option", "`setup.scores` has already ended the game.")
        self.phase: Phase = "turn"
        self.spinner = 0
        self.spins = 0
        self.bets: dict[str, int] = {}

    def start(self) -> list[Event]:
        return list(self._begin_turn(0))

    def to_act(self) -> Sequence[int]:
        return () if self.phase == "over" else ((self.spinner + len(self.bets)) % self.seats,)

    def legal(self, seat: int) -> Sequence[str]:
        if self.phase == "bet":
            return [f"bet {bet}" for bet in BETS if bet not in self.bets]
        if self.phase == "stake":
            return [f"stake {stake}" for stake in STAKES]
        return ["spin", *(f"buy {n + 1}" for n in range(self.accounts.tickets_on_sale(seat)))]

    def objection(self, seat: int, action: str) -> str:
        verb, _, choice = action.partition(" ")
        if self.phase == "bet":
            if verb == "bet":
                return f"Somebody has already bet on {choice}."
            return "You must take a bet in the sweepstakes, such as 'bet A'."
        if self.phase == "stake":
            return "You must stake $10 to $90, in steps of $10."
        if verb != "buy":
            return f"There is nothing to {verb} now: spin the wheel."
        if choice not in ("1", "2", "3"):
            return "You can buy 1, 2 or 3 tickets."
        if int(choice) > self.accounts.room_for_tickets(seat):
            held = len(self.accounts.tickets[seat])
            return f"You may hold {MOST_TICKETS} tickets at most, and you have {held}."
        cash = dollars(self.accounts.cash[seat])
        return f"Tickets cost {dollars(TICKET_PRICE)} each, and you have {cash}."

    def apply(self, seat: int, action: str) -> list[Event]:
        verb, _, choice = action.partition(" ")
        if verb == "buy":
            return list(self._buy(int(choice)))
        if verb == "bet":
            return list(self._bet(seat, choice))
        return list(self._stake(int(choice)) if verb == "stake" else self._spin())

    def view(self, seat: int | None) -> GamblerView:
        return GamblerView(
            options=self.options,
            phase=self.phase,
            current=self.spinner,
            spins=self.spins,
            cash=self.scores(),
            ious=tuple(self.accounts.ious),
            tickets=tuple(self.accounts.tickets),
            bets=dict(self.bets),
        )

    def may_know(self, seat: int | None) -> dict[str, object]:
        return {}

    def scores(self) -> Sequence[int]:
        return tuple(self.accounts.cash)

    def detail(self) -> GamblerDetail:
        return GamblerDetail(self.spins, tuple(self.accounts.ious))

    def _somebody_has_won(self) -> bool:
        return max(self.accounts.cash) > self.options.goal and len(self.winners()) == 1

    def _begin_turn(self, seat: int) -> Events:
        self.phase, self.spinner = "turn", seat
        yield TurnBegun(seat)
        yield from self.accounts.borrow_or_repay(seat)

    def _buy(self, count: int) -> Events:
        seat, accounts = self.spinner, self.accounts
        held = len(accounts.tickets[seat])
        for place in range(held + 1, held + count + 1):
            accounts.draw_ticket(seat, self.chance.stream(f"ticket {self.spins + 1} {place}"))
        yield accounts.gain(seat, -TICKET_PRICE * count, "tickets")
        yield TicketsBought(seat, accounts.tickets[seat][held:])

    def _spin(self) -> Events:
        self.spins += 1
        slot = self.chance.stream(f"wheel {self.spins}").below(len(WHEEL))
        yield WheelSpun(self.spinner, WHEEL[slot], slot)
        yield from self._start_wheel_game(WHEEL[slot])
        if self.phase == "turn":
            yield from self._end_turn()

    def _start_wheel_game(self, game: WheelGame) -> Events:
        """Collects any entry fee, and plays the game to its end or to its first decision."""
        if game in ENTRY_FEES:
            for seat in range(self.seats):
                yield self.accounts.gain(seat, -ENTRY_FEES[game], "entry")
        if game == "sweepstakes":
            self.phase = "bet"
        elif game == "even steven":
            self.phase = "stake"
        else:
            for event in WITHOUT_A_DECISION[game](self._current_spin(game)):
                yield event
                if isinstance(event, FortuneTold) and event.game:
                    yield from self._start_wheel_game(event.game)

    def _bet(self, seat: int, bet: str) -> Events:
        self.bets[bet] = seat
        yield BetTaken(seat, bet)
        if len(self.bets) == self.seats:
            bets, self.bets = self.bets, {}
            yield from sweepstakes(self._current_spin("sweepstakes"), bets)
            yield from self._end_turn()

    def _stake(self, stake: int) -> Events:
        yield Staked(self.spinner, stake)
        yield from even_steven(self._current_spin("even steven"), stake)
        yield from self._end_turn()

    def _current_spin(self, game: WheelGame) -> Spin:
        return Spin(game, self.spinner, self.accounts, self.chance.stream(f"{game} {self.spins}"))

    def _end_turn(self) -> Events:
        view = self.view(None)
        yield Standings(view.cash, view.ious, view.tickets, self.options.goal)
        if self._somebody_has_won():
            self.phase = "over"
        else:
            yield from self._begin_turn((self.spinner + 1) % self.seats)

    @classmethod
    def imagine(cls, view: GamblerView, seat: int, chance: Chance) -> Self:
        game = cls(len(view.cash), view.options, GamblerSetup(), chance)
        game.phase, game.spinner, game.spins = view.phase, view.current, view.spins
        game.bets = dict(view.bets)
        game.accounts = Accounts(view.cash)
        game.accounts.ious, game.accounts.tickets = list(view.ious), list(view.tickets)
        return game

    def copy(self) -> Self:
        game = self.shallow_copy()
        game.accounts, game.bets = self.accounts.copy(), dict(self.bets)
        return game

    def tally(self, seat: int, won: bool, totals: Counter[str]) -> None:
        totals["biggest_win"] = max(totals["biggest_win"], self.accounts.biggest_win[seat])
        totals["ious_taken"] += self.accounts.ious_taken[seat]

    @classmethod
    def statistics(cls, totals: Counter[str]) -> GamblerStats:
        return GamblerStats(
            played=totals["played"],
            won=totals["won"],
            biggest_win=totals["biggest_win"],
            ious_taken=totals["ious_taken"],
        )
