"""Positions in gambler."""

from random import Random

from parlour.positions.parts import Parts, changed, require, require_seats
from parlour_engine.games.gambler.accounts import ALL_TICKETS, MOST_TICKETS
from parlour_protocol.games.gambler import SPEC, GamblerView
from parlour_protocol.games.gambler_wheel import BETS
from parlour_protocol.wording import listed

EXTRA_PARTS = ()


def check(view: GamblerView, seat: int) -> None:
    seats, (fewest, most) = len(view.cash), SPEC.seats
    require(fewest <= seats <= most, f"`cash` must have {fewest} to {most} entries, one a seat")
    require_seats(seat, seats, ious=view.ious, tickets=view.tickets)
    require_seats(view.current, seats)
    require(view.phase != "over", "the game is over")
    require(min(view.ious) >= 0, "`ious` cannot be below zero")
    require(max(map(len, view.tickets)) <= MOST_TICKETS, "a seat holds at most three tickets")
    tickets = [tuple(ticket) for held in view.tickets for ticket in held]
    require(set(tickets) <= set(ALL_TICKETS), "a ticket has two numbers of 1 to 6, the lower first")
    require(len(set(tickets)) == len(tickets), "a ticket is held twice")
    if view.bets:
        require(view.phase == "bet", "there are `bets` only in the phase 'bet'")
        require(view.bets.keys() <= BETS.keys(), f"the bets are {listed(BETS)}")
        in_turn = [(view.current + place) % seats for place in range(len(view.bets))]
        are_in_turn = sorted(view.bets.values()) == sorted({*in_turn} - {seat})
        require(are_in_turn, "each seat takes one bet, in turn from the spinner")
    turn = (view.current + len(view.bets)) % seats
    require(turn == seat, f"it is the turn of seat {turn}, not of seat {seat}")


def complete(start: GamblerView, seat: int, parts: Parts, luck: Random) -> GamblerView:
    view = changed(start, parts)
    sizes = (len(parts[name]) for name in ("cash", "ious", "tickets") if name in parts)
    seats = next(sizes, len(start.cash)) or 1
    usual = {
        "phase": "bet" if view.bets else "turn",
        "current": (seat - len(view.bets)) % seats,
        "cash": [start.options.start] * seats,
        "ious": [0] * seats,
        "tickets": [()] * seats,
    }
    view = changed(start, {**usual, **parts})
    check(view, seat)
    require(view.phase != "turn" or view.cash[seat] >= 0, "a seat in debt borrows before it spins")
    return view
