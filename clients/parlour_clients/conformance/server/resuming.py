"""Going away, and coming back."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import AnyOrder, expect
from parlour_clients.conformance.server.subject import Server

section: Section[Server] = Section(5, "resuming")


@section.check
def seats_and_prompts_come_back(server: Server) -> None:
    """After a login as an existing player, the server sends `seated` for each of their seats in
    unfinished games, and their open prompts, each with the `turn` that it had."""
    peer = server.player()
    hearts, waiting = peer.create("hearts", *["me"] * 4), peer.create("cribbage", "open", "me")
    answered, *still_open = [peer.prompt(hearts, seat=seat) for seat in range(4)]
    peer.act(answered)
    peer.hang_up()
    again = server.player(token=peer.token)
    for table, seat in [(waiting, 1), *((hearts, seat) for seat in range(4))]:
        again.push("seated", table=table, seat=seat)
    for prompt in still_open:
        same = {field: prompt[field] for field in ("turn", "legal")}
        expect(again.prompt(hearts, seat=prompt["seat"]), same, "the prompt")
    again.no_push("prompt")
    again.act(still_open[0])


@section.check
def many_games_come_back_at_once(server: Server) -> None:
    """These go out as fast as the connection takes them."""
    peer = server.player()
    tables = [peer.create("hearts", *["me"] * 4) for _ in range(10)]
    again = server.player(token=peer.token)
    resumed = [again.push("prompt")["table"] for _ in range(40)]
    expect(resumed, AnyOrder(tables * 4), "the tables that prompted")


@section.check
def a_game_that_ended_meanwhile_is_found(server: Server) -> None:
    """Games that ended in the meantime are found with `tables` and `watch`."""
    first, second, table = server.duel()
    first.hang_up()
    second.ok("resign", table=table)
    again = server.player(token=first.token)
    expect(again.ok("tables", state="finished"), {"tables": [{"table": table}]})
    again.no_push("seated")
    again.ok("watch", table=table)
    expect(again.push("result", table=table), {"winners": [0]})


@section.check
def the_newest_connection_wins(server: Server) -> None:
    """A player has one connection, the newest: the older one gets `bye` with the reason
    `replaced`."""
    older = server.player()
    newer = server.player(token=older.token)
    expect(older.push("bye"), {"reason": "replaced"})
    older.wire.read_to_end()
    newer.no_push("bye")


@section.check
def a_former_player_keeps_their_seats(server: Server) -> None:
    """When a connection logs in as somebody else, the player that it was before keeps their
    seats."""
    peer, other = server.player(), server.player()
    token, table = peer.token, peer.create("pairs", "me")
    peer.login(token=other.token)
    peer.refused("not_seated", "resign", table=table)
    server.player(token=token).prompt(table)


@section.check
def quitting_keeps_the_seats(server: Server) -> None:
    """The server replies and then closes, and the player keeps their seats."""
    peer = server.player()
    table = peer.create("pairs", "me")
    peer.ok("quit")
    peer.wire.read_to_end()
    server.player(token=peer.token).prompt(table)


@section.check
def the_table_hears_of_away_and_back(server: Server) -> None:
    """The seat's player lost their connection, or has one again."""
    first, second, table = server.duel()
    second.wire.close()
    expect(first.push("event", table=table, kind="away"), {"seat": 1})
    server.player(token=second.token)
    expect(first.push("event", table=table, kind="back"), {"seat": 1})
