"""Checks of the limits that can be reached without harm to other users of the server.

A server may be configured with other limits, and need not name them in `info` as Parlour does. So a
check that fails to reach a limit is skipped, unless `info` shows the default figure.
"""

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.patterns import Message, expect, one_of
from parlour_clients.conformance.server.json_client import JsonClient
from parlour_clients.conformance.server.server_under_test import ServerUnderTest, new_name

section: Section[ServerUnderTest] = Section(13, "limits")

_LONGEST_LINE = 65_536
_LONGEST_TALK = 400
# Three times the default rates: ten in ten seconds, and ten in a minute.
_BURST = 30


def _player_if_limit_is(server: ServerUnderTest, figure: int) -> JsonClient:
    client = server.player()
    if figure not in client.ok("info")["limits"].values():
        raise Skipped(f"The server's `info` shows no limit of {figure:,}.")
    return client


def _ping_of(size: int) -> bytes:
    return b'{"type":"ping","id":0,"x":"'.ljust(size - 2, b"x") + b'"}'


def _repeat_until_limit(client: JsonClient, usual: Message, type: str, **fields: object) -> None:
    for _ in range(_BURST):
        reply = client.ask(type, **fields)
        expect(reply, one_of(usual, {"code": "limit"}), "the reply")
        if reply.get("code") == "limit":
            return
    raise Skipped(f"The server allows {_BURST} in a row.")


@section.check
def a_long_line_is_refused_once(server: ServerUnderTest) -> None:
    """A long line gets one `line_too_long`, at once; the rest of it is discarded, and the
    connection carries on."""
    client = _player_if_limit_is(server, _LONGEST_LINE)
    # Whether the line end counts toward the limit is left open.
    client.connection.send(_ping_of(_LONGEST_LINE - 1) + b"\n")
    client.reply(type="ok", id=0)
    for size in (_LONGEST_LINE + 1, _LONGEST_LINE * 5):
        client.connection.send(_ping_of(size) + b"\n")
        client.reply(type="error", code="line_too_long")
        client.ok("ping")


@section.check
def a_long_line_is_refused_before_it_ends(server: ServerUnderTest) -> None:
    """A long line gets one `line_too_long`, at once; the rest of it is discarded, and the
    connection carries on."""
    client = _player_if_limit_is(server, _LONGEST_LINE)
    client.connection.send(*[b" " * (_LONGEST_LINE // 4)] * 5)
    client.reply(type="error", code="line_too_long")
    client.connection.send(b'{"type":"quit"}\n')
    client.ok("ping")


@section.check
def long_talk_is_refused(server: ServerUnderTest) -> None:
    """A longer text is a `bad_request`."""
    client = _player_if_limit_is(server, _LONGEST_TALK)
    table = client.create("pairs", "me")
    client.ok("say", table=table, text="é" * _LONGEST_TALK)
    client.refused("bad_request", "say", table=table, text="x" * (_LONGEST_TALK + 1))


@section.check
def fast_talk_is_refused(server: ServerUnderTest) -> None:
    """Faster talk gets `limit`."""
    client = server.player()
    table = client.create("pairs", "me")
    _repeat_until_limit(client, {"type": "ok"}, "say", table=table, text="Again")
    client.act(client.prompt(table))


@section.check
def passwords_cannot_be_guessed_at_speed(server: ServerUnderTest) -> None:
    """Further tries get `limit`."""
    name = server.player(name=new_name(), password=new_name()).name
    wrong = {"code": "bad_credentials"}
    _repeat_until_limit(server.connect(), wrong, "login", name=name, password="wrong")
