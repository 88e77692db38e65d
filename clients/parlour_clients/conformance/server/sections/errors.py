"""Checks of the error codes that belong to no other section."""

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.patterns import Message, expect, matching, other_than
from parlour_clients.conformance.referees.fixed_setups import FIVE_PIECES
from parlour_clients.conformance.server.server_under_test import ServerUnderTest, new_name

section: Section[ServerUnderTest] = Section(3, "errors")

_SEATS = {"hearts": 4, "cribbage": 2, "pairs": 1, "gambler": 2, "chessguess": 1}
_ODD_VALUES: list[object] = ["", " ", "\0", "pair", "é" * 500, -1, 1e300, [], [[]], {}, {"": None}]
_TABLE_REQUESTS: dict[str, Message] = {
    "act": {"turn": 1, "action": "go"}, "resign": {}, "hint": {"turn": 1}, "say": {"text": "Hello"},
    "join": {}, "invite": {"player": "tyro"}, "watch": {}, "leave": {}, "view": {}, "record": {},
}  # fmt: skip


def _refuse_tables(server: ServerUnderTest, field: str, *cases: tuple[str, Message]) -> None:
    client = server.connect()
    for game, value in cases:
        client.refused(
            "bad_option", "create", game=game, seats=["me"] * _SEATS[game], **{field: value}
        )


@section.check
def bad_json(server: ServerUnderTest) -> None:
    """The line is not UTF-8, not JSON, or not an object."""
    client = server.connect()
    for line in (
        b"{", b'{"type":"ping"} x', b"{'type':'ping'}", b'{"type":"ping","x":NaN}', b"[]", b"7",
        b'"ping"', b"null", b'{"type":"ping","x":"\xc3\x28"}',
    ):  # fmt: skip
        client.connection.send(line + b"\n")
        client.reply(type="error", code="bad_json")
        client.ok("ping")


@section.check
def bad_request(server: ServerUnderTest) -> None:
    """A field is missing, has the wrong type or is out of range, and the message names it."""
    client = server.connect()
    table = client.create("pairs", "me")
    cases: list[tuple[str, str, Message]] = [
        ("game", "create", {}),
        ("game", "create", {"game": 5}),
        ("clock", "create", {"game": "pairs", "clock": -1}),
        ("seed", "create", {"game": "pairs", "seed": "x" * 65}),
        ("action", "act", {"table": table, "turn": 1}),
        ("text", "say", {"table": table}),
        ("state", "tables", {"state": "asleep"}),
    ]
    for field, type, fields in cases:
        expect(client.refused("bad_request", type, **fields), {"message": matching(f"(?i){field}")})
    client.connection.send(b"{}\n")
    client.reply(type="error", code="bad_request", message=matching("(?i)type"))


@section.check
def unknown_type(server: ServerUnderTest) -> None:
    """There is no such request."""
    client = server.connect()
    for type in ("no such type", "prompt"):
        client.refused("unknown_type", type)


@section.check
def unknown_game(server: ServerUnderTest) -> None:
    """There is no such game."""
    client = server.connect()
    client.refused("unknown_game", "create", game="no such game")
    client.refused("unknown_game", "offer", games=["hearts", "no such game"])


@section.check
def unknown_table(server: ServerUnderTest) -> None:
    """There is no such table."""
    client = server.player()
    for type, fields in _TABLE_REQUESTS.items():
        client.refused("unknown_table", type, table="nosuchtable0", **fields)


@section.check
def unknown_player(server: ServerUnderTest) -> None:
    """There is no such player, or none who offers this game."""
    client, idle, bot = server.player(), server.player(), server.player()
    bot.ok("offer", games=["hearts"])
    for name in (new_name(), idle.name, bot.name):
        client.refused("unknown_player", "create", game="cribbage", seats=["me", name])
    client.refused("unknown_player", "stats", name=new_name())


@section.check
def bad_option_for_options_and_seats(server: ServerUnderTest) -> None:
    """An option is unknown or has a bad value, the `setup` is bad, or the number of seats is
    wrong."""
    _refuse_tables(
        server,
        "options",
        *((game, {"no_such_option": 1}) for game in _SEATS),
        *(("hearts", {"target": target}) for target in (0, 1001)),
        ("hearts", {"moon": "double"}),
        *(("cribbage", {"target": target}) for target in (30, 362)),
        ("cribbage", {"cut_ace": "middle"}),
        *(("gambler", {"goal": goal}) for goal in (100, 1005, 10_010)),
        ("chessguess", {"variant": "blindfold"}),
    )
    client = server.connect()
    for game, seats in (
        ("hearts", 3),
        ("cribbage", 3),
        ("pairs", 2),
        ("gambler", 1),
        ("gambler", 6),
    ):
        client.refused("bad_option", "create", game=game, seats=["me"] * seats)


@section.check
def bad_option_for_a_setup(server: ServerUnderTest) -> None:
    """A `setup` is a `bad_option` if it has a card twice, a key that the game lacks, a wrong set
    of pieces, or a score that would already have ended the game."""
    _refuse_tables(
        server,
        "setup",
        *((game, {"decks": [["2C", "5D", "2C"]]}) for game in ("hearts", "cribbage", "pairs")),
        *((game, {"no_such_key": 1}) for game in _SEATS),
        ("hearts", {"layout": FIVE_PIECES}),
        ("chessguess", {"layout": {**FIVE_PIECES, "b2": "Q"}}),
        ("chessguess", {"layout": {"e4": "Q"}}),
        ("hearts", {"scores": [100, 0, 10, 20]}),
        ("cribbage", {"scores": [0, 121]}),
        ("gambler", {"scores": [1010, 100]}),
    )


@section.check
def table_full(server: ServerUnderTest) -> None:
    """There is no open seat to take."""
    _, _, table = server.two_player_game()
    server.player().refused("table_full", "join", table=table)


@section.check
def not_seated(server: ServerUnderTest) -> None:
    """The request needs a seat that the sender does not hold."""
    first, _, table = server.two_player_game()
    watcher = server.watcher(table)
    for type in ("act", "resign", "say"):
        watcher.refused("not_seated", type, table=table, **_TABLE_REQUESTS[type])
    for client, type in ((watcher, "view"), (first, "view"), (first, "resign")):
        client.refused("not_seated", type, table=table, seat=1)


@section.check
def unavailable(server: ServerUnderTest) -> None:
    """While the house is down, an attempt to seat it gets `unavailable`."""
    if "tyro" in server.house():
        raise Skipped("The house is up.")
    server.connect().refused("unavailable", "create", game="cribbage", seats=["me", "tyro"])


@section.check
def odd_values_never_get_internal(server: ServerUnderTest) -> None:
    """The server has a bug."""
    client = server.connect()
    prompt = client.prompt(client.create("pairs", "me"))
    table, turn = prompt["table"], prompt["turn"]
    for odd in _ODD_VALUES:
        requests: list[tuple[str, Message]] = [
            ("act", {"table": table, "turn": turn, "action": odd}),
            ("view", {"table": odd}),
            ("view", {"table": table, "seat": odd}),
            ("create", {"game": "cribbage", "seats": ["me", odd]}),
            ("create", {"game": "hearts", "seats": ["me"], "setup": {"decks": [odd]}}),
            ("tables", {"after": odd, "mine": True}),
            ("stats", {"name": odd}),
            ("settings", {"set": {"speed": odd}}),
        ]
        for type, fields in requests:
            expect(client.ask(type, **fields), {"code": other_than("internal")})
