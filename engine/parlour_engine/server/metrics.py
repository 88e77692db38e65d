"""Prometheus metrics. They are read from the server's own counters, only when scraped."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import get_args

from prometheus_client import REGISTRY, Metric, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from parlour_engine.config import Metrics
from parlour_engine.server.house_supervisor import HouseFigures
from parlour_engine.server.loop import ServerLoop
from parlour_engine.server.sockets import ListenError
from parlour_protocol.errors import Code
from parlour_protocol.requests import REQUESTS
from parlour_protocol.wording import format_address, printable


class _ServerCollector(Collector):
    def __init__(self, loop: ServerLoop, house: HouseFigures) -> None:
        self._loop = loop
        self._house = house

    def collect(self) -> Iterator[Metric]:
        loop, house = self._loop, self._house
        for name, meaning, value in (
            (
                "connections",
                "Open connections, apart from the house's.",
                len(loop.connections.counted),
            ),
            ("tables_awake", "Tables in memory.", len(loop.lobby.tables.live)),
            ("house_up", "1 while the house is on offer.", loop.lobby.house_is_up),
            ("house_waiting", "Prompts and hints that wait for the house.", house.waiting),
        ):
            yield GaugeMetricFamily(f"parlour_{name}", meaning, value)
        yield CounterMetricFamily("parlour_commits", "Commits to disk.", loop.commits)
        yield CounterMetricFamily("parlour_commit_seconds", "Time in commits.", loop.commit_seconds)
        # Each series starts at 0, or an alert on its increase would miss the first. These are also
        # copies, since this runs in the scraper's thread while the server counts on.
        requests = dict.fromkeys(REQUESTS, 0) | dict(loop.dispatcher.requests)
        errors = dict.fromkeys(get_args(Code), 0) | dict(loop.connections.errors)
        yield _by_label("parlour_requests", "Requests handled.", "type", requests)
        yield _by_label("parlour_errors", "Error replies.", "code", errors)
        decisions = dict(house.decisions)
        yield _by_label("parlour_expert_decisions", "Moves of expert.", "effort", decisions)
        yield CounterMetricFamily("parlour_house_failures", "Times a bot failed.", house.failures)
        yield CounterMetricFamily("parlour_house_restarts", "Houses replaced.", house.restarts)


def _by_label(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family


@contextmanager
def export(loop: ServerLoop, house: HouseFigures, where: Metrics) -> Iterator[int]:
    """Serves /metrics from a thread, and gives its port."""
    host = where.host.strip().strip("[]")
    try:
        server, _ = start_http_server(where.port, host)
    except (OSError, ValueError) as error:
        address = format_address(printable(host), where.port)
        cause = error.strerror if isinstance(error, OSError) else "no such host"
        raise ListenError(f"cannot serve metrics on {address}: {cause}.") from None
    REGISTRY.register(collector := _ServerCollector(loop, house))
    try:
        yield server.server_port
    finally:
        REGISTRY.unregister(collector)
        server.shutdown()
        server.server_close()
