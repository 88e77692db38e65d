"""Checks of requests and their replies."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import containing, expect, one_of
from parlour_clients.conformance.raw_connection import encode_line
from parlour_clients.conformance.referees import REFEREES
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(2, "messages")

_LARGEST_INTEGER = 2**53 - 1


@section.check
def a_reply_repeats_the_id(server: ServerUnderTest) -> None:
    """Each request gets exactly one reply, which repeats its `id`."""
    client = server.connect()
    for id in (7, 0, -1, _LARGEST_INTEGER, -_LARGEST_INTEGER, "7", "", "♠" * 64, 7, None):
        client.connection.send(encode_line({"type": "ping", "id": id}))
        client.reply(type="ok", id=id)
    client.ok("ping")


@section.check
def an_error_repeats_the_id(server: ServerUnderTest) -> None:
    """Each request gets exactly one reply, which repeats its `id`."""
    client = server.connect()
    for request in ({"type": "no such type"}, {"type": "create"}, {"type": "view", "table": "-"}):
        client.connection.send(encode_line({**request, "id": "mine"}))
        client.reply(type="error", id="mine")
    client.ok("ping")


@section.check
def other_ids_are_refused(server: ServerUnderTest) -> None:
    """A request may have an `id`, which is an integer or a string of at most 64 characters."""
    client = server.connect()
    for id in ("x" * 65, 1.5, True, [1], {"n": 1}, _LARGEST_INTEGER + 1):
        client.connection.send(encode_line({"type": "ping", "id": id}))
        client.reply(type="error", code="bad_request")


@section.check
def slow_replies_are_not_overtaken(server: ServerUnderTest) -> None:
    """Replies keep the order of their requests."""
    client = server.connect()
    ids = [
        client.send("create", game="hearts", seats=["me"] * 4, private=True),
        client.send("ping"),
        client.send("login"),
        client.send("no such type"),
        client.send("stats"),
        client.send("tables", mine=True),
        client.send("ping"),
    ]
    for id in ids:
        client.reply(id=id)


@section.check
def a_reply_comes_before_its_pushes(server: ServerUnderTest) -> None:
    """A reply comes before any push that its request caused."""
    client = server.connect()
    table = client.create("chessguess", "me")
    expect([push for push in client.unclaimed if "table" in push], [], "what preceded the reply")
    prompt = client.prompt(table)
    client.act(prompt)
    expect(client.seen("prompt"), [prompt], "the prompts before the reply")


@section.check
def unknown_fields_are_ignored(server: ServerUnderTest) -> None:
    """Both sides ignore fields that they do not know."""
    client = server.connect()
    client.ok("ping", x_colour="green", x_nested={"deep": [1, None]})
    client.create("pairs", {"player": "me", "x_mood": 1}, x_colour="green")


@section.check
def null_is_the_same_as_absent(server: ServerUnderTest) -> None:
    """In an optional field, `null` means the same as leaving it out."""
    client = server.connect()
    client.ok("login", name=None, password=None, token=None)
    nulls = dict.fromkeys(("options", "seats", "clock", "private", "seed", "setup"))
    table = client.ok("create", game="pairs", **nulls)["table"]
    expect(client.push("seated", table=table), {"fixed": False})
    client.ok("view", table=table, seat=None)


@section.check
def nothing_is_coerced(server: ServerUnderTest) -> None:
    """No value is converted to fit: `"3"`, `3.5` and `true` are not integers, and a string is not
    a list."""
    client = server.connect()
    table = client.create("cribbage", "me", "me")
    for seat in ("1", 1.5, True, [1]):
        client.refused("bad_request", "view", table=table, seat=seat)
    for field, value in (("seats", "me"), ("private", 1), ("seed", 7), ("clock", "5")):
        client.refused("bad_request", "create", game="pairs", **{field: value})
    client.refused("bad_request", "offer", games="hearts")
    for options in ({"target": "50"}, {"target": True}, {"jack": 1}):
        code = one_of("bad_option", "bad_request")
        client.refused(code, "create", game="hearts", seats=["me"] * 4, options=options)


@section.check
def integers_have_53_bits(server: ServerUnderTest) -> None:
    """An integer lies within ±(2⁵³ − 1)."""  # noqa: RUF002
    client = server.connect()
    fields = {"table": client.create("pairs", "me"), "action": "pair A B"}
    client.refused("stale_turn", "act", turn=_LARGEST_INTEGER, **fields)
    client.refused("bad_request", "act", turn=_LARGEST_INTEGER + 1, **fields)


@section.check
def an_error_changes_nothing(server: ServerUnderTest) -> None:
    """After an `error`, nothing has changed and the connection is still open."""
    client = server.player()
    client.refused("unknown_player", "create", game="cribbage", seats=["me", "check-nobody"])
    client.refused("name_taken", "login", name="open")
    expect(client.ok("tables", mine=True), {"tables": []})
    expect(client.ok("login"), {"name": client.name})
    client.no_push("seated")


@section.check
def info_lists_the_house_on_offer(server: ServerUnderTest) -> None:
    """`house` lists the house's players that are on offer now."""
    client = server.connect()
    for name in client.ok("info")["house"]:
        expect(name, one_of("beginner", "tyro", "expert"), "a name in `house`")
        client.create("cribbage", "me", name)


@section.check
def games_lists_seats_and_options(server: ServerUnderTest) -> None:
    """Each game has its `seats` as [least, most], and a `default` and a `help` for each of its
    `options`, which are keyed by name and may say more."""
    games = server.connect().ok("games")["games"]
    for name, referee in REFEREES.items():
        expect([game["name"] for game in games], containing(name), "the names of the games")
        options = {option: {"default": value} for option, value in referee.defaults.items()}
        game = next(game for game in games if game["name"] == name)
        expect(game, {"seats": list(referee.seat_range), "options": options}, name)
