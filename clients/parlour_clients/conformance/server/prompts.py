"""Prompts, and the actions that answer them."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import AnyOrder, Message, expect
from parlour_clients.conformance.referees.referee import PACK
from parlour_clients.conformance.referees.stacks import BY_RANK, FIVE_PIECES
from parlour_clients.conformance.server.peer import Peer, answer
from parlour_clients.conformance.server.subject import Server

section: Section[Server] = Section(8, "prompts")


def _pairs(peer: Peer) -> Message:
    return peer.prompt(peer.create("pairs", "me", setup={"decks": [BY_RANK]}))


def _hearts(peer: Peer) -> list[Message]:
    """The prompts to pass. Seat 0 holds the AC, 5C, 9C, KC, 4D, 8D, QD, 3H, 7H, JH, 2S, 6S, TS."""
    table = peer.create("hearts", *["me"] * 4, setup={"decks": [PACK]})
    return [peer.prompt(table, seat=seat) for seat in range(4)]


@section.check
def open_prompts_outlive_other_moves(server: Server) -> None:
    """Several prompts may be open at once, as in the pass at hearts, and other seats' moves never
    make an open prompt stale."""
    peer = server.player()
    prompts = _hearts(peer)
    for seat in (2, 0, 3, 1):
        peer.act(prompts[seat])
    expect(peer.prompt(prompts[0]["table"]), {"view": {"phase": "play"}})


@section.check
def no_two_prompts_share_a_turn(server: Server) -> None:
    """An integer that no other prompt at the table has."""
    peer = server.player()
    table = peer.create("cribbage", "me", "me", options={"hands": 2})
    turns: list[int] = []
    while (prompt := peer.next_step(table))["type"] == "prompt":
        turns.append(prompt["turn"])
        expect(turns.count(prompt["turn"]), 1, f"the number of prompts with turn {prompt['turn']}")
        peer.act(prompt)


@section.check
def a_forced_move_is_prompted(server: Server) -> None:
    """It is prompted even when it has only one legal action."""
    peer = server.player()
    for prompt in _hearts(peer):
        peer.act(prompt)
    expect(peer.push("prompt"), {"legal": ["play 2C"]})


@section.check
def other_spellings_are_taken(server: Server) -> None:
    """Besides the canonical spelling, `act` takes any letter case, cards or letters in any order,
    `10` for `T`, and suit symbols."""
    peer = server.player()
    for spelling in ("PASS 5c 4d ts", "pass TS 5C 4D", "pass 5C 4D 10S", "pass 5♣ 4♦ T♠"):
        first, *others = _hearts(peer)
        peer.act(first, spelling)
        for prompt in others:
            peer.act(prompt)
        view = peer.view(first["table"], seat=1)
        expect(view, {"received": AnyOrder(["5C", "4D", "TS"])}, "the view")
    peer.act(_pairs(peer), "Pair b a")
    table = peer.create("chessguess", "me", setup={"layout": FIVE_PIECES})
    peer.act(peer.prompt(table), "GUESS q D4")
    expect(peer.prompt(table), {"view": {"found": {"d4": "Q"}}})


@section.check
def an_illegal_action_leaves_the_prompt_open(server: Server) -> None:
    """After an illegal action, the prompt is still open."""
    peer = server.player()
    prompt = _pairs(peer)
    for action in ("pair A O", "pair A", "pair A Z", "play QS", "dance"):
        peer.refused("illegal_action", "act", **answer(prompt, action))
    expect(peer.view(prompt["table"]), prompt["view"], "the view")
    peer.act(prompt)


@section.check
def an_act_is_checked_in_order(server: Server) -> None:
    """An `act` is checked in this order:"""
    first, _, table = server.duel()
    stranger, turn = server.player(), first.prompt(table)["turn"]
    wrong = {"turn": turn + 1000, "action": "dance"}
    stranger.refused("unknown_table", "act", table="nosuchtable0", **wrong)
    stranger.refused("not_seated", "act", table=table, **wrong)
    first.refused("stale_turn", "act", table=table, **wrong)
    first.refused("illegal_action", "act", table=table, turn=turn, action="dance")


@section.check
def only_an_open_prompt_of_ones_own_can_be_answered(server: Server) -> None:
    """`stale_turn`: `turn` is not that of one of the sender's open prompts."""
    first, second, table = server.duel()
    prompt = second.prompt(table)
    first.refused("stale_turn", "act", **answer(prompt))
    second.act(prompt)
    first.refused("stale_turn", "act", **answer(prompt))
    second.refused("stale_turn", "act", **answer(prompt, *prompt["legal"][-1:]))


@section.check
def a_retry_is_not_played_twice(server: Server) -> None:
    """A repeat of a seat's last accepted `act`, with the same `turn` and action, gets `ok` and
    changes nothing."""
    peer = server.player()
    first = _pairs(peer)
    peer.act(first, "pair A B")
    second = peer.prompt(first["table"])
    peer.act(first, "pair A B")
    expect(peer.view(first["table"]), second["view"], "the view")
    peer.act(second, "pair A B")
    peer.refused("stale_turn", "act", **answer(first, "pair A B"))


@section.check
def a_retry_is_safe_after_the_end(server: Server) -> None:
    """That holds after the game has ended, and after the server has restarted."""
    peer = server.player()
    table = peer.create("chessguess", "me", setup={"layout": FIVE_PIECES})
    for square, piece in FIVE_PIECES.items():
        last = answer(peer.prompt(table), f"guess {piece} {square}")
        peer.ok("act", **last)
    peer.push("result", table=table)
    peer.hang_up()
    again = server.player(token=peer.token)
    again.ok("act", **last)
    again.no_push("result")
