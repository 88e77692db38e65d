"""`parlour web` and `parlour serve --web`, as real processes."""

import json
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection
from pathlib import Path

import psutil
import pytest
from websockets.sync.client import connect

from parlour.commands.web import web
from parlour.failure import Failure
from parlour.web_address import invitation
from tests.browsers import Site
from tests.servers import PATIENCE, ServerProcess, all_end, run_parlour


def open_socket(url, **options):
    return connect(url.replace("http", "ws") + "/ws", proxy=None, open_timeout=PATIENCE, **options)


def greeting(socket):
    return json.loads(socket.recv(PATIENCE))["type"]


@pytest.fixture(scope="module")
def pem(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    for name in "ours", "other":
        command = f"openssl req -x509 -newkey ed25519 -nodes -keyout {name}.key -out {name}.pem"
        names = "-subj /CN=parlour -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(f"{command} {names}".split(), cwd=folder, check=True, capture_output=True)
    return folder


def test_serves_gateway_is_restarted_gives_real_addresses_and_ends_with_the_server(tmp_path):
    config = 'trusted_proxies = ["127.0.0.1"]\n[limits]\ncreations_per_address_per_minute = 1'
    with ServerProcess(tmp_path, "--no-bots", "--web", "0", config=config) as server:
        url, parent = server.read_line().removeprefix("web on "), psutil.Process(server.process.pid)
        replies = []
        for address in "192.0.2.1", "192.0.2.1", "192.0.2.2":
            with open_socket(url, additional_headers={"X-Forwarded-For": address}) as socket:
                socket.send('{"type":"login"}')
                replies.append([greeting(socket), greeting(socket)][1])
        assert replies == ["ok", "error", "ok"]
        (first,) = parent.children()
        first.kill()
        assert all_end([first])
        with open_socket(url) as socket:
            assert greeting(socket) == "hello"
            (second,) = parent.children()
            parent.kill()
            assert all_end([second])


def test_a_busy_web_port_is_named_with_its_flag(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = run_parlour("serve", "--no-bots", "--port", 0, "--web", port, "--data", tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert f":{port}: the port is in use. Choose another with --web." in done.stderr


def test_pages_and_websockets_are_served_over_tls(server, pem):
    trust = ssl.create_default_context(cafile=pem / "ours.pem")
    with Site(server, "--certificate", pem / "ours.pem", "--key", pem / "ours.key") as site:
        with open_socket(site.url, ssl=trust) as socket:
            assert greeting(socket) == "hello"
        with closing(HTTPSConnection(site.url.removeprefix("https://"), context=trust)) as https:
            https.request("GET", "/health")
            assert https.getresponse().status == 200


@pytest.mark.parametrize(
    ("certificate", "key", "cause"),
    [
        (None, "ours.key", "--key needs --certificate"),
        ("ours.pem", "lost.key", "cannot read .*lost.key: No such file"),
        ("ours.pem", None, "with its key, or else give --key"),
        ("ours.key", "ours.pem", "ours.key must be a certificate"),
        ("ours.pem", "other.key", "other.key is not the key of that certificate"),
    ],
)
def test_a_bad_certificate_is_explained(pem, certificate, key, cause):
    with pytest.raises(Failure, match=cause):
        web(port=0, certificate=certificate and pem / certificate, key=key and pem / key)


def test_the_host_is_given_an_address_that_a_friend_can_open():
    assert "add --host 0.0.0.0" in invitation("http", "127.0.0.1", 4080, [])
    assert "http://192.168.1.20:4080 " in invitation("http", "192.168.1.20", 4080, [])
    assert "https://play.example:443 " in invitation("https", "::", 443, ["play.example"])


def test_the_bot_in_the_docs_plays_a_deal(server, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs/websocket.md").read_text()
    monkeypatch.setenv("no_proxy", "*")
    with Site(server) as site:
        monkeypatch.setattr("sys.argv", ["bot", site.url.replace("http", "ws") + "/ws"])
        exec(page.split("```python\n")[1].split("```")[0], {})
    assert capsys.readouterr().out.startswith("result [")
