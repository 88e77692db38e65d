"""How long people wait for `expert`, and how much of its search it can still do for them."""

import re
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.load.random_players import Crowd, percentile
from benchmarks.load.servers import Running, parlour

_PACE = 3
# People arrive over a part of one deal, and are then measured for a little over a whole deal.
_SECONDS_TO_ARRIVE, _SECONDS = 15, 45


def run() -> Iterator[str]:
    for people in (30, 300, 1000):
        yield measure(people)


def measure(people: int) -> str:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        metrics = spare.getsockname()[1]
    with (
        parlour(house=True, config=f"[metrics]\nport = {metrics}") as server,
        closing(Crowd(server.port, _PACE, opponent="expert")) as crowd,
    ):
        _wait_until_compiled(server, crowd)
        for _ in range(people):
            crowd.add_table(people=1)
            crowd.play(_SECONDS_TO_ARRIVE / people)
        before, waits, megabytes = _decisions(metrics), [], 0.0
        for _ in range(_SECONDS // _PACE):
            waits += crowd.play(_PACE).prompted
            house = server.process.children(recursive=True)
            megabytes = max(megabytes, sum(Running(each, 0).megabytes() for each in house))
        decisions = _decisions(metrics)
        decisions.subtract(before)
    middle, most = (percentile(waits, share) / 1000 for share in (0.5, 0.95))
    mix = ", ".join(f"{effort}: {n / decisions.total():.0%}" for effort, n in decisions.items())
    return (
        f"{people:,} people make {len(waits) / _SECONDS:.0f} moves a second: median wait"
        f" {middle:.2f} s, 95% within {most:.2f} s; the house peaks at {megabytes:.0f} MB;"
        f" expert's moves by effort: {mix}"
    )


def _wait_until_compiled(server: Running, crowd: Crowd) -> None:
    """The house has settled when it has a worker, and has done no work for three seconds."""
    spent, earlier = [0.0], 0.0
    while len(spent) < 2 or abs(sum(spent) - earlier) > 0.05:
        earlier = sum(spent)
        crowd.play(3)
        spent = [Running(each, 0).cpu_seconds() for each in server.process.children(recursive=True)]


def _decisions(port: int) -> Counter[str]:
    with closing(HTTPConnection("127.0.0.1", port)) as scraper:
        scraper.request("GET", "/metrics")
        text = scraper.getresponse().read().decode()
    counts = re.findall(r'^parlour_expert_decisions_total\{effort="(.*)"\} (.*)', text, re.M)
    return Counter({effort: int(float(count)) for effort, count in counts})
