"""The limits that can be reached without harm to other users of the server.

A server may be configured with other limits, and need not name them in `info` as this one does.
So a check that fails to reach a limit is skipped, unless `info` shows the default figure.
"""

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.patterns import Message, expect, one_of
from parlour_clients.conformance.server.peer import Peer
from parlour_clients.conformance.server.subject import Server, new_name

section: Section[Server] = Section(13, "limits")

_LONGEST_LINE = 65_536
_LONGEST_TALK = 400
# Three times the default rates: ten in ten seconds, and ten in a minute.
_BURST = 30


def _with_default(server: Server, figure: int) -> Peer:
    peer = server.player()
    if figure not in peer.ok("info")["limits"].values():
        raise Skipped(f"The server's `info` shows no limit of {figure:,}.")
    return peer


def _ping_of(size: int) -> bytes:
    return b'{"type":"ping","id":0,"x":"'.ljust(size - 2, b"x") + b'"}'


def _repeat_until_limit(peer: Peer, usual: Message, type: str, **fields: object) -> None:
    for _ in range(_BURST):
        reply = peer.ask(type, **fields)
        expect(reply, one_of(usual, {"code": "limit"}), "the reply")
        if reply.get("code") == "limit":
            return
    raise Skipped(f"The server allows {_BURST} in a row.")


@section.check
def a_long_line_is_refused_once(server: Server) -> None:
    """A long line gets one `line_too_long`, at once; the rest of it is discarded, and the
    connection carries on."""
    peer = _with_default(server, _LONGEST_LINE)
    # Whether the line end counts toward the limit is left open.
    peer.wire.send(_ping_of(_LONGEST_LINE - 1) + b"\n")
    peer.reply(type="ok", id=0)
    for size in (_LONGEST_LINE + 1, _LONGEST_LINE * 5):
        peer.wire.send(_ping_of(size) + b"\n")
        peer.reply(type="error", code="line_too_long")
        peer.ok("ping")


@section.check
def a_long_line_is_refused_before_it_ends(server: Server) -> None:
    """A long line gets one `line_too_long`, at once; the rest of it is discarded, and the
    connection carries on."""
    peer = _with_default(server, _LONGEST_LINE)
    peer.wire.send(*[b" " * (_LONGEST_LINE // 4)] * 5)
    peer.reply(type="error", code="line_too_long")
    peer.wire.send(b'{"type":"quit"}\n')
    peer.ok("ping")


@section.check
def long_talk_is_refused(server: Server) -> None:
    """A longer text is a `bad_request`."""
    peer = _with_default(server, _LONGEST_TALK)
    table = peer.create("pairs", "me")
    peer.ok("say", table=table, text="é" * _LONGEST_TALK)
    peer.refused("bad_request", "say", table=table, text="x" * (_LONGEST_TALK + 1))


@section.check
def fast_talk_is_refused(server: Server) -> None:
    """Faster talk gets `limit`."""
    peer = server.player()
    table = peer.create("pairs", "me")
    _repeat_until_limit(peer, {"type": "ok"}, "say", table=table, text="Again")
    peer.act(peer.prompt(table))


@section.check
def passwords_cannot_be_guessed_at_speed(server: Server) -> None:
    """Further tries get `limit`."""
    name = server.player(name=new_name(), password=new_name()).name
    wrong = {"code": "bad_credentials"}
    _repeat_until_limit(server.connect(), wrong, "login", name=name, password="wrong")
