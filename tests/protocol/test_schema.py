import json

import pytest
from jsonschema import Draft202012Validator

from parlour_protocol.codec import encode
from parlour_protocol.message_schema import message_schema
from tests.games import GAMES, REGISTRY, new_table
from tests.protocol import generate_reference
from tests.servers import JsonClient, run_parlour

SCHEMA = message_schema(REGISTRY)
VALIDATOR = Draft202012Validator(SCHEMA)
SHORT = {"hearts": {"hands": 1}, "cribbage": {"hands": 2}, "gambler": {"goal": 400}}
REGENERATE = "Run: python -m tests.protocol.generate_reference"


def prompt(game, **changes):
    table = new_table(game)
    message = json.loads(encode(table.prompt(min(table.turns))))
    return {**message, "view": message["view"] | changes}


class Witness(JsonClient):
    """Validates all that it sends and receives, and each `ok` as the reply to its own request."""

    def __init__(self, server):
        self.shapes = set()
        super().__init__(server.connect())

    def check(self, message):
        # Validating is slow, and most messages are of just the same shape as an earlier one.
        if (shape := shape_of(message)) not in self.shapes:
            self.shapes.add(shape)
            VALIDATOR.validate(message)
        return message

    def read(self):
        return self.check(super().read())

    def send(self, type, **fields):
        self.check({"type": type, **fields})
        super().send(type, **fields)

    def ok(self, type, **fields):
        reply = super().ok(type, **fields)
        VALIDATOR.evolve(schema=SCHEMA["$defs"][f"reply.{type}"]).validate(reply)
        return reply


def shape_of(value, key=None):
    if isinstance(value, dict):
        return frozenset((name, shape_of(part, name)) for name, part in value.items())
    if isinstance(value, list):
        return frozenset(map(shape_of, value))
    return value if key in ("type", "kind", "phase", "game") else type(value)


def test_the_command_prints_a_valid_schema():
    printed = json.loads(run_parlour("schema").stdout)
    assert printed == SCHEMA
    Draft202012Validator.check_schema(printed)


@pytest.mark.parametrize("game", GAMES)
def test_the_real_traffic_of_a_whole_game_validates(game, server):
    client = Witness(server)
    table = client.ok("create", id=1, game=game, options=SHORT.get(game), seed="schema")["table"]
    client.ok("view", table=table)
    client.ok("say", table=table, text="Good luck.")
    while (push := client.until("prompt", "result"))["type"] == "prompt":
        client.act(push, push["legal"][-1])
    for type in ("record", "watch", "again"):
        client.ok(type, table=table)


def test_the_real_traffic_of_the_lobby_validates(server):
    client = Witness(server)
    client.ok("login", id="first", name="Schema")
    client.ok("offer", games=["gambler"], clock=0.5)
    seats = [{"player": "me", "label": "Ann"}, "open", "open"]
    table = client.ok("create", game="gambler", seats=seats, private=True)["table"]
    client.ok("view", table=table)
    client.ok("invite", table=table, player="tyro")
    client.ok("join", table=table, salt="pepper")
    assert client.ask("act", table=table, turn=99, action="spin")["code"] == "stale_turn"
    client.ok("resign", table=table, seat=0)
    client.ok("settings", set={"opponents": {"hearts": [{"player": "expert"}]}})
    for type in ("info", "games", "tables", "who", "stats", "ping", "quit"):
        client.ok(type)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "ping", "id": None, "colour": "unknown fields are allowed"},
        {"type": "join", "table": "k3f9", "seat": None},
        {"type": "ok", "id": 7, "table": "k3f9"},
        {"type": "event", "table": "k3f9", "kind": "start", "players": ["a", "b"]},
        {"type": "event", "table": "k3f9", "kind": "starter", "card": "5H"},
        {"type": "consult", "ticket": 1, "player": "ann", "prompt": prompt("pairs")},
    ],
)
def test_what_the_protocol_allows_validates(message):
    VALIDATOR.validate(message)


PLAYED = {"type": "event", "table": "t", "kind": "played", "seat": 0, "card": "QS", "breaks": False}


@pytest.mark.parametrize(
    "message",
    [
        [],
        {},
        {"type": "shout"},
        {"type": "ping", "id": True},
        {"type": "ping", "id": "x" * 65},
        {"type": "act", "table": "t", "action": "go"},
        {"type": "act", "table": "t", "action": "go", "turn": "3"},
        {"type": "act", "table": "t", "action": "go", "turn": 2**53},
        {"type": "create", "game": "hearts", "seats": "me"},
        {"type": "create", "game": "hearts", "options": {"skunk_line": 91}},
        {"type": "create", "game": "gambler", "options": {"goal": 1005}},
        {"type": "ok", "table": 7},
        {"type": "ok", "game": "hearts", "view": prompt("pairs")["view"]},
        {"type": "ok", "stats": {"hearts": {"played": 1}}},
        {"type": "error", "code": "oops", "message": "No such code."},
        {"type": "bye", "reason": "bored"},
        {**PLAYED, "rules": "cribbage"},
        {**PLAYED, "kind": "sneeze"},
        {**PLAYED, "kind": "dealt", "cards": []},
        {**prompt("hearts"), "game": "cribbage"},
        prompt("hearts", phase="bid"),
        prompt("hearts", trick=[[0, "2C", 1]]),
        *({**prompt(game), "view": {}} for game in GAMES),
    ],
)
def test_a_wrong_message_does_not_validate(message):
    assert not VALIDATOR.is_valid(message)


def test_the_reference_page_is_up_to_date():
    assert generate_reference.PAGE.read_text("utf-8") == generate_reference.page(SCHEMA), REGENERATE


def test_nothing_that_was_released_has_left_the_schema():
    assert generate_reference.released_names() - generate_reference.names_in(SCHEMA) == set()


def test_every_name_in_the_schema_is_listed_as_released():
    assert generate_reference.names_in(SCHEMA) - generate_reference.released_names() == set(), (
        REGENERATE
    )
