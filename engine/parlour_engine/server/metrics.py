"""Prometheus metrics. They are read from the server's own counters, only when scraped."""

from collections.abc import Iterator, Mapping

from prometheus_client import REGISTRY, Metric, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from parlour_engine.config import Metrics
from parlour_engine.server.loop import ServerLoop
from parlour_engine.server.sockets import ListenError, format_address


class _ServerCollector(Collector):
    def __init__(self, loop: ServerLoop) -> None:
        self._loop = loop

    def collect(self) -> Iterator[Metric]:
        loop = self._loop
        for name, meaning, value in (
            (
                "connections",
                "Open connections, apart from the house's.",
                len(loop.connections.counted),
            ),
            ("tables_awake", "Tables in memory.", len(loop.lobby.tables.live)),
            ("house_up", "1 while the house is on offer.", loop.lobby.house_is_up),
        ):
            yield GaugeMetricFamily(f"parlour_{name}", meaning, value)
        yield CounterMetricFamily("parlour_commits", "Commits to disk.", loop.commits)
        yield CounterMetricFamily("parlour_commit_seconds", "Time in commits.", loop.commit_seconds)
        yield _by_label("parlour_requests", "Requests handled.", "type", loop.dispatcher.requests)
        yield _by_label("parlour_errors", "Error replies.", "code", loop.connections.errors)


def _by_label(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    # A copy, since this runs in the scraper's thread while the server counts on.
    for value, count in dict(counts).items():
        family.add_metric([value], count)
    return family


def export(loop: ServerLoop, where: Metrics) -> int:
    """Serves /metrics from a thread, and returns its port."""
    REGISTRY.register(_ServerCollector(loop))
    try:
        server, _ = start_http_server(where.port, where.host)
    except OSError as error:
        address = format_address(where.host, where.port)
        raise ListenError(f"cannot serve metrics on {address}: {error.strerror}.") from None
    return server.server_port
