"""Prometheus metrics. They are read from the server's own counters, only when scraped."""

from collections.abc import Iterator, Mapping

from prometheus_client import REGISTRY, Metric, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from parlour_engine.config import Metrics
from parlour_engine.server.sockets import ListenError, spelt
from parlour_engine.server.switchboard import Switchboard


class _ServerCollector(Collector):
    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard = switchboard

    def collect(self) -> Iterator[Metric]:
        board = self._switchboard
        for name, meaning, value in (
            ("connections", "Open connections, apart from the house's.", board.door.connections),
            ("tables_awake", "Tables in memory.", len(board.lobby.hall.rooms)),
            ("house_up", "1 while the house is on offer.", board.lobby.house_is_up),
        ):
            yield GaugeMetricFamily(f"parlour_{name}", meaning, value)
        yield CounterMetricFamily("parlour_commits", "Commits to disk.", board.commits)
        yield CounterMetricFamily(
            "parlour_commit_seconds", "Time in commits.", board.commit_seconds
        )
        yield _by_label("parlour_requests", "Requests handled.", "type", board.exchange.requests)
        yield _by_label("parlour_errors", "Error replies.", "code", board.exchange.errors)


def _by_label(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    # A copy, since this runs in the scraper's thread while the server counts on.
    for value, count in dict(counts).items():
        family.add_metric([value], count)
    return family


def export(switchboard: Switchboard, where: Metrics) -> int:
    """Serves /metrics from a thread, and returns its port."""
    REGISTRY.register(_ServerCollector(switchboard))
    try:
        server, _ = start_http_server(where.port, where.host)
    except OSError as error:
        address = spelt(where.host, where.port)
        raise ListenError(f"cannot serve metrics on {address}: {error.strerror}.") from None
    return server.server_port
