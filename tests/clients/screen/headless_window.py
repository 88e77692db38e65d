"""The full-screen client with no terminal and no socket, on a lobby whose clock the test moves."""

import re
from collections import deque

from parlour_clients.screen import frame
from parlour_clients.screen.canvas import Canvas
from parlour_clients.screen.client import Client
from parlour_clients.screen.lobby.home import HomePage
from parlour_clients.screen.other_servers import LenientConfigure
from parlour_protocol import codec
from parlour_protocol.errors import Refusal
from parlour_protocol.replies import Error, Reply
from parlour_protocol.requests import Games, Login
from tests.games import REGISTRY
from tests.lobbies import as_json


def lines_of(canvas):
    return ["".join(text for _, text in row) for row in canvas.rows()]


class HeadlessWindow:
    """Also acts as the client's connection. `tap` can alter messages, as in the proxy."""

    address = "club:4000"
    registry = REGISTRY

    def __init__(self, parlour, tokens, tap):
        self.parlour, self.size, self._tap = parlour, (80, 24), tap
        self.client = Client(self.registry, tokens, private=False, plain_board=False)
        self.connect()
        self.client.change_settings(speed=0)
        self.client.open(HomePage(self.client))
        self.settle()

    def connect(self):
        client, self._asked, self._unsent, self._unread = self.client, [], deque(), deque()
        self.guest = self.parlour.connect(listener=self._unread.append)
        self.send(Login(token=client.tokens.token or None), client.set_player)
        self.send(LenientConfigure(), client.apply_settings)
        self.send(Games(), lambda reply: client.connected(self, reply.games))
        return self.settle()

    def disconnect(self):
        self.guest.hang_up()
        self.client.disconnected("Reconnecting.")
        self._unsent.clear()
        self._unread.clear()

    def send(self, request, on_reply):
        id = len(self._asked)
        fields = codec.parse(codec.encode_request(request, id))
        self._asked.append((request, fields, on_reply))
        self._unsent.append(dict(fields))

    def settle(self):
        """The client, the lobby and the house go on until none has anything to do."""
        self.client.tick()
        while self._exchange():
            self.client.tick()
        return self

    def _exchange(self):
        """Runs one request or one move of the house. Returns whether anything happened."""
        if self._unsent:
            self._hand_to_the_lobby(self._unsent.popleft())
        elif thinker := next((bot for bot in self.parlour.house.values() if bot.prompts), None):
            thinker.move()
        elif not self._unread:
            return False
        while self._unread:
            self._hand_to_the_client(as_json(self._unread.popleft()))
        return True

    def _hand_to_the_lobby(self, fields):
        self._tap.up(fields)
        id, request = codec.decode_request(codec.dumps(fields))
        if isinstance(request, Refusal):
            self.guest.receive(Reply(id, Error(request.code, request.message)))
        else:
            self.guest.request(request, id)

    def _hand_to_the_client(self, message):
        request, fields, on_reply = self._asked[message["id"]] if "id" in message else (0, {}, 0)
        for line in self._tap.down(message, fields) or [message]:
            if request:
                on_reply(codec.decode_reply(line, request, self.registry))
            elif push := codec.decode_push(line, self.registry):
                self.client.handle_push(push)

    def press(self, *keys):
        for key in keys:
            self.client.press(key)
            self.settle()
        return self

    def wait(self, seconds):
        self.parlour.wait(seconds)
        return self.settle()

    def plays(self, game, *seats, **table):
        self.table = self.guest.create(game, *seats, **table)
        return self.settle().press("enter")

    def canvas(self):
        canvas = Canvas(*self.size)
        frame.draw_screen(canvas, self.client)
        return canvas

    @property
    def text(self):
        return "\n".join(lines_of(self.canvas()))

    @property
    def caption(self):
        return lines_of(self.canvas())[-2].strip()

    @property
    def messages(self):
        """What the message box holds, unwrapped."""
        box = re.search(r"(?m)^(.*)╭─ Messages", self.text)
        rows = self.text[box.end() :].splitlines()[1:]
        inside = (row[len(box[1]) :] for row in rows)
        return " ".join(" ".join(row.strip("│ ") for row in inside if row[0] == "│").split())

    def sees(self, pattern):
        found = re.search(pattern, self.text)
        assert found, f"No {pattern} in:\n{self.text}"
        return found
