"""Checks of prompts, and of the actions that answer them."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import AnyOrder, Message, expect
from parlour_clients.conformance.referees.fixed_setups import BY_RANK, FIVE_PIECES
from parlour_clients.conformance.referees.referee import PACK
from parlour_clients.conformance.server.json_client import JsonClient, act_fields
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(8, "prompts")


def _pairs(client: JsonClient) -> Message:
    return client.prompt(client.create("pairs", "me", setup={"decks": [BY_RANK]}))


def _hearts(client: JsonClient) -> list[Message]:
    """The prompts to pass. Seat 0 holds the AC, 5C, 9C, KC, 4D, 8D, QD, 3H, 7H, JH, 2S, 6S, TS."""
    table = client.create("hearts", *["me"] * 4, setup={"decks": [PACK]})
    return [client.prompt(table, seat=seat) for seat in range(4)]


@section.check
def open_prompts_outlive_other_moves(server: ServerUnderTest) -> None:
    """Several prompts may be open at once, as in the pass at hearts, and other seats' moves never
    make an open prompt stale."""
    client = server.player()
    prompts = _hearts(client)
    for seat in (2, 0, 3, 1):
        client.act(prompts[seat])
    expect(client.prompt(prompts[0]["table"]), {"view": {"phase": "play"}})


@section.check
def no_two_prompts_share_a_turn(server: ServerUnderTest) -> None:
    """An integer that no other prompt at the table has."""
    client = server.player()
    table = client.create("cribbage", "me", "me", options={"hands": 2})
    turns: list[int] = []
    while (prompt := client.next_step(table))["type"] == "prompt":
        turns.append(prompt["turn"])
        expect(turns.count(prompt["turn"]), 1, f"the number of prompts with turn {prompt['turn']}")
        client.act(prompt)


@section.check
def a_forced_move_is_prompted(server: ServerUnderTest) -> None:
    """It is prompted even when it has only one legal action."""
    client = server.player()
    for prompt in _hearts(client):
        client.act(prompt)
    expect(client.push("prompt"), {"legal": ["play 2C"]})


@section.check
def other_spellings_are_taken(server: ServerUnderTest) -> None:
    """Besides the canonical spelling, `act` takes any letter case, cards or letters in any order,
    `10` for `T`, and suit symbols."""
    client = server.player()
    for spelling in ("PASS 5c 4d ts", "pass TS 5C 4D", "pass 5C 4D 10S", "pass 5♣ 4♦ T♠"):
        first, *others = _hearts(client)
        client.act(first, spelling)
        for prompt in others:
            client.act(prompt)
        view = client.view(first["table"], seat=1)
        expect(view, {"received": AnyOrder(["5C", "4D", "TS"])}, "the view")
    client.act(_pairs(client), "Pair b a")
    table = client.create("chessguess", "me", setup={"layout": FIVE_PIECES})
    client.act(client.prompt(table), "GUESS q D4")
    expect(client.prompt(table), {"view": {"found": {"d4": "Q"}}})


@section.check
def an_illegal_action_leaves_the_prompt_open(server: ServerUnderTest) -> None:
    """After an illegal action, the prompt is still open."""
    client = server.player()
    prompt = _pairs(client)
    for action in ("pair A O", "pair A", "pair A Z", "play QS", "dance"):
        client.refused("illegal_action", "act", **act_fields(prompt, action))
    expect(client.view(prompt["table"]), prompt["view"], "the view")
    client.act(prompt)


@section.check
def an_act_is_checked_in_order(server: ServerUnderTest) -> None:
    """An `act` is checked in this order:"""
    first, _, table = server.two_player_game()
    stranger, turn = server.player(), first.prompt(table)["turn"]
    wrong = {"turn": turn + 1000, "action": "dance"}
    stranger.refused("unknown_table", "act", table="nosuchtable0", **wrong)
    stranger.refused("not_seated", "act", table=table, **wrong)
    first.refused("stale_turn", "act", table=table, **wrong)
    first.refused("illegal_action", "act", table=table, turn=turn, action="dance")


@section.check
def only_an_open_prompt_of_ones_own_can_be_answered(server: ServerUnderTest) -> None:
    """`stale_turn`: `turn` is not that of one of the sender's open prompts."""
    first, second, table = server.two_player_game()
    prompt = second.prompt(table)
    first.refused("stale_turn", "act", **act_fields(prompt))
    second.act(prompt)
    first.refused("stale_turn", "act", **act_fields(prompt))
    second.refused("stale_turn", "act", **act_fields(prompt, *prompt["legal"][-1:]))


@section.check
def a_retry_is_not_played_twice(server: ServerUnderTest) -> None:
    """A repeat of a seat's last accepted `act`, with the same `turn` and action, gets `ok` and
    changes nothing."""
    client = server.player()
    first = _pairs(client)
    client.act(first, "pair A B")
    second = client.prompt(first["table"])
    client.act(first, "pair A B")
    expect(client.view(first["table"]), second["view"], "the view")
    client.act(second, "pair A B")
    client.refused("stale_turn", "act", **act_fields(first, "pair A B"))


@section.check
def a_retry_is_safe_after_the_end(server: ServerUnderTest) -> None:
    """That holds after the game has ended, and after the server has restarted."""
    client = server.player()
    table = client.create("chessguess", "me", setup={"layout": FIVE_PIECES})
    for square, piece in FIVE_PIECES.items():
        last = act_fields(client.prompt(table), f"guess {piece} {square}")
        client.ok("act", **last)
    client.push("result", table=table)
    client.disconnect()
    again = server.player(token=client.token)
    again.ok("act", **last)
    again.no_push("result")
