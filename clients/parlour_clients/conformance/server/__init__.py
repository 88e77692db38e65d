"""The checks of a server, one module for each section."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from parlour_clients.conformance.checks import Check, Verdict
from parlour_clients.conformance.server import (
    chessguess,
    clocks,
    connection,
    cribbage,
    deals,
    ends,
    errors,
    gambler,
    hearts,
    leaks,
    limits,
    messages,
    offers,
    pairs,
    players,
    prompts,
    resuming,
    tables,
    text,
)
from parlour_clients.conformance.server.subject import Server

SECTIONS = [
    module.section
    for module in (
        connection, messages, errors, players, resuming, offers, tables, prompts, clocks, ends,
        deals, leaks, limits, text, hearts, cribbage, pairs, gambler, chessguess,
    )
]  # fmt: skip

# A check mostly waits: for a round trip, the server's disk, a clock or a password's hash.
_AT_ONCE = 4


def run(
    checks: Sequence[Check[Server]], host: str, port: int, patience: float
) -> Iterator[Verdict]:
    """Raises Unreachable, before any verdict, if no Parlour server is there."""

    def verdict(check: Check[Server]) -> Verdict:
        with Server(host, port, patience) as server:
            return check.run(server, server.transcript)

    with Server(host, port, patience) as server:
        server.probe()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        yield from pool.map(verdict, checks)
