"""Each seat's cash, IOUs and tickets. All changes of cash are made here, each with an event."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from parlour_engine.chance import Stream
from parlour_engine.games.gambler.dice import FACES
from parlour_protocol.events import Event
from parlour_protocol.games.gambler import CashChanged, Ticket
from parlour_protocol.games.gambler_wheel import TICKET_PRICE

LOAN = 100
REPAYMENT = 110
MOST_TICKETS = 3
# There are fifteen, just enough for five seats to hold three each.
ALL_TICKETS = tuple(combinations(FACES, 2))


class Accounts:
    def __init__(self, cash: Sequence[int]) -> None:
        self.seats = range(len(cash))
        self.cash = list(cash)
        self.ious = [0 for _ in cash]
        self.tickets: list[Sequence[Ticket]] = [() for _ in cash]
        self.ious_taken = [0 for _ in cash]
        self.biggest_win = [0 for _ in cash]

    def copy(self) -> "Accounts":
        accounts = object.__new__(Accounts)
        accounts.seats, accounts.cash = self.seats, list(self.cash)
        accounts.ious, accounts.tickets = list(self.ious), list(self.tickets)
        accounts.ious_taken, accounts.biggest_win = list(self.ious_taken), list(self.biggest_win)
        return accounts

    def gain(self, seat: int, change: int, why: str) -> Event:
        """Adds `change`, which is negative for a loss, to the seat's cash."""
        self.cash[seat] += change
        if why != "loan":
            self.biggest_win[seat] = max(self.biggest_win[seat], change)
        return CashChanged(seat, change, why, self.cash[seat])

    def borrow_or_repay(self, seat: int) -> Iterator[Event]:
        """Runs at the start of a turn. A seat that borrows is left with too little to repay."""
        while self.cash[seat] <= 0:
            self.ious[seat] += 1
            self.ious_taken[seat] += 1
            yield self.gain(seat, LOAN, "loan")
        while self.ious[seat] and self.cash[seat] >= REPAYMENT:
            self.ious[seat] -= 1
            yield self.gain(seat, -REPAYMENT, "repayment")

    def room_for_tickets(self, seat: int) -> int:
        return MOST_TICKETS - len(self.tickets[seat])

    def tickets_on_sale(self, seat: int) -> int:
        """How many tickets the seat can afford and has room for."""
        return min(self.room_for_tickets(seat), self.cash[seat] // TICKET_PRICE)

    def draw_ticket(self, seat: int, stream: Stream) -> None:
        held = {ticket for tickets in self.tickets for ticket in tickets}
        ticket = stream.choice([ticket for ticket in ALL_TICKETS if ticket not in held])
        self.tickets[seat] = (*self.tickets[seat], ticket)
