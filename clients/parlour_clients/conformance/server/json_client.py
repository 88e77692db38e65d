"""A JSON client that fails the check as soon as the server sends something wrong.

Nothing here sleeps. To show that a push comes, a check waits for it. To show that none comes, it
sends a `ping` and looks at what arrived before the reply. So a slow server passes the same checks
as a quick one, as long as it answers within the timeout.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from parlour_clients.conformance.checks import Failed, Skipped
from parlour_clients.conformance.patterns import Message, describe, expect, fits, one_of
from parlour_clients.conformance.raw_connection import RawConnection, encode_line
from parlour_clients.conformance.server.required_fields import (
    FIELDS_BY_MESSAGE_TYPE,
    OK_FIELDS_BY_REQUEST,
)
from parlour_clients.conformance.traffic_log import decode_line

_REPLIES = ("ok", "error")
_HINT_SECONDS = 10


class JsonClient:
    def __init__(self, connection: RawConnection) -> None:
        self.connection = connection
        self.received: list[Message] = []
        """Every message received, in order."""
        self.unclaimed: list[Message] = []
        """The pushes that `push` has not yet returned."""
        self.name = ""
        self.token = ""
        self._ids = count(1)

    def read(self, expected: object, deadline: float | None = None) -> Message:
        """Reads the next message, and checks its required fields. `expected` is for the report."""
        line = self.connection.read_through(b"\n", lambda: describe(expected), deadline)
        try:
            message: Message = json.loads(line.decode())
        except (ValueError, RecursionError):
            raise Failed("A line is not JSON.", describe(expected), decode_line(line)) from None
        expect(message, {"type": str})
        expect(
            message, FIELDS_BY_MESSAGE_TYPE.get(message["type"], dict), f"the `{message['type']}`"
        )
        self.received.append(message)
        return message

    def send(self, type: str, **fields: object) -> int:
        """Sends a request without waiting for its reply, and returns its id."""
        return self.send_all(type, [fields])[0]

    def send_all(self, type: str, requests: Iterable[Message]) -> list[int]:
        """Sends several requests in one packet, to save round trips, and returns their ids."""
        numbered = [{"type": type, "id": next(self._ids), **fields} for fields in requests]
        self.connection.send(b"".join(map(encode_line, numbered)))
        return [request["id"] for request in numbered]

    def reply(self, **pattern: object) -> Message:
        """Reads the next reply, which must fit the pattern."""
        deadline = self.connection.deadline()
        while (message := self.read(pattern, deadline))["type"] not in _REPLIES:
            self.unclaimed.append(message)
        if fits(message, {"type": "error", "code": "limit"}) and not fits(message, pattern):
            raise Skipped(f"One of the server's limits is in the way: {message['message']}")
        expect(message, pattern, "the reply")
        return message

    def ask(self, type: str, **fields: object) -> Message:
        """Sends a request and returns its reply, whether that is `ok` or `error`."""
        return self.reply(id=self.send(type, **fields))

    def ok(self, type: str, **fields: object) -> Message:
        return self.reply(
            type="ok", id=self.send(type, **fields), **OK_FIELDS_BY_REQUEST.get(type, {})
        )

    def refused(self, code: object, type: str, **fields: object) -> Message:
        return self.reply(type="error", id=self.send(type, **fields), code=code)

    def push(self, *types: str, **fields: object) -> Message:
        """Claims and returns the first unclaimed push that fits, waiting for it if necessary."""
        pattern = {"type": one_of(*types), **fields}
        deadline = self.connection.deadline()
        found = next(_messages_that_fit(self.unclaimed, types, fields), None)
        while found is None:
            message = self.read(pattern, deadline)
            if message["type"] in _REPLIES:
                raise Failed("A reply came for no request.", describe(pattern), describe(message))
            self.unclaimed.append(message)
            found = next(_messages_that_fit([message], types, fields), None)
        self.unclaimed = [push for push in self.unclaimed if push is not found]
        return found

    def no_push(self, *types: str, **fields: object) -> None:
        """Fails if the server has sent an unclaimed push that fits."""
        self.ok("ping")
        if found := next(_messages_that_fit(self.unclaimed, types, fields), None):
            problem = f"The server should not have sent this `{found['type']}`."
            unwanted = describe({"type": one_of(*types), **fields})
            raise Failed(problem, f"nothing like {unwanted}", describe(found))

    def seen(self, *types: str, **fields: object) -> list[Message]:
        """Every message received so far that fits, claimed or not."""
        return list(_messages_that_fit(self.received, types, fields))

    def login(self, **credentials: str) -> "JsonClient":
        reply = self.ok("login", **credentials)
        self.name, self.token = reply["name"], reply["token"]
        return self

    def create(self, game: str, *seats: object, **fields: object) -> str:
        """Makes a table and returns its id. It is private by default, to hide it from others."""
        fields = {"seats": list(seats) or None, "private": True, **fields}
        given = {name: value for name, value in fields.items() if value is not None}
        table: str = self.ok("create", game=game, **given)["table"]
        return table

    def prompt(self, table: str, **pattern: object) -> Message:
        return self.push("prompt", table=table, **pattern)

    def next_step(self, table: str) -> Message:
        """The table's next prompt, or its result."""
        return self.push("prompt", "result", table=table)

    def act(self, prompt: Message, action: str | None = None) -> None:
        """Answers with `action`, or else with the first legal one."""
        self.ok("act", **act_fields(prompt, action))

    def view(self, table: str, **fields: object) -> Any:
        return self.ok("view", table=table, **fields).get("view")

    def hint(self, prompt: Message, **fields: object) -> Message:
        timeout = self.connection.timeout
        self.connection.timeout += _HINT_SECONDS
        reply = self.ask("hint", table=prompt["table"], turn=prompt["turn"], **fields)
        self.connection.timeout = timeout
        if reply.get("code") == "unavailable":
            raise Skipped("The house gave no hint in time.")
        expect(reply, {"type": "ok", **OK_FIELDS_BY_REQUEST["hint"]}, "the reply")
        return reply

    def all_pages(self, type: str, **fields: object) -> Iterator[Message]:
        """Yields the entries of `tables` or `who`, from every page."""
        entries, key = ("tables", "table") if type == "tables" else ("players", "name")
        while True:
            page = self.ok(type, **fields)
            yield from page[entries]
            if not page["more"]:
                return
            if not page[entries] or page[entries][-1][key] == fields.get("after"):
                raise Failed("The pages never end.", received=describe(page))
            fields["after"] = page[entries][-1][key]

    def disconnect(self) -> None:
        """Closes the connection, and waits until the server has too."""
        self.connection.stop_sending()
        self.connection.read_to_end()
        self.connection.close()


def act_fields(prompt: Message, action: str | None = None) -> Message:
    """The fields of an `act` that answers the prompt, by default with its first legal action."""
    if action is None and not prompt["legal"]:
        raise Failed("A prompt has no legal action.", received=describe(prompt))
    action = prompt["legal"][0] if action is None else action
    return {"table": prompt["table"], "turn": prompt["turn"], "action": action}


def _messages_that_fit(
    messages: list[Message], types: Sequence[str], fields: Message
) -> Iterator[Message]:
    return (message for message in messages if message["type"] in types and fits(message, fields))
