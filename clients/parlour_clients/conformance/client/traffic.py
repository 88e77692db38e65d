"""Awkward but legal traffic. A client passes by going on answering its prompts."""

import json
from itertools import pairwise

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.client.stage import Stage
from parlour_clients.conformance.patterns import Message
from parlour_clients.conformance.wire import Silent, line_of
from parlour_protocol.validation import LARGEST_INTEGER

section: Section[Stage] = Section(1, "traffic")

_TABLES_AT_ONCE = 5
# More than the 64 KiB that some libraries allow a line by default.
_LONG_LINE = 100_000
# A client that has not retried by now is prompted again, so a slow one loses nothing.
_RETRY_SECONDS = 1.0
_NOVELTIES: Message = {"x_mood": "cheerful ♠", "x_odds": [0.5, None, {"type": "bye"}]}


@section.check
def a_prompt_is_answered(stage: Stage) -> None:
    """A bot needs nothing but its prompts, so it can keep no state and be restarted at any
    moment."""
    stage.play()


@section.check
def several_prompts_at_once_are_all_answered(stage: Stage) -> None:
    """A connection can play at many tables at once."""
    stage.table()
    lobby = stage.lobby
    while lobby.offer and len(lobby.running()) < min(lobby.offer.most, _TABLES_AT_ONCE):
        stage.send(*lobby.seat_on_offer())
    if sum(len(table.unprompted()) for table in lobby.running()) < 2:
        raise Skipped("The client has one seat, and is not on offer for more.")
    prompts = [table.prompt() for table in lobby.running() for _ in table.unprompted()]
    stage.send_together(*prompts)
    stage.expect_answers(*prompts)


@section.check
def a_line_may_be_split_anywhere(stage: Stage) -> None:
    """How the bytes are cut into packets makes no difference."""
    table = stage.table()
    prompt = table.prompt()
    data = line_of(table.event("say", seat=0, text="Ça va? ♠")) + line_of(prompt)
    cuts = [0, 1, data.index("♠".encode()) + 1, data.index(b"\n") + 9, len(data) - 1, len(data)]
    stage.send(*(data[start:end] for start, end in pairwise(cuts)))
    stage.expect_answers(prompt)


@section.check
def many_lines_may_share_a_packet(stage: Stage) -> None:
    """How the bytes are cut into packets makes no difference."""
    table = stage.table()
    prompt = table.prompt()
    # Some libraries end a line at these separators, and the protocol does not.
    talk = table.event("say", seat=0, text='one\u2028two\u2029{"type":"prompt"}')
    stage.send_together(*[talk] * 5, prompt, *[talk] * 5)
    stage.expect_answers(prompt)


@section.check
def json_may_be_laid_out_otherwise(stage: Stage) -> None:
    """A message is a JSON object with a `type`."""
    prompt = stage.next_prompt()
    stage.send(json.dumps(prompt, sort_keys=True, separators=(" , ", " : ")).encode() + b" \n")
    stage.expect_answers(prompt)


@section.check
def unknown_fields_are_ignored(stage: Stage) -> None:
    """Both sides ignore fields that they do not know."""
    prompt = stage.next_prompt()
    stage.send({**_NOVELTIES, **prompt, "view": prompt["view"] | _NOVELTIES})
    stage.serve(stage.await_act(prompt), **_NOVELTIES)
    stage.expect_answers(prompt)
    stage.play()


@section.check
def unknown_types_and_kinds_are_ignored(stage: Stage) -> None:
    """A client also ignores types and kinds of event that it does not know."""
    table = stage.table()
    stage.send({"type": "x_weather"}, {"type": "x_odds", "table": table.id, "turn": -5})
    stage.send(table.event("x_sneeze", **_NOVELTIES))
    stage.play()


@section.check
def a_line_may_be_long(stage: Stage) -> None:
    """A message is one line of UTF-8."""
    prompt = stage.next_prompt()
    stage.send({**prompt, "x_commentary": "x" * _LONG_LINE})
    stage.expect_answers(prompt)


@section.check
def turns_come_in_no_order(stage: Stage) -> None:
    """An integer that no other prompt at the table has."""
    for turn in (LARGEST_INTEGER, 0):
        prompt = stage.table().prompt(turn)
        stage.send(prompt)
        stage.expect_answers(prompt)


@section.check
def a_push_may_come_before_a_reply(stage: Stage) -> None:
    """The server sends **replies** (`ok` or `error`) and **pushes**."""
    table = stage.table()
    prompt = table.prompt()
    stage.send(prompt)
    act = stage.await_act(prompt)
    stage.send(table.event("say", seat=0, text="One moment."))
    stage.serve(act)
    stage.expect_answers(prompt)
    stage.play()


@section.check
def an_error_is_not_the_end(stage: Stage) -> None:
    """After an `error`, nothing has changed and the connection is still open."""
    prompt = stage.next_prompt()
    stage.send(prompt)
    id, _ = stage.await_act(prompt)
    stage.refuse(id, "unavailable", "The disk is full.")
    try:
        stage.serve(stage.await_act(prompt, _RETRY_SECONDS))
    except Silent:
        stage.send(prompt)
    stage.expect_answers(prompt)


@section.check
def a_move_may_come_too_late(stage: Stage) -> None:
    """If a move races a timeout, whichever the server handles first stands."""
    table = stage.table()
    if not table.clock:
        raise Skipped("The client's table has no clock.")
    prompt = table.prompt()
    stage.send({**prompt, "time": 0.001}, *table.close(prompt["turn"], None))
    for _ in range(2):
        stage.play()


@section.check
def a_dropped_connection_is_noticed(stage: Stage) -> None:
    """The server is about to close the connection: `replaced`, `shutdown`, `too_slow` or
    `full`."""
    stage.table()
    stage.send({"type": "bye", "reason": "shutdown"})
    if stage.drop():
        stage.resume()
        stage.play()
    elif not stage.door.command:
        raise Skipped("The client did not come back. Give its command, to see whether it exits.")


@section.check
def a_lost_move_is_made_again(stage: Stage) -> None:
    """After a login as an existing player, the server sends `seated` for each of their seats in
    unfinished games, and their open prompts, each with the `turn` that it had."""
    stage.table()
    if not stage.lobby.login:
        raise Skipped("The client does not log in.")
    prompt = stage.next_prompt()
    stage.send(prompt)
    stage.await_act(prompt)
    stage.send(b'{"type":"ev')
    if not stage.drop():
        raise Skipped("The client does not reconnect.")
    if not stage.resume():
        raise Skipped("The client comes back as a new player.")
    stage.expect_answers(prompt)


@section.check
def a_result_may_close_a_prompt(stage: Stage) -> None:
    """Besides its answer, what closes a prompt is a `result`, or a `timeout` or `resigned` event
    for its own seat."""
    stage.table()
    table = next((table for table in stage.lobby.running() if table.opponents()), None)
    if table is None:
        raise Skipped("The client has no opponent who could resign.")
    stage.send_together(table.prompt(), *table.resign(table.opponents()[0]))
    stage.expect_a_good_end()
