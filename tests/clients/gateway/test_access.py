import socket

import pytest
from websockets.datastructures import Headers

from parlour_clients.gateway import GatewaySettings
from parlour_clients.gateway.access import Access
from parlour_protocol.addresses import read_ip

SETTINGS = GatewaySettings([("localhost", 4000)], ["play.example"], ["10.0.0.0/8", "127.0.0.2"])
ACCESS = Access(SETTINGS)


def test_addresses_and_the_machines_own_names_are_known_and_no_others():
    known = ["192.168.1.20:4080", "[fe80::1]:4080", "LocalHost", "play.example.:443"]
    known.append(socket.gethostname().partition(".")[0] + ".local:4080")
    strange = [
        "evil.example",
        "play.example.evil.example",
        "127.0.0.1.evil.example",
        "a@localhost",
        "",
    ]
    assert [host for host in known + strange if ACCESS.knows_host(host)] == known


@pytest.mark.parametrize(
    ("origin", "is_allowed"),
    [
        ("http://192.168.1.20:4080", True),
        ("https://play.example", True),
        ("http://192.168.1.20:8000", False),
        ("http://192.168.1.21:4080", False),
        ("http://localhost:4080", False),
        ("https://play.example.evil.example", False),
        ("null", False),
    ],
)
def test_a_page_must_be_from_the_same_host_or_a_public_name(origin, is_allowed):
    assert ACCESS.allows_origin(Headers(Host="192.168.1.20:4080", Origin=origin)) is is_allowed


@pytest.mark.parametrize(
    ("peer", "headers", "client"),
    [
        ("192.0.2.1", {"X-Forwarded-For": "192.0.2.9"}, "192.0.2.1"),
        ("10.0.0.1", {"X-Forwarded-For": "127.0.0.1, 192.0.2.9, 10.0.0.2"}, "192.0.2.9"),
        ("10.0.0.1", {"X-Forwarded-For": "[2001:db8::1]:5000"}, "2001:db8::1"),
        ("10.0.0.1", {"X-Forwarded-For": "192.0.2.9, unknown"}, None),
        ("10.0.0.1", {"X-Forwarded-For": "127.0.0.1"}, None),
        ("127.0.0.2", {}, None),
        ("127.0.0.1", {}, "127.0.0.1"),
        ("127.0.0.1", {"X-Forwarded-For": "192.0.2.9"}, None),
        ("127.0.0.1", {"Host": "play.example"}, None),
    ],
)
def test_only_trusted_proxies_name_a_client_and_none_makes_it_local(peer, headers, client):
    assert ACCESS.client(read_ip(peer), Headers(headers)) == (client and read_ip(client))
