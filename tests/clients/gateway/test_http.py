import gzip
import os

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from parlour_clients.gateway.http import SECONDS_TO_ASK
from tests.gateways import Gateway
from tests.loops import running_loop

SCRIPT = b"export const answer = 42;\n" * 20
UPGRADE = (
    "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==",
)  # fmt: skip


@pytest.fixture
async def gateway(tmp_path, nursery):
    (tmp_path / "web/games").mkdir(parents=True)
    (tmp_path / "web/index.html").write_text("the app")
    for name in "web/games/a.js", "web/.hidden.js", "web/notes.py", "secret.js":
        (tmp_path / name).write_bytes(SCRIPT)
    async with running_loop(tmp_path / "data") as loop:
        yield Gateway(nursery, loop.proxy_port, tmp_path / "web")


@pytest.mark.parametrize("path", ["/", "/t/k3f9", "/t/k3f9?move=1.5", "/history"])
async def test_the_app_is_served_under_a_strict_policy(gateway, path):
    status, headers, body = await gateway.get(path)
    assert (status, headers["Content-Type"], body) == (200, "text/html; charset=utf-8", b"the app")
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


async def test_a_file_is_compressed_for_a_client_that_accepts_it(gateway):
    _, headers, body = await gateway.get("/static/games/a.js", "Accept-Encoding: br, gzip;q=0.5")
    assert (headers["Content-Encoding"], gzip.decompress(body)) == ("gzip", SCRIPT)
    assert (await gateway.get("/static/games/a.js", "Accept-Encoding: gzip;q=0"))[2] == SCRIPT


async def test_a_file_is_sent_again_only_when_it_has_changed(gateway, tmp_path):
    has_it = f"If-None-Match: {(await gateway.get('/'))[1]['ETag']}"
    assert (await gateway.get("/", has_it))[::2] == (304, b"")
    (tmp_path / "web/index.html").write_text("a new app")
    os.utime(tmp_path / "web/index.html", (1, 1))
    assert (await gateway.get("/", has_it))[::2] == (200, b"a new app")


@pytest.mark.parametrize(
    "path",
    ["../secret.js", "games/../../secret.js", "%2e%2e/secret.js", "..%2fsecret.js", "..\\secret.js",
     "{folder}/secret.js", ".hidden.js", "notes.py", "games", "", "a%00.js", "a" * 5000 + ".js"],
)  # fmt: skip
async def test_nothing_but_the_apps_own_files_is_served(gateway, tmp_path, path):
    assert (await gateway.get("/static/" + path.format(folder=tmp_path)))[0] == 404


async def test_one_connection_serves_several_requests_and_head_has_no_body(gateway):
    rest = b" / HTTP/1.1\r\nHost: localhost\r\n\r\n"
    answer = await gateway.exchange(b"HEAD" + rest + b"GET" + rest)
    assert (answer.count(b"Content-Length: 7"), answer.count(b"the app")) == (2, 1)


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"help\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nHost: localhost\r\nHost: localhost\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nHost: localhost\r\nA: \x01\x7f\xff\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nA: " + b"a" * 17_000, b"431"),
        (b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{}", b"405"),
        (b"GET /ws HTTP/1.1\r\nHost: localhost\r\n\r\n", b"426"),
        (b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n\r\n", b"400"),
        (b"GET /health HTTP/1.0\r\n\r\n", b"200"),
    ],
)
async def test_an_odd_request_gets_its_status(gateway, request_, status):
    assert (await gateway.exchange(request_)).split()[1] == status


async def test_a_request_that_never_ends_is_not_waited_for(mock_clock, gateway):
    stream = await trio.open_tcp_stream("127.0.0.1", gateway.port)
    await stream.send_all(b"GET / HT")
    await wait_all_tasks_blocked(0.02)
    mock_clock.jump(SECONDS_TO_ASK)
    assert await stream.receive_some() == b""


async def test_a_name_that_is_not_the_gateways_is_refused_with_the_cure(gateway):
    for path in "/", "/ws":
        status, _, body = await gateway.get(path, *UPGRADE, host="rebound.example:4080")
        assert (status, b"'rebound.example'" in body, b"--public-name" in body) == (403, True, True)


async def test_only_the_gateways_own_page_may_open_a_websocket(gateway):
    assert (await gateway.get("/ws", *UPGRADE, "Origin: http://other.example"))[0] == 403
    assert (await gateway.get("/ws", *UPGRADE, "Origin: http://localhost"))[0] == 101
