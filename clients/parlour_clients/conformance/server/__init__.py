"""The suite that tests a server."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from parlour_clients.conformance.checks import Check, Verdict
from parlour_clients.conformance.server.sections import (
    chessguess,
    clocks,
    connection,
    cribbage,
    deals,
    errors,
    gambler,
    game_endings,
    hearts,
    leaks,
    limits,
    messages,
    offers,
    opponents,
    pairs,
    players,
    prompts,
    resuming,
    reviews,
    tables,
    text,
)
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

SECTIONS = [
    module.section
    for module in (
        connection, messages, errors, players, resuming, offers, tables, prompts, clocks,
        game_endings, deals, leaks, limits, text, hearts, cribbage, pairs, gambler, chessguess,
        opponents, reviews,
    )
]  # fmt: skip

# Checks run in parallel because they mostly wait: for a round trip, the server's disk, a clock or
# a password's hash.
_PARALLEL_CHECKS = 4


def run(
    checks: Sequence[Check[ServerUnderTest]], host: str, port: int, timeout: float
) -> Iterator[Verdict]:
    """Raises Unreachable, before any verdict, if no Parlour server is there."""

    def verdict(check: Check[ServerUnderTest]) -> Verdict:
        with ServerUnderTest(host, port, timeout) as server:
            return check.run(server, server.transcript)

    with ServerUnderTest(host, port, timeout) as server:
        server.probe()
    with ThreadPoolExecutor(_PARALLEL_CHECKS) as pool:
        yield from pool.map(verdict, checks)
