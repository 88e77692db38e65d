"""The greeting, lines, and closing."""

from codecs import BOM_UTF8

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import expect, text
from parlour_clients.conformance.server.subject import Server, new_name
from parlour_clients.conformance.transcript import legible
from parlour_clients.conformance.wire import line_of

section: Section[Server] = Section(1, "connection")

_TELNET_NO_OPERATION = b"\xff\xf1"
_TELNET_WINDOW_SIZE = b"\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0"
_LINE_ENDS = (b"\n", b"\r\n", b"\r\0", b"\r")


def _ping(id: int, end: bytes = b"\n") -> bytes:
    return b'{"type":"ping","id":%d}%s' % (id, end)


@section.check
def the_server_says_hello_once(server: Server) -> None:
    """The server opens with exactly one line, a `hello` whose `protocol` is 1."""
    peer = server.greeted()
    peer.ok("ping")
    peer.no_push("hello")


@section.check
def spaces_or_a_byte_order_mark_may_come_first(server: Server) -> None:
    """A first line that begins with `{`, after any spaces or a byte-order mark, picks **JSON**."""
    for packets in ([b"   "], [BOM_UTF8], [BOM_UTF8[:1], BOM_UTF8[1:]]):
        peer = server.greeted()
        peer.wire.send(*packets, _ping(1))
        peer.reply(type="ok", id=1)


@section.check
def a_client_need_not_wait_for_hello(server: Server) -> None:
    """The client's first line fixes the dialect for the life of the connection, and timing plays
    no part."""
    wire = server.wire()
    wire.send(_ping(1))
    wire.stop_sending()
    expect(legible(wire.read_to_end()), text(r'\A.*"hello".*\n(.*\n)*.*"ok"'), "the output")


@section.check
def json_stays_json(server: Server) -> None:
    """A JSON client is never sent a line that is not JSON."""
    peer = server.greeted()
    peer.ok("ping")
    peer.wire.send(b"help\n")
    peer.reply(type="error", code="bad_json")
    peer.ok("ping")


@section.check
def all_four_line_ends_end_a_line(server: Server) -> None:
    """A client may end a line with LF, CR LF, CR NUL or a bare CR."""
    peer = server.greeted()
    for id, end in enumerate(_LINE_ENDS * 2):
        peer.wire.send(_ping(id, end))
        peer.reply(type="ok", id=id)


@section.check
def a_line_end_may_be_split(server: Server) -> None:
    """How the bytes are cut into packets makes no difference."""
    peer = server.greeted()
    for rest in (b"\n", b"\0"):
        peer.wire.send(_ping(1, b"\r"))
        peer.reply(type="ok", id=1)
        peer.wire.send(rest, _ping(2))
        peer.reply(type="ok", id=2)


@section.check
def a_line_may_come_a_byte_at_a_time(server: Server) -> None:
    """How the bytes are cut into packets makes no difference."""
    peer = server.greeted()
    peer.wire.send(*(bytes([byte]) for byte in line_of({"type": "ping", "id": "é♠"})))
    peer.reply(type="ok", id="é♠")


@section.check
def many_lines_may_come_at_once(server: Server) -> None:
    """How the bytes are cut into packets makes no difference."""
    peer = server.greeted()
    peer.wire.send(b"".join(_ping(id, _LINE_ENDS[id % 4]) for id in range(200)))
    for id in range(200):
        peer.reply(type="ok", id=id)


@section.check
def json_lines_end_in_lf_and_empty_ones_get_no_reply(server: Server) -> None:
    """In JSON the server ends its lines with LF, and passes over empty lines."""
    wire = server.greeted().wire
    wire.send(_ping(1), b"\n\r\n\n", _ping(2))
    wire.stop_sending()
    output = legible(wire.read_to_end())
    expect(output, text(r"\A[^\r]*\Z"), "the output")
    expect(output, text(r'\A(?s:(?!.*"error").*"ok".*"ok")'), "the output")


@section.check
def telnet_commands_before_json_are_dropped(server: Server) -> None:
    """Telnet commands (IAC …) are removed from the input until JSON is picked."""
    peer = server.greeted()
    peer.wire.send(
        _TELNET_NO_OPERATION + _TELNET_WINDOW_SIZE[:1], _TELNET_WINDOW_SIZE[1:], _ping(1)
    )
    peer.reply(type="ok", id=1)


@section.check
def piped_input_is_answered_to_its_last_byte(server: Server) -> None:
    """A client that shuts down its sending side is still answered in full, even for a last line
    with no line end, and then the server closes."""
    peer = server.greeted()
    login = peer.send("login", name=new_name())
    peer.wire.send(b"".join(map(_ping, range(50))) + _ping(50, b""))
    peer.wire.stop_sending()
    for id in (login, *range(51)):
        peer.reply(id=id)
    peer.wire.read_to_end()


@section.check
def quit_is_answered_whatever_follows_it(server: Server) -> None:
    """Whenever it closes, the server flushes, shuts down its own sending side and discards input
    for up to 2 s, because a reset would destroy its last lines."""
    peer = server.greeted()
    peer.wire.send(b'{"type":"quit","id":1}\n' + _ping(2) * 100)
    peer.reply(type="ok", id=1)
    expect(legible(peer.wire.read_to_end()), text(r'\A(?s:(?!.*"ok"))'), "what follows")


@section.check
def a_web_page_is_shut_out(server: Server) -> None:
    """If the first line is an HTTP request, the server closes the connection."""
    for method in (b"GET", b"POST"):
        wire = server.greeted().wire
        wire.send(method + b" / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wire.read_to_end()
