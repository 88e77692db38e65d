"""The checks of a client, which a scripted server makes."""

from collections.abc import Iterator, Sequence

from parlour_clients.conformance.checks import Check, Verdict
from parlour_clients.conformance.client import traffic
from parlour_clients.conformance.client.door import Door
from parlour_clients.conformance.client.stage import Stage

SECTIONS = [traffic.section]


def run(checks: Sequence[Check[Stage]], door: Door) -> Iterator[Verdict]:
    """Raises Unreachable, before any verdict, if no client comes."""
    stage = Stage(door)
    for check in checks:
        verdict = check.run(stage, door.transcript)
        if verdict.outcome == "failed":
            stage.dismiss()
        yield verdict
