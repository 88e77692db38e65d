"""Clocks.

No check here needs this end to be quick, but for one, which tries again with a longer clock.
"""

import time

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.patterns import Exactly, Such, expect, one_of
from parlour_clients.conformance.referees.stacks import FIVE_PIECES
from parlour_clients.conformance.server.peer import Peer, answer
from parlour_clients.conformance.server.subject import Server

section: Section[Server] = Section(9, "clocks")

_SHORT = 0.05
# A timer may be rounded to a tick of the server's clock.
_TICK = 0.02


def _puzzle(peer: Peer, clock: float | None) -> str:
    """A game whose first legal actions are the queries a1, a2, a3 and so on."""
    return peer.create("chessguess", "me", clock=clock, setup={"layout": FIVE_PIECES})


@section.check
def there_is_no_clock_by_default(server: Server) -> None:
    """By default, or with `0`, there is no clock, and a game can wait for days."""
    peer = server.player()
    for clock in (None, 0):
        expect(peer.prompt(_puzzle(peer, clock)), {"time": None})


@section.check
def each_decision_has_the_whole_clock(server: Server) -> None:
    """`clock` is the number of seconds for each decision, and may have a fraction."""
    peer = server.player()
    table = _puzzle(peer, 3600.5)
    nearly_all = Such("about 3600.5", lambda left: left is not None and 3500 < left <= 3600.5)
    for _ in range(2):
        prompt = peer.prompt(table)
        expect(prompt, {"time": nearly_all})
        peer.act(prompt)


@section.check
def a_timeout_plays_the_first_legal_action(server: Server) -> None:
    """When it runs out, there is a `timeout` event and the server plays the first action of
    `legal`."""
    peer, started = server.player(), time.monotonic()
    table = _puzzle(peer, 2 * _SHORT)
    expect(peer.push("event", table=table, kind="timeout"), {"seat": 0})
    in_full = Such(f"at least {2 * _SHORT}", lambda seconds: seconds >= 2 * _SHORT - _TICK)
    expect(time.monotonic() - started, in_full, "the seconds before the timeout")
    peer.prompt(table)
    expect(peer.prompt(table), {"view": {"queries": Exactly(a1=int)}})


@section.check
def a_late_move_is_stale(server: Server) -> None:
    """If a move races a timeout, whichever the server handles first stands."""
    peer = server.player()
    prompt = peer.prompt(_puzzle(peer, _SHORT))
    peer.push("event", kind="timeout")
    peer.refused("stale_turn", "act", **answer(prompt, "query h8"))


@section.check
def the_third_timeout_resigns(server: Server) -> None:
    """A seat's third timeout in a row resigns it instead."""
    peer = server.player()
    result = peer.push("result", table=_puzzle(peer, _SHORT))
    expect(result, {"reason": "resigned", "resigned": [0], "winners": []})
    expect(len(peer.seen("prompt")), 3, "the number of prompts")
    expect(result, {"detail": {"queries": 2}})


@section.check
def a_move_breaks_a_row_of_timeouts(server: Server) -> None:
    """A seat's third timeout in a row resigns it instead."""
    peer = server.player()
    for clock in (_SHORT * 4**attempt for attempt in range(4)):
        table = _puzzle(peer, clock)
        peer.prompt(table)
        reply = peer.ask("act", **answer(peer.prompt(table)))
        expect(reply, one_of({"type": "ok"}, {"code": "stale_turn"}), "the reply")
        if reply["type"] == "ok":
            for _ in range(3):
                expect(peer.next_step(table), {"type": "prompt"}, "the table's next step")
            return
    raise Skipped("The connection is too slow to beat a clock.")


@section.check
def a_clock_runs_for_an_absent_seat(server: Server) -> None:
    """A clock starts when the prompt is sent, and runs whether or not the seat is connected."""
    absent, present = server.player(), server.player()
    table = absent.create("gambler", "me", "open", clock=_SHORT)
    absent.hang_up()
    present.ok("join", table=table)
    expect(present.push("event", table=table, kind="timeout"), {"seat": 0})
