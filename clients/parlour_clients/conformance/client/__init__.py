"""The suite that tests a client, by running a scripted server for it to connect to."""

from collections.abc import Iterator, Sequence

from parlour_clients.conformance.checks import Check, Verdict
from parlour_clients.conformance.client import robustness_checks
from parlour_clients.conformance.client.client_under_test import ClientUnderTest
from parlour_clients.conformance.client.scripted_server import ScriptedServer

SECTIONS = [robustness_checks.section]


def run(checks: Sequence[Check[ScriptedServer]], client: ClientUnderTest) -> Iterator[Verdict]:
    """Raises Unreachable, before any verdict, if no client connects."""
    server = ScriptedServer(client)
    for check in checks:
        verdict = check.run(server, client.transcript)
        if verdict.outcome == "failed":
            server.reset()
        yield verdict
