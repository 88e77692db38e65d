"""Checks of clocks and timeouts.

Only one check must answer before a clock runs out. If the machine is too slow for that, the check
tries again with a longer clock.
"""

import time

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.patterns import Exactly, Satisfying, expect, one_of
from parlour_clients.conformance.referees.fixed_setups import FIVE_PIECES
from parlour_clients.conformance.server.json_client import JsonClient, act_fields
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(9, "clocks")

_SHORT_CLOCK = 0.05
# A timer may be rounded to a tick of the server's clock.
_TICK = 0.02


def _puzzle(client: JsonClient, clock: float | None) -> str:
    """A game whose first legal actions are the queries a1, a2, a3 and so on."""
    return client.create("chessguess", "me", clock=clock, setup={"layout": FIVE_PIECES})


@section.check
def there_is_no_clock_by_default(server: ServerUnderTest) -> None:
    """By default, or with `0`, there is no clock, and a game can wait for days."""
    client = server.player()
    for clock in (None, 0):
        expect(client.prompt(_puzzle(client, clock)), {"time": None})


@section.check
def each_decision_has_the_whole_clock(server: ServerUnderTest) -> None:
    """`clock` is the number of seconds for each decision, and may have a fraction."""
    client = server.player()
    table = _puzzle(client, 3600.5)
    nearly_all = Satisfying("about 3600.5", lambda left: left is not None and 3500 < left <= 3600.5)
    for _ in range(2):
        prompt = client.prompt(table)
        expect(prompt, {"time": nearly_all})
        client.act(prompt)


@section.check
def a_timeout_plays_the_first_legal_action(server: ServerUnderTest) -> None:
    """When it runs out, there is a `timeout` event and the server plays the first action of
    `legal`."""
    client, started = server.player(), time.monotonic()
    table = _puzzle(client, 2 * _SHORT_CLOCK)
    expect(client.push("event", table=table, kind="timeout"), {"seat": 0})
    in_full = Satisfying(
        f"at least {2 * _SHORT_CLOCK}", lambda seconds: seconds >= 2 * _SHORT_CLOCK - _TICK
    )
    expect(time.monotonic() - started, in_full, "the seconds before the timeout")
    client.prompt(table)
    expect(client.prompt(table), {"view": {"queries": Exactly(a1=int)}})


@section.check
def a_late_move_is_stale(server: ServerUnderTest) -> None:
    """If a move races a timeout, whichever the server handles first stands."""
    client = server.player()
    prompt = client.prompt(_puzzle(client, _SHORT_CLOCK))
    client.push("event", kind="timeout")
    client.refused("stale_turn", "act", **act_fields(prompt, "query h8"))


@section.check
def the_third_timeout_resigns(server: ServerUnderTest) -> None:
    """A seat's third timeout in a row resigns it instead."""
    client = server.player()
    result = client.push("result", table=_puzzle(client, _SHORT_CLOCK))
    expect(result, {"reason": "resigned", "resigned": [0], "winners": []})
    expect(len(client.seen("prompt")), 3, "the number of prompts")
    expect(result, {"detail": {"queries": 2}})


@section.check
def a_move_breaks_a_row_of_timeouts(server: ServerUnderTest) -> None:
    """A seat's third timeout in a row resigns it instead."""
    client = server.player()
    for clock in (_SHORT_CLOCK * 4**attempt for attempt in range(4)):
        table = _puzzle(client, clock)
        client.prompt(table)
        reply = client.ask("act", **act_fields(client.prompt(table)))
        expect(reply, one_of({"type": "ok"}, {"code": "stale_turn"}), "the reply")
        if reply["type"] == "ok":
            for _ in range(3):
                expect(client.next_step(table), {"type": "prompt"}, "the table's next step")
            return
    raise Skipped("The connection is too slow to beat a clock.")


@section.check
def a_clock_runs_for_an_absent_seat(server: ServerUnderTest) -> None:
    """A clock starts when the prompt is sent, and runs whether or not the seat is connected."""
    absent, present = server.player(), server.player()
    table = absent.create("gambler", "me", "open", clock=_SHORT_CLOCK)
    absent.disconnect()
    present.ok("join", table=table)
    expect(present.push("event", table=table, kind="timeout"), {"seat": 0})
