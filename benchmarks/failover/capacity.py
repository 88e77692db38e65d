"""python -m benchmarks.failover.capacity: what each part of docs/deploying.md's site uses."""

import gc
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil

from benchmarks.failover.deployment import Deployment, deployed, wait_until
from benchmarks.load.gateway import WebSocketLink
from benchmarks.load.latency import gather, spread
from benchmarks.load.random_players import Crowd, Link
from benchmarks.load.servers import scratch_folder
from parlour_clients.address import format_addresses
from parlour_engine.server.sockets import allow_open_files
from tests.browsers import Site
from tests.postgres import run
from tests.servers import reserve_port

_TABLES, _SECONDS = 250, 15
_NGINX = """
daemon off; pid nginx.pid; worker_rlimit_nofile 8192;
events { worker_connections 4096; }
http {
    access_log off; proxy_buffering off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    upstream gateways { server %s; server %s; }
    server {
        listen 127.0.0.1:%d;
        location / {
            proxy_pass http://gateways;
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
        }
    }
}
"""


@contextmanager
def _nginx(folder: Path, sites: list[Site]) -> Iterator[tuple[int, int]]:
    """Its process id, and its port."""
    with reserve_port() as reserved:
        port = reserved.getsockname()[1]
        gateways = (site.url.removeprefix("http://") for site in sites)
        (folder / "nginx.conf").write_text(_NGINX % (*gateways, port))
        command = ["nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "nginx.log"]
        with subprocess.Popen(command) as nginx:
            try:
                wait_until(psutil.Process(nginx.pid).children, "nginx")
                yield nginx.pid, port
            finally:
                nginx.terminate()


def _cpu_seconds(pids: list[int]) -> float:
    parents = [psutil.Process(pid) for pid in pids]
    return sum(sum(each.cpu_times()[:2]) for p in parents for each in (p, *p.children()))


def _as_a_browser(port: int) -> Link:
    link = WebSocketLink(port)
    link.sendall(b'{"type":"frames","on":true,"id":0}\n')
    return link


def _play(crowd: Crowd, parts: dict[str, list[int]]) -> str:
    before = {name: _cpu_seconds(pids) for name, pids in parts.items()}
    tally = crowd.play(_SECONDS)
    used = {name: (_cpu_seconds(pids) - before[name]) / _SECONDS for name, pids in parts.items()}
    shares = ", ".join(f"{name} {share:.0%}" for name, share in used.items())
    return f"{tally.moves / _SECONDS:,.0f} moves a second; {spread(tally.prompted)}; {shares}"


def measure(deployment: Deployment, folder: Path) -> Iterator[str]:
    serving, standby = deployment.settle()
    postgres = deployment.postgres
    parts = {"server": [serving.process.pid], "standby": [standby.process.pid]}
    parts["PostgreSQL"] = [postgres.process.pid]
    ports = format_addresses([each.proxy_address for each in deployment.servers])
    with ExitStack() as stack:
        sites = [stack.enter_context(Site(SimpleNamespace(address=ports))) for _ in range(2)]
        nginx, port = stack.enter_context(_nginx(folder, sites))
        crowd = stack.enter_context(closing(Crowd(port, pace=1, link=_as_a_browser)))
        gather(crowd, _TABLES, people=4)
        front = {"gateways": [site.process.pid for site in sites], "nginx": [nginx]}
        yield f"{4 * _TABLES:,} WebSockets: {_play(crowd, parts | front)}"
    with closing(Crowd(serving.address[1])) as crowd:
        gather(crowd, _TABLES, people=4)
        yield f"directly, flat out: {_play(crowd, parts)}"
        for setting in "commit_siblings = 0", "commit_delay = 5000":
            run(postgres.url, f"ALTER SYSTEM SET {setting}")
        run(postgres.url, "SELECT pg_reload_conf()")
        yield f"with 5 ms added to each commit: {_play(crowd, parts)}"
        start = time.monotonic()
        serving.kill()
    wait_until(lambda: standby.state == "listening", "the takeover")
    yield f"killed under that load, the standby listens in {standby.since - start:.1f} s"


if __name__ == "__main__":
    allow_open_files(10_000)
    gc.disable()  # The load's own pauses would be counted as the server's.
    with scratch_folder() as scratch, deployed(scratch, lease=6) as running:
        for line in measure(running, scratch):
            print(line, flush=True)
