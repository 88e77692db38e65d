from ipaddress import ip_address

import pytest

from parlour_protocol.proxy_header import read_header, write_header

SIGNATURE = bytes.fromhex("0D0A0D0A000D0A515549540A")


def v2(command, family, *addresses, extra=b"\x12\x34\x0f\xa0"):
    rest = b"".join(ip_address(each).packed for each in addresses) + extra
    return SIGNATURE + bytes([command, family]) + len(rest).to_bytes(2) + rest


@pytest.mark.parametrize(
    ("header", "client"),
    [
        (b"PROXY TCP4 192.0.2.1 10.0.0.1 56324 443\r\n", "192.0.2.1"),
        (b"PROXY TCP6 2001:DB8::1 ::1 56324 443\r\n", "2001:db8::1"),
        (b"PROXY TCP6 ::ffff:192.0.2.1 ::ffff:10.0.0.1 1 2\r\n", "192.0.2.1"),
        (b"PROXY UNKNOWN\r\n", None),
        (
            b"PROXY UNKNOWN " + (b"ffff:" * 7 + b"ffff ") * 2 + b"65535 65535\r\n",
            None,
        ),
        (v2(0x21, 0x11, "192.0.2.1", "10.0.0.1"), "192.0.2.1"),
        (v2(0x21, 0x21, "2001:db8::1", "::1", extra=bytes(4) + b"\x04\0\x02ab"), "2001:db8::1"),
        (v2(0x20, 0x11, "192.0.2.1", "10.0.0.1"), None),
        (v2(0x20, 0x00, extra=b""), None),
        (v2(0x21, 0x31, extra=bytes(216)), None),
    ],
)
def test_a_header_is_read_once_it_is_whole_and_no_further(header, client):
    assert {read_header(header[:length]) for length in range(len(header))} == {None}
    assert read_header(header + b'{"type":"ping"}\r\n') == (
        client and ip_address(client),
        len(header),
    )


@pytest.mark.parametrize(
    "data",
    [
        b"GET / HTTP/1.1\r\n",
        b"\n",
        b"PROXY TCP4 192.0.2.1 10.0.0.1 1 2\n",
        b"PROXY TCP4 192.0.2.256 10.0.0.1 1 2\r\n",
        b"PROXY TCP4 ::1 ::1 1 2\r\n",
        b"PROXY TCP6 192.0.2.1 10.0.0.1 1 2\r\n",
        b"PROXY UNKNOWN" + b" " * 94,
        v2(0x11, 0x11, "192.0.2.1", "10.0.0.1"),
        v2(0x21, 0x21, "192.0.2.1", "10.0.0.1"),
        v2(0x21, 0x11, extra=bytes(9000))[:16],
    ],
)
def test_anything_else_is_refused(data):
    with pytest.raises(ValueError, match=r"signature|bad|does not appear"):
        read_header(data)


@pytest.mark.parametrize("client", [ip_address("192.0.2.1"), ip_address("2001:db8::1"), None])
def test_a_header_that_is_written_is_read_back(client):
    assert read_header(write_header(client)).client == client
