"""Making, finding, joining and watching tables."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import Exactly, containing, expect, text, without
from parlour_clients.conformance.referees.stacks import FIVE_PIECES
from parlour_clients.conformance.server.peer import Peer
from parlour_clients.conformance.server.subject import Server

section: Section[Server] = Section(7, "tables")

# With no difference of letter case, fewer than 9 characters cannot hold 50 bits.
_PRIVATE_ID = text(r"\A.{9,}\Z")


def _ids(peer: Peer, **filters: object) -> list[str]:
    return [entry["table"] for entry in peer.ok("tables", **filters)["tables"]]


@section.check
def each_seat_is_announced_once(server: Server) -> None:
    """Sent once for each seat that the player gets, and again after a `login` that resumes."""
    peer = server.player()
    created = peer.ok("create", game="gambler", seats=["me", "open", "me"], private=True)
    for seat in (0, 2):
        told = {"game": "gambler", "commit": created.get("commit"), "fixed": False}
        seated = peer.push("seated", table=created["table"], seat=seat)
        expect(seated, {**told, "players": [peer.name, None, peer.name]})
    peer.no_push("seated")


@section.check
def the_game_starts_when_the_table_is_full(server: Server) -> None:
    """The game starts as soon as no seat is open."""
    first, second = server.player(), server.player()
    table = first.create("cribbage", "me", "open")
    expect(first.ok("view", table=table), {"view": None, "players": [first.name, None]})
    first.no_push("prompt")
    second.ok("join", table=table)
    for seat, peer in enumerate((first, second)):
        expect(
            peer.push("event", table=table, kind="start"), {"players": [first.name, second.name]}
        )
        expect(peer.prompt(table), {"game": "cribbage", "seat": seat})


@section.check
def join_takes_the_named_seat_or_the_first(server: Server) -> None:
    """Takes the open seat that it names, or else the first open seat."""
    table = server.player().create("hearts", "me", "open", "open", "open")
    expect(server.player().ok("join", table=table, seat=2), {"seat": 2})
    late = server.player()
    for seat in (2, 4):
        late.refused(str, "join", table=table, seat=seat)
    expect(late.ok("join", table=table), {"seat": 1})
    expect(server.player().ok("join", table=table), {"seat": 3})


@section.check
def labels_stand_for_names(server: Server) -> None:
    """A label has up to 20 characters, and is the name shown at the table."""
    first, second = server.player(), server.player()
    table = first.create("cribbage", {"player": "me", "label": "Alice"}, "open")
    second.refused("bad_request", "join", table=table, label="x" * 21)
    second.ok("join", table=table, label="é" * 20)
    expect(first.push("event", table=table, kind="start"), {"players": ["Alice", "é" * 20]})


@section.check
def ids_are_new_and_of_either_case(server: Server) -> None:
    """A table's id is a short string that is never used again, and it may be written in any
    letter case."""
    peer = server.player()
    tables = [peer.create("pairs", "me", private=private) for private in (True, False, False)]
    expect(len({table.lower() for table in tables}), 3, "the number of different ids")
    for table in tables:
        peer.ok("view", table=table.upper())
        peer.ok("resign", table=table.lower())


@section.check
def a_private_table_is_not_listed(server: Server) -> None:
    """A `private` table is not listed to others: its id has at least 50 random bits, and is the
    invitation."""
    table = server.player().create("cribbage", "me", "open")
    expect(table, _PRIVATE_ID, "the id")
    stranger = server.player()
    expect(_ids(stranger), without(table), "the tables listed")
    stranger.ok("join", table=table)


@section.check
def a_public_table_is_listed(server: Server) -> None:
    """In `players`, an open seat is `null`."""
    peer, stranger = server.player(), server.player()
    created = peer.ok("create", game="cribbage", seats=["open", "me"])
    entry = {"table": created["table"], "game": "cribbage", "commit": created.get("commit")}
    waiting = {**entry, "players": [None, peer.name], "state": "waiting"}
    expect(list(stranger.listed("tables", game="cribbage")), containing(waiting), "the tables")
    stranger.ok("join", table=created["table"])
    playing = {**entry, "players": [stranger.name, peer.name], "state": "playing"}
    expect(stranger.ok("tables", mine=True), {"tables": [playing]})


@section.check
def the_list_can_be_narrowed(server: Server) -> None:
    """`game`, `mine` and `state` narrow the list."""
    peer = server.player()
    waiting, playing = peer.create("cribbage", "me", "open"), peer.create("pairs", "me")
    expect(_ids(peer, mine=True, state="waiting"), [waiting], "the waiting tables")
    expect(_ids(peer, mine=True, state="playing"), [playing], "the playing tables")
    expect(_ids(peer, mine=True, game="pairs"), [playing], "the tables of pairs")


@section.check
def finished_tables_are_listed_only_to_their_players(server: Server) -> None:
    """Finished tables are listed only when asked for, and only the sender's own."""
    peer = server.player()
    table = peer.create("pairs", "me", private=False)
    peer.ok("resign", table=table)
    expect(_ids(peer), without(table), "the tables listed")
    expect(peer.ok("tables", state="finished"), {"tables": [{"table": table, "state": "finished"}]})
    expect(server.player().ok("tables", state="finished"), {"tables": []})


@section.check
def tables_come_newest_first_in_pages(server: Server) -> None:
    """`tables` lists the public tables and the sender's own, newest first, 100 to a page."""
    server.need_loopback()
    peer = server.player()
    ids = peer.send_all("create", [{"game": "pairs", "seats": ["me"], "private": True}] * 101)
    oldest, *newer = [peer.reply(type="ok", id=id, table=str)["table"] for id in ids]
    page = [{"table": table} for table in reversed(newer)]
    expect(peer.ok("tables", mine=True), {"tables": page, "more": True})
    last_page = peer.ok("tables", mine=True, after=newer[0])
    expect(last_page, {"tables": [{"table": oldest}], "more": False})


@section.check
def a_watcher_follows_the_game(server: Server) -> None:
    """A watcher gets the table's public events and its result."""
    first, second, table = server.duel()
    watcher = server.player()
    told = {"players": [first.name, second.name], "commit": first.push("seated").get("commit")}
    expect(watcher.ok("watch", table=table), {**told, "view": {"phase": "discard", "hand": []}})
    first.ok("resign", table=table)
    watcher.push("event", table=table, kind="resigned")
    watcher.push("result", table=table)
    watcher.no_push("prompt", "seated")


@section.check
def watching_a_finished_game_brings_its_result(server: Server) -> None:
    """If the game is over, the result comes at once."""
    first, _, table = server.duel()
    first.ok("resign", table=table)
    result = first.push("result", table=table)
    same = {field: result[field] for field in ("reason", "scores", "winners", "seed")}
    expect(server.watcher(table).push("result", table=table), same)


@section.check
def a_creator_with_no_seat_watches(server: Server) -> None:
    """A creator who takes no seat is a watcher."""
    creator, player = server.player(), server.player()
    table = creator.create("pairs", "open")
    player.ok("join", table=table)
    player.ok("resign", table=table)
    creator.push("event", table=table, kind="start")
    creator.push("result", table=table)
    creator.no_push("prompt", "seated")


@section.check
def leaving_frees_a_seat_or_ends_watching(server: Server) -> None:
    """Ends watching, or frees a seat before the start."""
    creator, fickle = server.player(), server.player()
    table = creator.create("gambler", "me", "open", "open")
    watcher = server.watcher(table)
    fickle.ok("join", table=table)
    for peer in (fickle, watcher):
        peer.ok("leave", table=table)
    expect([creator.ok("join", table=table)["seat"] for _ in range(2)], [1, 2], "the seats taken")
    for peer in (fickle, watcher):
        peer.no_push("event", kind="start")


@section.check
def a_running_game_cannot_be_left(server: Server) -> None:
    """A seat in a running game cannot be left: `not_allowed`."""
    first, _, table = server.duel()
    first.refused("not_allowed", "leave", table=table)
    first.act(first.prompt(table))


@section.check
def view_shows_the_lowest_seat_by_default(server: Server) -> None:
    """The view from one of the sender's seats, by default the lowest, or else a watcher's view."""
    peer = server.player()
    table = peer.create("hearts", "open", "me", "me", "me")
    server.player().ok("join", table=table)
    expect(peer.view(table), peer.prompt(table, seat=1)["view"], "the view")
    expect(peer.view(table, seat=3), peer.prompt(table, seat=3)["view"], "the view")
    expect(server.watcher(table).view(table), {"phase": "pass", "hand": []}, "the view")


@section.check
def talk_reaches_everyone(server: Server) -> None:
    """Talk from a seat reaches everyone at the table as a `say` event, with `seat` and `text`."""
    first, second, table = server.duel()
    watcher, words = server.watcher(table), 'Bonne "chance", é ♠'
    second.ok("say", table=table, text=words)
    for peer in (first, second, watcher):
        expect(peer.push("event", table=table, kind="say"), {"seat": 1, "text": words})


@section.check
def an_event_comes_once_to_a_connection(server: Server) -> None:
    """A connection gets an event once, however many seats it holds."""
    peer = server.player()
    table = peer.create("hearts", *["me"] * 4)
    peer.ok("say", table=table, text="Once")
    peer.ok("resign", table=table, seat=0)
    peer.push("result", table=table)
    for kind in ("start", "say"):
        expect(peer.seen("event", kind=kind), [dict], f"the `{kind}` events")


@section.check
def one_connection_plays_many_tables(server: Server) -> None:
    """A connection can play at many tables at once."""
    peer = server.player()
    setup = {"layout": FIVE_PIECES}
    squares = {peer.create("chessguess", "me", setup=setup): square for square in ("a1", "h8")}
    for table in reversed(squares):
        peer.act(peer.prompt(table), f"query {squares[table]}")
    for table, square in squares.items():
        expect(peer.prompt(table), {"view": {"queries": Exactly({square: int})}})
