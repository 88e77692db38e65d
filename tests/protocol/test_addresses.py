import pytest

from parlour_protocol import addresses
from parlour_protocol.addresses import proxied_origin, read_ip, read_network, read_public_name


def origin(text):
    return addresses.origin(read_ip(text))


def test_a_whole_ipv6_network_counts_as_one_address():
    assert origin("2001:db8::1") == origin("2001:db8::ffff:2") != origin("2001:db8:0:1::1")
    assert [origin(peer)[1] for peer in ("127.0.0.9", "::1", "192.0.2.1")] == [True, True, False]


def test_ipv4_that_is_written_as_ipv6_is_not_all_one_network():
    assert origin("::ffff:192.0.2.1") == origin("192.0.2.1") != origin("::ffff:192.0.2.2")


@pytest.mark.parametrize(
    ("proxy", "client", "expected"),
    [
        ("127.0.0.1", "192.0.2.1", ("192.0.2.1", False)),
        ("127.0.0.1", None, ("127.0.0.1", False)),
        ("10.0.0.5", "127.0.0.1", ("127.0.0.1", False)),
        ("127.0.0.1", "::1", ("::1", True)),
    ],
)
def test_a_client_is_not_local_because_its_proxy_is(proxy, client, expected):
    assert proxied_origin(read_ip(proxy), client and read_ip(client)) == expected


@pytest.mark.parametrize("text", ["Bücher.example", " https://bücher.example.:8443/t/k3f9 "])
def test_a_public_name_may_be_pasted_from_a_browser(text):
    assert read_public_name(text) == "xn--bcher-kva.example"


@pytest.mark.parametrize("read", [read_network, read_public_name])
@pytest.mark.parametrize("text", ["", "*", "my proxy"])
def test_what_is_neither_is_refused_with_an_example(read, text):
    with pytest.raises(ValueError, match=", like "):
        read(text)
