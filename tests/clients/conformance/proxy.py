"""A proxy that changes what passes between the suite and a real server."""

import contextlib
import json
import re
import socket
import threading
from collections import defaultdict


class Tap:
    """Edits one connection's traffic. `up` is toward the server, and `down` toward the client.

    A subclass, or `tap(...)`, overrides the methods for what it wants to change.
    """

    def __init__(self, shared):
        self.shared = shared
        """State shared by all the taps of one proxy. `tables` has each table's `create`."""
        self.requests = {}

    def bytes_up(self, data):
        return data

    def bytes_down(self, data):
        return data

    def up(self, request):
        """May change the request in place."""

    def down(self, message, request):
        """May change the message in place, or return a list to send instead."""

    def to_server(self, data):
        return self.bytes_up(b"".join(map(self._request, data.splitlines(keepends=True))))

    def to_client(self, line):
        message = _parsed(line)
        if message is None:
            return self.bytes_down(line)
        request = self.requests.get(str(message.get("id")), {})
        if request.get("type") == "create" and "table" in message:
            self.shared["tables"][message["table"]] = request
        instead = self.down(message, request)
        return self.bytes_down(b"".join(map(_line, [message] if instead is None else instead)))

    def _request(self, line):
        request = _parsed(line)
        if request is None:
            return line
        self.requests[str(request.get("id"))] = _parsed(line)
        self.up(request)
        return line if request == _parsed(line) else _line(request)


def tap(**methods):
    return type("Tap", (Tap,), methods)


def _parsed(line):
    with contextlib.suppress(ValueError):
        return json.loads(line) if re.fullmatch(rb"\{.*\}\n", line) else None


def _line(message):
    return json.dumps(message).encode() + b"\n"


class Proxy:
    def __init__(self, server_port, tap_class):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._server_port = server_port
        self._tap_class = tap_class
        self._shared = defaultdict(dict)
        _in_background(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        while True:
            _in_background(self._relay, self._listener.accept()[0])

    def _relay(self, client):
        tap = self._tap_class(self._shared)
        with client, socket.create_connection(("127.0.0.1", self._server_port)) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            upward = _in_background(_pump, _chunks(client), tap.to_server, server)
            _pump(_json_lines(_chunks(server)), tap.to_client, client)
            upward.join()


def _in_background(job, *arguments):
    def run():
        with contextlib.suppress(OSError):
            job(*arguments)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


def _chunks(source):
    with contextlib.suppress(OSError):
        yield from iter(lambda: source.recv(1 << 16), b"")


def _json_lines(chunks):
    """Whole lines of JSON. Text passes as it comes, since a prompt has no line end."""
    held = b""
    for chunk in chunks:
        *lines, held = (held + chunk).split(b"\n")
        yield from (line + b"\n" for line in lines)
        if not held.startswith(b"{"):
            yield held
            held = b""


def _pump(pieces, change, sink):
    with contextlib.suppress(OSError):
        for piece in pieces:
            sink.sendall(change(piece))
        sink.shutdown(socket.SHUT_WR)
