import pytest

from parlour_clients.address import parse_address
from parlour_protocol.wording import format_address


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("club.example:4001", ("club.example", 4001)),
        (" 127.0.0.1:80\n", ("127.0.0.1", 80)),
        ("club.example", ("club.example", 4000)),
        ("4001", ("localhost", 4001)),
        (":4001", ("localhost", 4001)),
        ("[::1]:4001", ("::1", 4001)),
        ("[::1]", ("::1", 4000)),
        ("::1", ("::1", 4000)),
    ],
)
def test_an_address_may_leave_out_its_host_or_its_port(text, address):
    assert parse_address(text) == address
    assert parse_address(format_address(*address)) == address


@pytest.mark.parametrize(
    "text", ["", ":", "host:", "host:http", "a b", "http://h:1", "a..b", "[::1"]
)
def test_a_malformed_address_gets_an_example_of_a_good_one(text):
    with pytest.raises(ValueError, match="write HOST:PORT"):
        parse_address(text)


@pytest.mark.parametrize("text", ["0", "host:65536", "9" * 5000], ids=["zero", "high", "huge"])
def test_a_port_out_of_range_is_refused(text):
    with pytest.raises(ValueError, match="from 1 to 65535"):
        parse_address(text)
