"""The server that a client's checks control.

A client may log in or not, and may create a table, join one or offer to play. This server answers
normally until the client has a seat. A check then takes the next prompt, sends it in some awkward
way, and calls `expect_answers`, which serves the client until that prompt is answered.
"""

import contextlib
import math
import time
from collections import deque
from typing import TypeAlias

from parlour_clients.conformance.checks import Failed, Skipped, Unreachable
from parlour_clients.conformance.client.client_under_test import ClientUnderTest
from parlour_clients.conformance.client.scripted_lobby import ScriptedLobby
from parlour_clients.conformance.client.scripted_table import ScriptedTable
from parlour_clients.conformance.patterns import Message, Satisfying, describe, one_of
from parlour_clients.conformance.raw_connection import (
    ConnectionClosed,
    RawConnection,
    TimedOut,
    encode_line,
)
from parlour_protocol import requests
from parlour_protocol.codec import decode_request
from parlour_protocol.errors import Refusal
from parlour_protocol.framing import LineReader, Overlong
from parlour_protocol.replies import Ok, RequestId
from parlour_protocol.wording import counted

ReceivedRequest: TypeAlias = tuple[RequestId, requests.Request[Ok]]

_HELLO = encode_line({"type": "hello", "text": "This server tests clients.", "protocol": 1})
_SEAT_REQUEST = describe({"type": one_of("create", "join", "offer")})


class ScriptedServer:
    def __init__(self, client: ClientUnderTest) -> None:
        self.client = client
        self.lobby = ScriptedLobby()
        self._connection: RawConnection | None = None
        self._reader = LineReader()
        self._lines: deque[bytes | Overlong] = deque()
        self._has_waited_for_client = False
        self._client_is_gone = False

    def send(self, *packets: Message | bytes) -> None:
        """Sends each argument in a packet of its own."""
        assert self._connection
        self._connection.send(
            *(encode_line(part) if isinstance(part, dict) else part for part in packets)
        )

    def send_together(self, *messages: Message) -> None:
        self.send(b"".join(map(encode_line, messages)))

    def next_table(self) -> ScriptedTable:
        """A table where the client must act, seating it if necessary. Its tables take turns."""
        while not (due := [table for table in self.lobby.running() if table.unprompted()]):
            if unanswered := [
                p for table in self.lobby.running() for p in table.open_prompts.values()
            ]:
                self.expect_answers(*unanswered)
            else:
                self._seat_client()
        return min(due, key=lambda table: len(table.closed_prompts))

    def next_prompt(self) -> Message:
        """A new prompt, not yet sent."""
        return self.next_table().prompt()

    def play(self) -> None:
        """Sends one ordinary prompt, and waits for its answer."""
        prompt = self.next_prompt()
        self.send(prompt)
        self.expect_answers(prompt)

    def expect_answers(self, *prompts: Message) -> None:
        deadline = time.monotonic() + self.client.timeout
        for prompt in prompts:
            while prompt["turn"] in self.lobby.tables[prompt["table"]].open_prompts:
                self.serve(self._next_request(_expected_act(prompt), deadline))

    def await_act(self, prompt: Message, seconds: float | None = None) -> ReceivedRequest:
        """Returns the next `act` for this prompt without replying to it."""
        deadline = time.monotonic() + (seconds or self.client.timeout)
        wanted = prompt["table"], prompt["turn"]
        while True:
            id, request = self._next_request(_expected_act(prompt), deadline)
            if isinstance(request, requests.Act) and (request.table, request.turn) == wanted:
                return id, request
            self.serve((id, request))

    def serve(self, received: ReceivedRequest, **extra_fields: object) -> None:
        id, request = received
        try:
            fields, pushes = self.lobby.answer(request)
        except Refusal as refusal:
            self.refuse(id, refusal.code, refusal.message)
        else:
            self.send_together(_reply("ok", id, fields | extra_fields), *pushes)
        if isinstance(request, requests.Quit):
            self.client.disconnect()

    def refuse(self, id: RequestId, code: str, message: str) -> None:
        self.send(_reply("error", id, {"code": code, "message": message}))

    def drop_connection(self) -> bool:
        """Closes the connection, and says whether the client made another."""
        self.client.transcript.record("server sent", b"(the end of the connection)")
        self._accept(self.client.timeout)
        if self._connection is None and self.client.command and self.client.exit_status() is None:
            raise Failed(f"In {self.client.timeout:g} s the client neither came back nor exited.")
        if self._connection is None:
            self.lobby = ScriptedLobby()
            self._client_is_gone = not self.client.command
        return self._connection is not None

    def resume(self) -> bool:
        """Serves a client that has come back, and says whether it is the same player."""
        former, self.lobby = self.lobby, ScriptedLobby()
        deadline = time.monotonic() + self.client.timeout
        while not (self.lobby.login or self.lobby.offer or self.lobby.running()):
            id, request = self._next_request(describe({"type": "login"}), deadline)
            if isinstance(request, requests.Login) and former.is_same_player(request):
                self.lobby, former.offer = former, None
                self.serve((id, request))
                self.send_together(*former.resume_pushes())
                return True
            self.serve((id, request))
        return False

    def expect_no_crash_after_result(self) -> None:
        """After a result a client may play on, wait, or leave. It may not crash."""
        try:
            with contextlib.suppress(TimedOut):
                self._serve_until_seated()
            if self.lobby.offer or self.lobby.running():
                self.play()
        except ConnectionClosed:
            self._accept(self.client.timeout if self.client.command else 0)
            if status := self.client.exit_status():
                raise Failed(f"The client exited with status {status}.") from None
            if self._connection:
                self.resume()
                self.play()

    def reset(self) -> None:
        """Forgets the client, so that the next check starts afresh and does not fail too."""
        self._connection, self.lobby = None, ScriptedLobby()

    def _seat_client(self) -> None:
        has_played = any(table.over for table in self.lobby.tables.values())
        if self._connection is None:
            self._connect_client()
        elif self.lobby.offer:
            self.send(*self.lobby.accept_offer())
        else:
            try:
                self._serve_until_seated()
            except (ConnectionClosed, TimedOut):
                # A client is allowed to stop after a game.
                if not has_played:
                    raise
                self.reset()

    def _serve_until_seated(self) -> None:
        deadline = time.monotonic() + self.client.timeout
        while not (self.lobby.offer or self.lobby.running()):
            self.serve(self._next_request(_SEAT_REQUEST, deadline))

    def _connect_client(self) -> None:
        client, is_first = self.client, not self._has_waited_for_client
        self._has_waited_for_client = True
        if client.command:
            client.start_process()
        if not self._client_is_gone:
            self._accept(math.inf if is_first and not client.command else client.timeout)
        if self._connection is None and is_first:
            status = client.exit_status()
            state = "is still running" if status is None else f"exited with status {status}"
            raise Unreachable(f"The client never connected to {client.address}, and {state}.")
        if self._connection is None:
            self._client_is_gone = not client.command
            raise Skipped("The client has gone. Give its command, to have it started again.")

    def _accept(self, seconds: float) -> None:
        """Accepts the client. A connection that closes unused was a probe of the port: skip it."""
        self._reader, self._lines = LineReader(), deque()
        while connection := self.client.accept(seconds):
            with contextlib.suppress(ConnectionClosed):
                connection.send(_HELLO)
                self._lines += self._reader.feed(
                    connection.receive(lambda: "a request", connection.deadline())
                )
                break
        self._connection = connection

    def _next_request(self, expected: str, deadline: float) -> ReceivedRequest:
        assert self._connection
        while True:
            while not self._lines:
                self._lines += self._reader.feed(
                    self._connection.receive(lambda: expected, deadline)
                )
            line = self._lines.popleft()
            if isinstance(line, Overlong):
                raise Failed(
                    f"The client sent a line of more than {counted(len(line.start), 'byte')}."
                )
            if not line.strip():
                continue
            self.client.transcript.record("server received", line)
            id, request = decode_request(line)
            if not isinstance(request, Refusal):
                return id, request
            if request.code != "unknown_type":
                raise Failed(f"The client's line would get `{request.code}`: {request.message}")
            self.refuse(id, request.code, request.message)


def _reply(type: str, id: RequestId, fields: Message) -> Message:
    return {"type": type, **({} if id is None else {"id": id}), **fields}


def _expected_act(prompt: Message) -> str:
    action = Satisfying("one of `legal`", prompt["legal"].__contains__)
    return describe(
        {"type": "act", "table": prompt["table"], "turn": prompt["turn"], "action": action}
    )
