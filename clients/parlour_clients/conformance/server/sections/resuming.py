"""Checks of disconnecting and logging in again."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import AnyOrder, expect
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(5, "resuming")


@section.check
def seats_and_prompts_come_back(server: ServerUnderTest) -> None:
    """After a login as an existing player, the server sends `seated` for each of their seats in
    unfinished games, and their open prompts, each with the `turn` that it had."""
    client = server.player()
    hearts, waiting = client.create("hearts", *["me"] * 4), client.create("cribbage", "open", "me")
    answered, *still_open = [client.prompt(hearts, seat=seat) for seat in range(4)]
    client.act(answered)
    client.disconnect()
    again = server.player(token=client.token)
    for table, seat in [(waiting, 1), *((hearts, seat) for seat in range(4))]:
        again.push("seated", table=table, seat=seat)
    for prompt in still_open:
        same = {field: prompt[field] for field in ("turn", "legal")}
        expect(again.prompt(hearts, seat=prompt["seat"]), same, "the prompt")
    again.no_push("prompt")
    again.act(still_open[0])


@section.check
def many_games_come_back_at_once(server: ServerUnderTest) -> None:
    """These go out as fast as the connection takes them."""
    client = server.player()
    tables = [client.create("hearts", *["me"] * 4) for _ in range(10)]
    again = server.player(token=client.token)
    resumed = [again.push("prompt")["table"] for _ in range(40)]
    expect(resumed, AnyOrder(tables * 4), "the tables that prompted")


@section.check
def a_game_that_ended_meanwhile_is_found(server: ServerUnderTest) -> None:
    """Games that ended in the meantime are found with `tables` and `watch`."""
    first, second, table = server.two_player_game()
    first.disconnect()
    second.ok("resign", table=table)
    again = server.player(token=first.token)
    expect(again.ok("tables", state="finished"), {"tables": [{"table": table}]})
    again.no_push("seated")
    again.ok("watch", table=table)
    expect(again.push("result", table=table), {"winners": [0]})


@section.check
def the_newest_connection_wins(server: ServerUnderTest) -> None:
    """A player has one connection, the newest: the older one gets `bye` with the reason
    `replaced`."""
    older = server.player()
    newer = server.player(token=older.token)
    expect(older.push("bye"), {"reason": "replaced"})
    older.connection.read_to_end()
    newer.no_push("bye")


@section.check
def a_former_player_keeps_their_seats(server: ServerUnderTest) -> None:
    """When a connection logs in as somebody else, the player that it was before keeps their
    seats."""
    client, other = server.player(), server.player()
    token, table = client.token, client.create("pairs", "me")
    client.login(token=other.token)
    client.refused("not_seated", "resign", table=table)
    server.player(token=token).prompt(table)


@section.check
def quitting_keeps_the_seats(server: ServerUnderTest) -> None:
    """The server replies and then closes, and the player keeps their seats."""
    client = server.player()
    table = client.create("pairs", "me")
    client.ok("quit")
    client.connection.read_to_end()
    server.player(token=client.token).prompt(table)


@section.check
def the_table_hears_of_away_and_back(server: ServerUnderTest) -> None:
    """The seat's player lost their connection, or has one again."""
    first, second, table = server.two_player_game()
    second.connection.close()
    expect(first.push("event", table=table, kind="away"), {"seat": 1})
    server.player(token=second.token)
    expect(first.push("event", table=table, kind="back"), {"seat": 1})
