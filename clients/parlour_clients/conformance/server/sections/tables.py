"""Checks of creating, finding, joining and watching tables."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import Exactly, containing, expect, matching, without
from parlour_clients.conformance.referees.fixed_setups import FIVE_PIECES
from parlour_clients.conformance.server.json_client import JsonClient
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(7, "tables")

# With no difference of letter case, fewer than 9 characters cannot hold 50 bits.
_PRIVATE_ID = matching(r"\A.{9,}\Z")


def _ids(client: JsonClient, **filters: object) -> list[str]:
    return [entry["table"] for entry in client.ok("tables", **filters)["tables"]]


@section.check
def each_seat_is_announced_once(server: ServerUnderTest) -> None:
    """Sent once for each seat that the player gets, and again after a `login` that resumes."""
    client = server.player()
    created = client.ok("create", game="gambler", seats=["me", "open", "me"], private=True)
    for seat in (0, 2):
        fields = {"game": "gambler", "commit": created.get("commit"), "fixed": False}
        seated = client.push("seated", table=created["table"], seat=seat)
        expect(seated, {**fields, "players": [client.name, None, client.name]})
    client.no_push("seated")


@section.check
def the_game_starts_when_the_table_is_full(server: ServerUnderTest) -> None:
    """The game starts as soon as no seat is open."""
    first, second = server.player(), server.player()
    table = first.create("cribbage", "me", "open")
    expect(first.ok("view", table=table), {"view": None, "players": [first.name, None]})
    first.no_push("prompt")
    second.ok("join", table=table)
    for seat, client in enumerate((first, second)):
        expect(
            client.push("event", table=table, kind="start"), {"players": [first.name, second.name]}
        )
        expect(client.prompt(table), {"game": "cribbage", "seat": seat})


@section.check
def join_takes_the_named_seat_or_the_first(server: ServerUnderTest) -> None:
    """Takes the open seat that it names, or else the first open seat."""
    table = server.player().create("hearts", "me", "open", "open", "open")
    expect(server.player().ok("join", table=table, seat=2), {"seat": 2})
    late = server.player()
    for seat in (2, 4):
        late.refused(str, "join", table=table, seat=seat)
    expect(late.ok("join", table=table), {"seat": 1})
    expect(server.player().ok("join", table=table), {"seat": 3})


@section.check
def labels_stand_for_names(server: ServerUnderTest) -> None:
    """A label has up to 20 characters, and is the name shown at the table."""
    first, second = server.player(), server.player()
    table = first.create("cribbage", {"player": "me", "label": "Alice"}, "open")
    second.refused("bad_request", "join", table=table, label="x" * 21)
    second.ok("join", table=table, label="é" * 20)
    expect(first.push("event", table=table, kind="start"), {"players": ["Alice", "é" * 20]})


@section.check
def ids_are_new_and_of_either_case(server: ServerUnderTest) -> None:
    """A table's id is a short string that is never used again, and it may be written in any
    letter case."""
    client = server.player()
    tables = [client.create("pairs", "me", private=private) for private in (True, False, False)]
    expect(len({table.lower() for table in tables}), 3, "the number of different ids")
    for table in tables:
        client.ok("view", table=table.upper())
        client.ok("resign", table=table.lower())


@section.check
def a_private_table_is_not_listed(server: ServerUnderTest) -> None:
    """A `private` table is not listed to others: its id has at least 50 random bits, and is the
    invitation."""
    table = server.player().create("cribbage", "me", "open")
    expect(table, _PRIVATE_ID, "the id")
    stranger = server.player()
    expect(_ids(stranger), without(table), "the tables listed")
    stranger.ok("join", table=table)


@section.check
def a_public_table_is_listed(server: ServerUnderTest) -> None:
    """In `players`, an open seat is `null`."""
    client, stranger = server.player(), server.player()
    created = client.ok("create", game="cribbage", seats=["open", "me"])
    entry = {"table": created["table"], "game": "cribbage", "commit": created.get("commit")}
    waiting = {**entry, "players": [None, client.name], "state": "waiting"}
    expect(list(stranger.all_pages("tables", game="cribbage")), containing(waiting), "the tables")
    stranger.ok("join", table=created["table"])
    playing = {**entry, "players": [stranger.name, client.name], "state": "playing"}
    expect(stranger.ok("tables", mine=True), {"tables": [playing]})


@section.check
def the_list_can_be_narrowed(server: ServerUnderTest) -> None:
    """`game`, `mine` and `state` narrow the list."""
    client = server.player()
    waiting, playing = client.create("cribbage", "me", "open"), client.create("pairs", "me")
    expect(_ids(client, mine=True, state="waiting"), [waiting], "the waiting tables")
    expect(_ids(client, mine=True, state="playing"), [playing], "the playing tables")
    expect(_ids(client, mine=True, game="pairs"), [playing], "the tables of pairs")


@section.check
def finished_tables_are_listed_only_to_their_players(server: ServerUnderTest) -> None:
    """Finished tables are listed only when asked for, and only the sender's own."""
    client = server.player()
    table = client.create("pairs", "me", private=False)
    client.ok("resign", table=table)
    expect(_ids(client), without(table), "the tables listed")
    expect(
        client.ok("tables", state="finished"), {"tables": [{"table": table, "state": "finished"}]}
    )
    expect(server.player().ok("tables", state="finished"), {"tables": []})


@section.check
def tables_come_newest_first_in_pages(server: ServerUnderTest) -> None:
    """`tables` lists the public tables and the sender's own, newest first, 100 to a page."""
    server.need_loopback()
    client = server.player()
    ids = client.send_all("create", [{"game": "pairs", "seats": ["me"], "private": True}] * 101)
    oldest, *newer = [client.reply(type="ok", id=id, table=str)["table"] for id in ids]
    page = [{"table": table} for table in reversed(newer)]
    expect(client.ok("tables", mine=True), {"tables": page, "more": True})
    last_page = client.ok("tables", mine=True, after=newer[0])
    expect(last_page, {"tables": [{"table": oldest}], "more": False})


@section.check
def a_watcher_follows_the_game(server: ServerUnderTest) -> None:
    """A watcher gets the table's public events and its result."""
    first, second, table = server.two_player_game()
    watcher = server.player()
    fields = {"players": [first.name, second.name], "commit": first.push("seated").get("commit")}
    expect(watcher.ok("watch", table=table), {**fields, "view": {"phase": "discard", "hand": []}})
    first.ok("resign", table=table)
    watcher.push("event", table=table, kind="resigned")
    watcher.push("result", table=table)
    watcher.no_push("prompt", "seated")


@section.check
def watching_a_finished_game_brings_its_result(server: ServerUnderTest) -> None:
    """If the game is over, the result comes at once."""
    first, _, table = server.two_player_game()
    first.ok("resign", table=table)
    result = first.push("result", table=table)
    same = {field: result[field] for field in ("reason", "scores", "winners", "seed")}
    expect(server.watcher(table).push("result", table=table), same)


@section.check
def a_creator_with_no_seat_watches(server: ServerUnderTest) -> None:
    """A creator who takes no seat is a watcher."""
    creator, player = server.player(), server.player()
    table = creator.create("pairs", "open")
    player.ok("join", table=table)
    player.ok("resign", table=table)
    creator.push("event", table=table, kind="start")
    creator.push("result", table=table)
    creator.no_push("prompt", "seated")


@section.check
def leaving_frees_a_seat_or_ends_watching(server: ServerUnderTest) -> None:
    """Ends watching, or frees a seat before the start."""
    creator, leaver = server.player(), server.player()
    table = creator.create("gambler", "me", "open", "open")
    watcher = server.watcher(table)
    leaver.ok("join", table=table)
    for client in (leaver, watcher):
        client.ok("leave", table=table)
    expect([creator.ok("join", table=table)["seat"] for _ in range(2)], [1, 2], "the seats taken")
    for client in (leaver, watcher):
        client.no_push("event", kind="start")


@section.check
def a_running_game_cannot_be_left(server: ServerUnderTest) -> None:
    """A seat in a running game cannot be left: `not_allowed`."""
    first, _, table = server.two_player_game()
    first.refused("not_allowed", "leave", table=table)
    first.act(first.prompt(table))


@section.check
def view_shows_the_lowest_seat_by_default(server: ServerUnderTest) -> None:
    """The view from one of the sender's seats, by default the lowest, or else a watcher's view."""
    client = server.player()
    table = client.create("hearts", "open", "me", "me", "me")
    server.player().ok("join", table=table)
    expect(client.view(table), client.prompt(table, seat=1)["view"], "the view")
    expect(client.view(table, seat=3), client.prompt(table, seat=3)["view"], "the view")
    expect(server.watcher(table).view(table), {"phase": "pass", "hand": []}, "the view")


@section.check
def talk_reaches_everyone(server: ServerUnderTest) -> None:
    """Talk from a seat reaches everyone at the table as a `say` event, with `seat` and `text`."""
    first, second, table = server.two_player_game()
    watcher, words = server.watcher(table), 'Bonne "chance", é ♠'
    second.ok("say", table=table, text=words)
    for client in (first, second, watcher):
        expect(client.push("event", table=table, kind="say"), {"seat": 1, "text": words})


@section.check
def an_event_comes_once_to_a_connection(server: ServerUnderTest) -> None:
    """A connection gets an event once, however many seats it holds."""
    client = server.player()
    table = client.create("hearts", *["me"] * 4)
    client.ok("say", table=table, text="Once")
    client.ok("resign", table=table, seat=0)
    client.push("result", table=table)
    for kind in ("start", "say"):
        expect(client.seen("event", kind=kind), [dict], f"the `{kind}` events")


@section.check
def one_connection_plays_many_tables(server: ServerUnderTest) -> None:
    """A connection can play at many tables at once."""
    client = server.player()
    setup = {"layout": FIVE_PIECES}
    squares = {client.create("chessguess", "me", setup=setup): square for square in ("a1", "h8")}
    for table in reversed(squares):
        client.act(client.prompt(table), f"query {squares[table]}")
    for table, square in squares.items():
        expect(client.prompt(table), {"view": {"queries": Exactly({square: int})}})
