"""The scripted server, as a check directs it.

A client may log in or not, and may create a table, join one or offer to play. The stage goes
along with it until it has a seat. A check then takes the next prompt, sends it in some awkward
way, and has the stage serve the client until that prompt is answered.
"""

import contextlib
import math
import time
from collections import deque
from typing import TypeAlias

from parlour_clients.conformance.checks import Failed, Skipped, Unreachable
from parlour_clients.conformance.client.door import Door
from parlour_clients.conformance.client.lobby import Lobby
from parlour_clients.conformance.client.table import Table
from parlour_clients.conformance.patterns import Message, Such, one_of, show
from parlour_clients.conformance.wire import Closed, Silent, Wire, line_of
from parlour_protocol import requests
from parlour_protocol.codec import decode_request
from parlour_protocol.errors import Refusal
from parlour_protocol.framing import LineReader, Overlong
from parlour_protocol.replies import Ok, RequestId
from parlour_protocol.wording import counted

Asked: TypeAlias = tuple[RequestId, requests.Request[Ok]]

_HELLO = line_of({"type": "hello", "text": "This server tests clients.", "protocol": 1})
_A_SEAT = show({"type": one_of("create", "join", "offer")})


class Stage:
    def __init__(self, door: Door) -> None:
        self.door = door
        self.lobby = Lobby()
        self._wire: Wire | None = None
        self._reader = LineReader()
        self._lines: deque[bytes | Overlong] = deque()
        self._anybody_came = False
        self._given_up = False

    def send(self, *packets: Message | bytes) -> None:
        """Sends each in a packet of its own."""
        assert self._wire
        self._wire.send(*(line_of(part) if isinstance(part, dict) else part for part in packets))

    def send_together(self, *messages: Message) -> None:
        self.send(b"".join(map(line_of, messages)))

    def table(self) -> Table:
        """The table where the client is next to act. Each of its tables has a turn."""
        while not (due := [table for table in self.lobby.running() if table.unprompted()]):
            if unanswered := [p for table in self.lobby.running() for p in table.open.values()]:
                self.expect_answers(*unanswered)
            else:
                self._find_a_seat()
        return min(due, key=lambda table: len(table.closed))

    def next_prompt(self) -> Message:
        """A new prompt, not yet sent."""
        return self.table().prompt()

    def play(self) -> None:
        """Has the client make one move, with nothing awkward about it."""
        prompt = self.next_prompt()
        self.send(prompt)
        self.expect_answers(prompt)

    def expect_answers(self, *prompts: Message) -> None:
        deadline = time.monotonic() + self.door.patience
        for prompt in prompts:
            while prompt["turn"] in self.lobby.tables[prompt["table"]].open:
                self.serve(self._next_request(_act_for(prompt), deadline))

    def await_act(self, prompt: Message, seconds: float | None = None) -> Asked:
        """The next `act` for this prompt, which is left for the check to answer."""
        deadline = time.monotonic() + (seconds or self.door.patience)
        wanted = prompt["table"], prompt["turn"]
        while True:
            id, request = self._next_request(_act_for(prompt), deadline)
            if isinstance(request, requests.Act) and (request.table, request.turn) == wanted:
                return id, request
            self.serve((id, request))

    def serve(self, asked: Asked, **extra_fields: object) -> None:
        id, request = asked
        try:
            fields, pushes = self.lobby.answer(request)
        except Refusal as refusal:
            self.refuse(id, refusal.code, refusal.message)
        else:
            self.send_together(_reply("ok", id, fields | extra_fields), *pushes)
        if isinstance(request, requests.Quit):
            self.door.hang_up()

    def refuse(self, id: RequestId, code: str, message: str) -> None:
        self.send(_reply("error", id, {"code": code, "message": message}))

    def drop(self) -> bool:
        """Closes the connection, and says whether the client made another."""
        self.door.transcript.note("server sent", b"(the end of the connection)")
        self._admit(self.door.patience)
        if self._wire is None and self.door.command and self.door.exit_status() is None:
            raise Failed(f"In {self.door.patience:g} s the client neither came back nor exited.")
        if self._wire is None:
            self.lobby = Lobby()
            self._given_up = not self.door.command
        return self._wire is not None

    def resume(self) -> bool:
        """Serves a client that has come back, and says whether it is the same player."""
        former, self.lobby = self.lobby, Lobby()
        deadline = time.monotonic() + self.door.patience
        while not (self.lobby.login or self.lobby.offer or self.lobby.running()):
            id, request = self._next_request(show({"type": "login"}), deadline)
            if isinstance(request, requests.Login) and former.is_return(request):
                self.lobby, former.offer = former, None
                self.serve((id, request))
                self.send_together(*former.resumed())
                return True
            self.serve((id, request))
        return False

    def expect_a_good_end(self) -> None:
        """After a result a client may play on, wait, or leave. It may not crash."""
        try:
            with contextlib.suppress(Silent):
                self._serve_until_seated()
            if self.lobby.offer or self.lobby.running():
                self.play()
        except Closed:
            self._admit(self.door.patience if self.door.command else 0)
            if status := self.door.exit_status():
                raise Failed(f"The client exited with status {status}.") from None
            if self._wire:
                self.resume()
                self.play()

    def dismiss(self) -> None:
        """After a failure the next check starts afresh, so that one fault fails one check."""
        self._wire, self.lobby = None, Lobby()

    def _find_a_seat(self) -> None:
        has_played = any(table.over for table in self.lobby.tables.values())
        if self._wire is None:
            self._welcome()
        elif self.lobby.offer:
            self.send(*self.lobby.seat_on_offer())
        else:
            try:
                self._serve_until_seated()
            except (Closed, Silent):
                # A client may well stop after a game.
                if not has_played:
                    raise
                self.dismiss()

    def _serve_until_seated(self) -> None:
        deadline = time.monotonic() + self.door.patience
        while not (self.lobby.offer or self.lobby.running()):
            self.serve(self._next_request(_A_SEAT, deadline))

    def _welcome(self) -> None:
        door, is_first = self.door, not self._anybody_came
        self._anybody_came = True
        if door.command:
            door.start_client()
        if not self._given_up:
            self._admit(math.inf if is_first and not door.command else door.patience)
        if self._wire is None and is_first:
            status = door.exit_status()
            fate = "is still running" if status is None else f"exited with status {status}"
            raise Unreachable(f"The client never connected to {door.address}, and {fate}.")
        if self._wire is None:
            self._given_up = not door.command
            raise Skipped("The client has gone. Give its command, to have it started again.")

    def _admit(self, seconds: float) -> None:
        """Passes over a connection that closes unused: it was only a look at the port."""
        self._reader, self._lines = LineReader(), deque()
        while wire := self.door.admit(seconds):
            with contextlib.suppress(Closed):
                wire.send(_HELLO)
                self._lines += self._reader.feed(wire.receive(lambda: "a request", wire.deadline()))
                break
        self._wire = wire

    def _next_request(self, awaited: str, deadline: float) -> Asked:
        assert self._wire
        while True:
            while not self._lines:
                self._lines += self._reader.feed(self._wire.receive(lambda: awaited, deadline))
            line = self._lines.popleft()
            if isinstance(line, Overlong):
                raise Failed(
                    f"The client sent a line of more than {counted(len(line.start), 'byte')}."
                )
            if not line.strip():
                continue
            self.door.transcript.note("server received", line)
            id, request = decode_request(line)
            if not isinstance(request, Refusal):
                return id, request
            if request.code != "unknown_type":
                raise Failed(f"The client's line would get `{request.code}`: {request.message}")
            self.refuse(id, request.code, request.message)


def _reply(type: str, id: RequestId, fields: Message) -> Message:
    return {"type": type, **({} if id is None else {"id": id}), **fields}


def _act_for(prompt: Message) -> str:
    action = Such("one of `legal`", prompt["legal"].__contains__)
    return show({"type": "act", "table": prompt["table"], "turn": prompt["turn"], "action": action})
