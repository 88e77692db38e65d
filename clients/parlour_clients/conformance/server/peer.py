"""A JSON client that fails a check as soon as the server says something wrong.

Nothing here sleeps. To show that a push comes, a check waits for it. To show that none comes, it
sends a `ping` and looks at what arrived before the reply. So a slow server can never fail a
check that a quick one would pass, short of running out of patience.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from parlour_clients.conformance.checks import Failed, Skipped
from parlour_clients.conformance.patterns import Message, expect, fits, one_of, show
from parlour_clients.conformance.server.forms import BY_TYPE, OK_BY_REQUEST
from parlour_clients.conformance.transcript import legible
from parlour_clients.conformance.wire import Wire, line_of

_REPLIES = ("ok", "error")
_HINT_SECONDS = 10


class Peer:
    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.log: list[Message] = []
        """All that has come, in order."""
        self.unclaimed: list[Message] = []
        """The pushes that `push` has not yet returned."""
        self.name = ""
        self.token = ""
        self._ids = count(1)

    def read(self, awaited: object, deadline: float | None = None) -> Message:
        line = self.wire.read_through(b"\n", lambda: show(awaited), deadline)
        try:
            message: Message = json.loads(line.decode())
        except (ValueError, RecursionError):
            raise Failed("A line is not JSON.", show(awaited), legible(line)) from None
        expect(message, {"type": str})
        expect(message, BY_TYPE.get(message["type"], dict), f"the `{message['type']}`")
        self.log.append(message)
        return message

    def send(self, type: str, **fields: object) -> int:
        """Sends a request without waiting for its reply, and returns its id."""
        return self.send_all(type, [fields])[0]

    def send_all(self, type: str, requests: Iterable[Message]) -> list[int]:
        """Sends several in one packet, which saves a round trip for each."""
        numbered = [{"type": type, "id": next(self._ids), **fields} for fields in requests]
        self.wire.send(b"".join(map(line_of, numbered)))
        return [request["id"] for request in numbered]

    def reply(self, **pattern: object) -> Message:
        """The next reply, which must fit."""
        deadline = self.wire.deadline()
        while (message := self.read(pattern, deadline))["type"] not in _REPLIES:
            self.unclaimed.append(message)
        if fits(message, {"type": "error", "code": "limit"}) and not fits(message, pattern):
            raise Skipped(f"One of the server's limits is in the way: {message['message']}")
        expect(message, pattern, "the reply")
        return message

    def ask(self, type: str, **fields: object) -> Message:
        """The reply to a request, be it `ok` or `error`."""
        return self.reply(id=self.send(type, **fields))

    def ok(self, type: str, **fields: object) -> Message:
        return self.reply(type="ok", id=self.send(type, **fields), **OK_BY_REQUEST.get(type, {}))

    def refused(self, code: object, type: str, **fields: object) -> Message:
        return self.reply(type="error", id=self.send(type, **fields), code=code)

    def push(self, *types: str, **fields: object) -> Message:
        """The first unclaimed push that fits, waiting for it if need be."""
        pattern = {"type": one_of(*types), **fields}
        deadline = self.wire.deadline()
        found = next(_matching(self.unclaimed, types, fields), None)
        while found is None:
            message = self.read(pattern, deadline)
            if message["type"] in _REPLIES:
                raise Failed("A reply came for no request.", show(pattern), show(message))
            self.unclaimed.append(message)
            found = next(_matching([message], types, fields), None)
        self.unclaimed = [push for push in self.unclaimed if push is not found]
        return found

    def no_push(self, *types: str, **fields: object) -> None:
        self.ok("ping")
        if found := next(_matching(self.unclaimed, types, fields), None):
            problem = f"The server should not have sent this `{found['type']}`."
            unwanted = show({"type": one_of(*types), **fields})
            raise Failed(problem, f"nothing like {unwanted}", show(found))

    def seen(self, *types: str, **fields: object) -> list[Message]:
        """All that has come so far and fits, claimed or not."""
        return list(_matching(self.log, types, fields))

    def login(self, **credentials: str) -> "Peer":
        reply = self.ok("login", **credentials)
        self.name, self.token = reply["name"], reply["token"]
        return self

    def create(self, game: str, *seats: object, **fields: object) -> str:
        """Makes a table, which is private unless asked otherwise so as to trouble nobody."""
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
        self.ok("act", **answer(prompt, action))

    def view(self, table: str, **fields: object) -> Any:
        return self.ok("view", table=table, **fields).get("view")

    def hint(self, prompt: Message) -> Message:
        patience = self.wire.patience
        self.wire.patience += _HINT_SECONDS
        reply = self.ask("hint", table=prompt["table"], turn=prompt["turn"])
        self.wire.patience = patience
        if reply.get("code") == "unavailable":
            raise Skipped("The house gave no hint in time.")
        expect(reply, {"type": "ok", **OK_BY_REQUEST["hint"]}, "the reply")
        return reply

    def listed(self, type: str, **fields: object) -> Iterator[Message]:
        """The entries of `tables` or `who`, page after page."""
        entries, key = ("tables", "table") if type == "tables" else ("players", "name")
        while True:
            page = self.ok(type, **fields)
            yield from page[entries]
            if not page["more"]:
                return
            if not page[entries] or page[entries][-1][key] == fields.get("after"):
                raise Failed("The pages never end.", received=show(page))
            fields["after"] = page[entries][-1][key]

    def hang_up(self) -> None:
        """Closes the connection, and waits until the server has too."""
        self.wire.stop_sending()
        self.wire.read_to_end()
        self.wire.close()


def answer(prompt: Message, action: str | None = None) -> Message:
    """The fields of an `act`."""
    if action is None and not prompt["legal"]:
        raise Failed("A prompt has no legal action.", received=show(prompt))
    action = prompt["legal"][0] if action is None else action
    return {"table": prompt["table"], "turn": prompt["turn"], "action": action}


def _matching(messages: list[Message], types: Sequence[str], fields: Message) -> Iterator[Message]:
    return (message for message in messages if message["type"] in types and fits(message, fields))
