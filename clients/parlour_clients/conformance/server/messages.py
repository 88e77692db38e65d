"""Requests and their replies."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import containing, expect, one_of
from parlour_clients.conformance.referees import REFEREES
from parlour_clients.conformance.server.subject import Server
from parlour_clients.conformance.wire import line_of

section: Section[Server] = Section(2, "messages")

_LARGEST_INTEGER = 2**53 - 1


@section.check
def a_reply_repeats_the_id(server: Server) -> None:
    """Each request gets exactly one reply, which repeats its `id`."""
    peer = server.connect()
    for id in (7, 0, -1, _LARGEST_INTEGER, -_LARGEST_INTEGER, "7", "", "♠" * 64, 7, None):
        peer.wire.send(line_of({"type": "ping", "id": id}))
        peer.reply(type="ok", id=id)
    peer.ok("ping")


@section.check
def an_error_repeats_the_id(server: Server) -> None:
    """Each request gets exactly one reply, which repeats its `id`."""
    peer = server.connect()
    for request in ({"type": "no such type"}, {"type": "create"}, {"type": "view", "table": "-"}):
        peer.wire.send(line_of({**request, "id": "mine"}))
        peer.reply(type="error", id="mine")
    peer.ok("ping")


@section.check
def other_ids_are_refused(server: Server) -> None:
    """A request may have an `id`, which is an integer or a string of at most 64 characters."""
    peer = server.connect()
    for id in ("x" * 65, 1.5, True, [1], {"n": 1}, _LARGEST_INTEGER + 1):
        peer.wire.send(line_of({"type": "ping", "id": id}))
        peer.reply(type="error", code="bad_request")


@section.check
def slow_replies_are_not_overtaken(server: Server) -> None:
    """Replies keep the order of their requests."""
    peer = server.connect()
    ids = [
        peer.send("create", game="hearts", seats=["me"] * 4, private=True),
        peer.send("ping"),
        peer.send("login"),
        peer.send("no such type"),
        peer.send("stats"),
        peer.send("tables", mine=True),
        peer.send("ping"),
    ]
    for id in ids:
        peer.reply(id=id)


@section.check
def a_reply_comes_before_its_pushes(server: Server) -> None:
    """A reply comes before any push that its request caused."""
    peer = server.connect()
    table = peer.create("chessguess", "me")
    expect([push for push in peer.unclaimed if "table" in push], [], "what preceded the reply")
    prompt = peer.prompt(table)
    peer.act(prompt)
    expect(peer.seen("prompt"), [prompt], "the prompts before the reply")


@section.check
def unknown_fields_are_ignored(server: Server) -> None:
    """Both sides ignore fields that they do not know."""
    peer = server.connect()
    peer.ok("ping", x_colour="green", x_nested={"deep": [1, None]})
    peer.create("pairs", {"player": "me", "x_mood": 1}, x_colour="green")


@section.check
def null_is_the_same_as_absent(server: Server) -> None:
    """In an optional field, `null` means the same as leaving it out."""
    peer = server.connect()
    peer.ok("login", name=None, password=None, token=None)
    unsaid = dict.fromkeys(("options", "seats", "clock", "private", "seed", "setup"))
    table = peer.ok("create", game="pairs", **unsaid)["table"]
    expect(peer.push("seated", table=table), {"fixed": False})
    peer.ok("view", table=table, seat=None)


@section.check
def nothing_is_coerced(server: Server) -> None:
    """No value is converted to fit: `"3"`, `3.5` and `true` are not integers, and a string is not
    a list."""
    peer = server.connect()
    table = peer.create("cribbage", "me", "me")
    for seat in ("1", 1.5, True, [1]):
        peer.refused("bad_request", "view", table=table, seat=seat)
    for field, value in (("seats", "me"), ("private", 1), ("seed", 7), ("clock", "5")):
        peer.refused("bad_request", "create", game="pairs", **{field: value})
    peer.refused("bad_request", "offer", games="hearts")
    for options in ({"target": "50"}, {"target": True}, {"jack": 1}):
        code = one_of("bad_option", "bad_request")
        peer.refused(code, "create", game="hearts", seats=["me"] * 4, options=options)


@section.check
def integers_have_53_bits(server: Server) -> None:
    """An integer lies within ±(2⁵³ − 1)."""  # noqa: RUF002
    peer = server.connect()
    fields = {"table": peer.create("pairs", "me"), "action": "pair A B"}
    peer.refused("stale_turn", "act", turn=_LARGEST_INTEGER, **fields)
    peer.refused("bad_request", "act", turn=_LARGEST_INTEGER + 1, **fields)


@section.check
def an_error_changes_nothing(server: Server) -> None:
    """After an `error`, nothing has changed and the connection is still open."""
    peer = server.player()
    peer.refused("unknown_player", "create", game="cribbage", seats=["me", "check-nobody"])
    peer.refused("name_taken", "login", name="open")
    expect(peer.ok("tables", mine=True), {"tables": []})
    expect(peer.ok("login"), {"name": peer.name})
    peer.no_push("seated")


@section.check
def info_lists_the_house_on_offer(server: Server) -> None:
    """`house` lists the house's players that are on offer now."""
    peer = server.connect()
    for name in peer.ok("info")["house"]:
        expect(name, one_of("beginner", "tyro", "expert"), "a name in `house`")
        peer.create("cribbage", "me", name)


@section.check
def games_lists_seats_and_options(server: Server) -> None:
    """Each game has its `seats` as [least, most], and a `default` and a `help` for each of its
    `options`, which are keyed by name and may say more."""
    games = server.connect().ok("games")["games"]
    for name, referee in REFEREES.items():
        expect([game["name"] for game in games], containing(name), "the names of the games")
        options = {option: {"default": value} for option, value in referee.defaults.items()}
        game = next(game for game in games if game["name"] == name)
        expect(game, {"seats": list(referee.seat_range), "options": options}, name)
