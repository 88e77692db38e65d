"""Checks of the greeting, line ends, and closing the connection."""

from codecs import BOM_UTF8

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import expect, matching
from parlour_clients.conformance.raw_connection import encode_line
from parlour_clients.conformance.server.server_under_test import ServerUnderTest, new_name
from parlour_clients.conformance.traffic_log import decode_line

section: Section[ServerUnderTest] = Section(1, "connection")

_TELNET_NO_OPERATION = b"\xff\xf1"
_TELNET_WINDOW_SIZE = b"\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0"
_LINE_ENDS = (b"\n", b"\r\n", b"\r\0", b"\r")


def _ping(id: int, end: bytes = b"\n") -> bytes:
    return b'{"type":"ping","id":%d}%s' % (id, end)


@section.check
def the_server_says_hello_once(server: ServerUnderTest) -> None:
    """The server opens with exactly one line, a `hello` whose `protocol` is 1."""
    client = server.greeted_client()
    client.ok("ping")
    client.no_push("hello")


@section.check
def spaces_or_a_byte_order_mark_may_come_first(server: ServerUnderTest) -> None:
    """A first line that begins with `{`, after any spaces or a byte-order mark, picks **JSON**."""
    for packets in ([b"   "], [BOM_UTF8], [BOM_UTF8[:1], BOM_UTF8[1:]]):
        client = server.greeted_client()
        client.connection.send(*packets, _ping(1))
        client.reply(type="ok", id=1)


@section.check
def a_client_need_not_wait_for_hello(server: ServerUnderTest) -> None:
    """The client's first line fixes the dialect for the life of the connection, and timing plays
    no part."""
    connection = server.raw_connection()
    connection.send(_ping(1))
    connection.stop_sending()
    expect(
        decode_line(connection.read_to_end()),
        matching(r'\A.*"hello".*\n(.*\n)*.*"ok"'),
        "the output",
    )


@section.check
def json_stays_json(server: ServerUnderTest) -> None:
    """A JSON client is never sent a line that is not JSON."""
    client = server.greeted_client()
    client.ok("ping")
    client.connection.send(b"help\n")
    client.reply(type="error", code="bad_json")
    client.ok("ping")


@section.check
def all_four_line_ends_end_a_line(server: ServerUnderTest) -> None:
    """A client may end a line with LF, CR LF, CR NUL or a bare CR."""
    client = server.greeted_client()
    for id, end in enumerate(_LINE_ENDS * 2):
        client.connection.send(_ping(id, end))
        client.reply(type="ok", id=id)


@section.check
def a_line_end_may_be_split(server: ServerUnderTest) -> None:
    """How the bytes are cut into packets makes no difference."""
    client = server.greeted_client()
    for rest in (b"\n", b"\0"):
        client.connection.send(_ping(1, b"\r"))
        client.reply(type="ok", id=1)
        client.connection.send(rest, _ping(2))
        client.reply(type="ok", id=2)


@section.check
def a_line_may_come_a_byte_at_a_time(server: ServerUnderTest) -> None:
    """How the bytes are cut into packets makes no difference."""
    client = server.greeted_client()
    client.connection.send(*(bytes([byte]) for byte in encode_line({"type": "ping", "id": "é♠"})))
    client.reply(type="ok", id="é♠")


@section.check
def many_lines_may_come_at_once(server: ServerUnderTest) -> None:
    """How the bytes are cut into packets makes no difference."""
    client = server.greeted_client()
    client.connection.send(b"".join(_ping(id, _LINE_ENDS[id % 4]) for id in range(200)))
    for id in range(200):
        client.reply(type="ok", id=id)


@section.check
def json_lines_end_in_lf_and_empty_ones_get_no_reply(server: ServerUnderTest) -> None:
    """In JSON the server ends its lines with LF, and passes over empty lines."""
    connection = server.greeted_client().connection
    connection.send(_ping(1), b"\n\r\n\n", _ping(2))
    connection.stop_sending()
    output = decode_line(connection.read_to_end())
    expect(output, matching(r"\A[^\r]*\Z"), "the output")
    expect(output, matching(r'\A(?s:(?!.*"error").*"ok".*"ok")'), "the output")


@section.check
def telnet_commands_before_json_are_dropped(server: ServerUnderTest) -> None:
    """Telnet commands (IAC …) are removed from the input until JSON is picked."""
    client = server.greeted_client()
    client.connection.send(
        _TELNET_NO_OPERATION + _TELNET_WINDOW_SIZE[:1], _TELNET_WINDOW_SIZE[1:], _ping(1)
    )
    client.reply(type="ok", id=1)


@section.check
def piped_input_is_answered_to_its_last_byte(server: ServerUnderTest) -> None:
    """A client that shuts down its sending side is still answered in full, even for a last line
    with no line end, and then the server closes."""
    client = server.greeted_client()
    login = client.send("login", name=new_name())
    client.connection.send(b"".join(map(_ping, range(50))) + _ping(50, b""))
    client.connection.stop_sending()
    for id in (login, *range(51)):
        client.reply(id=id)
    client.connection.read_to_end()


@section.check
def quit_is_answered_whatever_follows_it(server: ServerUnderTest) -> None:
    """Whenever it closes, the server flushes, shuts down its own sending side and discards input
    for up to 2 s, because a reset would destroy its last lines."""
    client = server.greeted_client()
    client.connection.send(b'{"type":"quit","id":1}\n' + _ping(2) * 100)
    client.reply(type="ok", id=1)
    expect(
        decode_line(client.connection.read_to_end()), matching(r'\A(?s:(?!.*"ok"))'), "what follows"
    )


@section.check
def a_web_page_is_shut_out(server: ServerUnderTest) -> None:
    """If the first line is an HTTP request, the server closes the connection."""
    for method in (b"GET", b"POST"):
        connection = server.greeted_client().connection
        connection.send(method + b" / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        connection.read_to_end()
