"""Checks of resigning, results and records."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import AnyOrder, Each, expect, other_than
from parlour_clients.conformance.server.json_client import act_fields
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(10, "ends")


@section.check
def resigning_ends_a_game_of_two(server: ServerUnderTest) -> None:
    """Otherwise a resignation ends the game, and the best of the other seats win."""
    first, second, table = server.two_player_game(setup={"scores": [100, 70]})
    first.ok("resign", table=table)
    for client in (first, second):
        expect(client.push("event", table=table, kind="resigned"), {"seat": 0})
        fields = {"game": "cribbage", "players": [first.name, second.name], "scores": [100, 70]}
        ending = {"reason": "resigned", "resigned": [0], "winners": [1]}
        expect(client.push("result", table=table), fields | ending)


@section.check
def the_best_of_the_rest_win(server: ServerUnderTest) -> None:
    """A seat that resigned never wins."""
    client = server.player()
    for game, scores in (("hearts", [20, 5, 20, 60]), ("gambler", [500, 900, 500, 300])):
        table = client.create(game, *["me"] * 4, setup={"scores": scores})
        client.ok("resign", table=table, seat=1)
        ending = {"scores": scores, "resigned": [1], "winners": AnyOrder([0, 2])}
        expect(client.push("result", table=table), ending)


@section.check
def a_player_with_several_seats_names_one(server: ServerUnderTest) -> None:
    """A player who holds several seats must say which one resigns."""
    client = server.player()
    client.refused(str, "resign", table=client.create("cribbage", "me", "me"))
    client.no_push("result")


@section.check
def tyro_takes_over_a_resigned_seat(server: ServerUnderTest) -> None:
    """Play goes on after a resignation if the game has three or more seats, somebody other than
    the resigner and the house is still playing, and the house is up: `tyro` takes the seat, and
    the resigner watches."""
    server.need_house()
    stayer, resigner = server.player(), server.player()
    fields = {"options": {"hands": 1}, "setup": {"scores": [50, 50, 50, 0]}}
    table = stayer.create("hearts", "me", "me", "me", "open", **fields)
    resigner.ok("join", table=table)
    last_prompt = resigner.prompt(table)
    resigner.ok("resign", table=table)
    resigner.refused(str, "act", **act_fields(last_prompt))
    while (step := stayer.next_step(table))["type"] == "prompt":
        stayer.act(step)
    expect(step, {"reason": "finished", "resigned": [3], "winners": other_than([])})
    expect(step, {"winners": Each(other_than(3))})
    expect(resigner.next_step(table), {"type": "result"}, "the resigner's next message")


@section.check
def the_house_does_not_play_on_alone(server: ServerUnderTest) -> None:
    """Otherwise a resignation ends the game, and the best of the other seats win."""
    server.need_house()
    client = server.player()
    table = client.create("hearts")
    client.ok("resign", table=table)
    expect(
        client.push("result", table=table), {"reason": "resigned", "winners": AnyOrder([1, 2, 3])}
    )


@section.check
def a_result_is_the_last_word(server: ServerUnderTest) -> None:
    """The game is over, and the table sends nothing more."""
    first, second, table = server.two_player_game()
    prompt = second.prompt(table)
    first.ok("resign", table=table)
    first.disconnect()
    result = second.push("result", table=table)
    second.refused("stale_turn", "act", **act_fields(prompt))
    second.refused(str, "resign", table=table)
    pushes = second.seen("event", "prompt", "result", "seated")
    expect(pushes[pushes.index(result) + 1 :], [], "what followed the result")


@section.check
def a_record_waits_for_the_end(server: ServerUnderTest) -> None:
    """Until the game ends it is `not_allowed`."""
    first, second, table = server.two_player_game()
    first.refused("not_allowed", "record", table=table)
    second.ok("resign", table=table)
    for client in (first, second):
        client.ok("record", table=table)
