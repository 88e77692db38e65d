"""Checks that send a client awkward but legal traffic. It passes by still answering prompts."""

import json
from itertools import pairwise

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.client.scripted_server import ScriptedServer
from parlour_clients.conformance.patterns import Message
from parlour_clients.conformance.raw_connection import TimedOut, encode_line
from parlour_protocol.validation import LARGEST_INTEGER

section: Section[ScriptedServer] = Section(1, "traffic")

_TABLES_AT_ONCE = 5
# More than the 64 KiB that some libraries allow a line by default.
_LONG_LINE = 100_000
# A client that has not retried by now is prompted again, so a slow one still passes.
_RETRY_SECONDS = 1.0
_UNKNOWN_FIELDS: Message = {"x_mood": "cheerful ♠", "x_odds": [0.5, None, {"type": "bye"}]}


@section.check
def a_prompt_is_answered(server: ScriptedServer) -> None:
    """A bot needs nothing but its prompts, so it can keep no state and be restarted at any
    moment."""
    server.play()


@section.check
def several_prompts_at_once_are_all_answered(server: ScriptedServer) -> None:
    """A connection can play at many tables at once."""
    server.next_table()
    lobby = server.lobby
    while lobby.offer and len(lobby.running()) < min(lobby.offer.most, _TABLES_AT_ONCE):
        server.send(*lobby.accept_offer())
    if sum(len(table.unprompted()) for table in lobby.running()) < 2:
        raise Skipped("The client has one seat, and is not on offer for more.")
    prompts = [table.prompt() for table in lobby.running() for _ in table.unprompted()]
    server.send_together(*prompts)
    server.expect_answers(*prompts)


@section.check
def a_line_may_be_split_anywhere(server: ScriptedServer) -> None:
    """How the bytes are cut into packets makes no difference."""
    table = server.next_table()
    prompt = table.prompt()
    data = encode_line(table.event("say", seat=0, text="Ça va? ♠")) + encode_line(prompt)
    cuts = [0, 1, data.index("♠".encode()) + 1, data.index(b"\n") + 9, len(data) - 1, len(data)]
    server.send(*(data[start:end] for start, end in pairwise(cuts)))
    server.expect_answers(prompt)


@section.check
def many_lines_may_share_a_packet(server: ScriptedServer) -> None:
    """How the bytes are cut into packets makes no difference."""
    table = server.next_table()
    prompt = table.prompt()
    # Some libraries end a line at these separators, and the protocol does not.
    talk = table.event("say", seat=0, text='one\u2028two\u2029{"type":"prompt"}')
    server.send_together(*[talk] * 5, prompt, *[talk] * 5)
    server.expect_answers(prompt)


@section.check
def json_may_be_laid_out_otherwise(server: ScriptedServer) -> None:
    """A message is a JSON object with a `type`."""
    prompt = server.next_prompt()
    server.send(json.dumps(prompt, sort_keys=True, separators=(" , ", " : ")).encode() + b" \n")
    server.expect_answers(prompt)


@section.check
def unknown_fields_are_ignored(server: ScriptedServer) -> None:
    """Both sides ignore fields that they do not know."""
    prompt = server.next_prompt()
    server.send({**_UNKNOWN_FIELDS, **prompt, "view": prompt["view"] | _UNKNOWN_FIELDS})
    server.serve(server.await_act(prompt), **_UNKNOWN_FIELDS)
    server.expect_answers(prompt)
    server.play()


@section.check
def unknown_types_and_kinds_are_ignored(server: ScriptedServer) -> None:
    """A client also ignores types and kinds of event that it does not know."""
    table = server.next_table()
    server.send({"type": "x_weather"}, {"type": "x_odds", "table": table.id, "turn": -5})
    server.send(table.event("x_sneeze", **_UNKNOWN_FIELDS))
    server.play()


@section.check
def a_line_may_be_long(server: ScriptedServer) -> None:
    """A message is one line of UTF-8."""
    prompt = server.next_prompt()
    server.send({**prompt, "x_commentary": "x" * _LONG_LINE})
    server.expect_answers(prompt)


@section.check
def turns_come_in_no_order(server: ScriptedServer) -> None:
    """An integer that no other prompt at the table has."""
    for turn in (LARGEST_INTEGER, 0):
        prompt = server.next_table().prompt(turn)
        server.send(prompt)
        server.expect_answers(prompt)


@section.check
def a_push_may_come_before_a_reply(server: ScriptedServer) -> None:
    """The server sends **replies** (`ok` or `error`) and **pushes**."""
    table = server.next_table()
    prompt = table.prompt()
    server.send(prompt)
    act = server.await_act(prompt)
    server.send(table.event("say", seat=0, text="One moment."))
    server.serve(act)
    server.expect_answers(prompt)
    server.play()


@section.check
def an_error_is_not_the_end(server: ScriptedServer) -> None:
    """After an `error`, nothing has changed and the connection is still open."""
    prompt = server.next_prompt()
    server.send(prompt)
    id, _ = server.await_act(prompt)
    server.refuse(id, "unavailable", "The disk is full.")
    try:
        server.serve(server.await_act(prompt, _RETRY_SECONDS))
    except TimedOut:
        server.send(prompt)
    server.expect_answers(prompt)


@section.check
def a_move_may_come_too_late(server: ScriptedServer) -> None:
    """If a move races a timeout, whichever the server handles first stands."""
    table = server.next_table()
    if not table.clock:
        raise Skipped("The client's table has no clock.")
    prompt = table.prompt()
    server.send({**prompt, "time": 0.001}, *table.close(prompt["turn"], None))
    for _ in range(2):
        server.play()


@section.check
def a_dropped_connection_is_noticed(server: ScriptedServer) -> None:
    """The server is about to close the connection: `replaced`, `shutdown`, `too_slow` or
    `full`."""
    server.next_table()
    server.send({"type": "bye", "reason": "shutdown"})
    if server.drop_connection():
        server.resume()
        server.play()
    elif not server.client.command:
        raise Skipped("The client did not come back. Give its command, to see whether it exits.")


@section.check
def a_lost_move_is_made_again(server: ScriptedServer) -> None:
    """After a login as an existing player, the server sends `seated` for each of their seats in
    unfinished games, and their open prompts, each with the `turn` that it had."""
    server.next_table()
    if not server.lobby.login:
        raise Skipped("The client does not log in.")
    prompt = server.next_prompt()
    server.send(prompt)
    server.await_act(prompt)
    server.send(b'{"type":"ev')
    if not server.drop_connection():
        raise Skipped("The client does not reconnect.")
    if not server.resume():
        raise Skipped("The client comes back as a new player.")
    server.expect_answers(prompt)


@section.check
def a_result_may_close_a_prompt(server: ScriptedServer) -> None:
    """Besides its answer, what closes a prompt is a `result`, or a `timeout` or `resigned` event
    for its own seat."""
    server.next_table()
    table = next((table for table in server.lobby.running() if table.opponents()), None)
    if table is None:
        raise Skipped("The client has no opponent who could resign.")
    server.send_together(table.prompt(), *table.resign(table.opponents()[0]))
    server.expect_no_crash_after_result()
