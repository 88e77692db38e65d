"""One run: start everything, do the faults under load, finish the games, and audit."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from random import Random

import trio
from attrs import frozen

from benchmarks.failover.deployment import Deployment, deployed, wait_until
from benchmarks.failover.faults import Faults
from benchmarks.failover.players import Pair
from tests.postgres import run


@frozen
class Findings:
    violations: list[str]
    totals: Counter[str]
    seconds: dict[str, list[tuple[float, float]]]


def run_trial(
    folder: Path,
    plan: Iterable[tuple[str, str]],
    *,
    lease: float = 2,
    pairs: int = 3,
    house: bool = False,
    planted: str | None = None,
    seed: int = 0,
) -> Findings:
    """`plan` gives each fault, and for a freeze when to thaw. The servers log in `folder`."""
    violations: list[str] = []

    def do_faults() -> None:
        try:
            for fault, thaw in plan:
                faults.do(fault, thaw)
            for pair in players:
                pair.wants_more = False
            wait_until(lambda: all(pair.has_stopped for pair in players), "the last games to end")
        except TimeoutError as error:
            violations.append(f"stuck: {error}")

    async def under_load() -> None:
        async with trio.open_nursery() as nursery:
            for pair in players:
                nursery.start_soon(pair.play)
            await trio.to_thread.run_sync(do_faults, abandon_on_cancel=True)
            nursery.cancel_scope.cancel()

    with deployed(folder, lease, house, planted) as deployment:
        players = [Pair(n, deployment.addresses, Random(f"{seed} {n}")) for n in range(pairs)]
        faults = Faults(deployment, players, Random(seed))
        trio.run(under_load)
        [(epoch,)] = run(deployment.postgres.url, "SELECT epoch FROM lease")
        deployment.restart_from_disk()
        violations += [each for pair in players for each in _audit(deployment, pair)]
    totals = sum((pair.ledger.totals() for pair in players), Counter(takeovers=epoch - 1))
    return Findings(violations, totals, faults.seconds)


def _audit(deployment: Deployment, pair: Pair) -> list[str]:
    serving, _ = deployment.settle()
    # After an outage a pair may start two games at once, and the later may end first.
    results = run(deployment.postgres.url, "SELECT table_id FROM results ORDER BY number")
    ended = [id for (id,) in results if id in pair.ledger.tables]
    doubled = [f"doubled: the result of {id}" for id, times in Counter(ended).items() if times > 1]
    with closing(serving.client()) as client:
        replies = {id: client.ask("record", table=id) for id in ended}
        stats = [client.ask("stats", name=name) for name in pair.names]
    records = {id: reply["record"] for id, reply in replies.items() if reply["type"] == "ok"}
    return [*doubled, *pair.ledger.violations(records, stats)]
