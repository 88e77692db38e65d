"""Checks of seeds, commitments, salts and fixed tables."""

from hashlib import sha256
from typing import Any

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import (
    AnyOrder,
    Message,
    containing,
    describe,
    expect,
    other_than,
)
from parlour_clients.conformance.referees import REFEREES
from parlour_clients.conformance.referees.referee import PACK
from parlour_clients.conformance.server.json_client import JsonClient
from parlour_clients.conformance.server.required_fields import SHA_256
from parlour_clients.conformance.server.server_under_test import ServerUnderTest, new_name

section: Section[ServerUnderTest] = Section(11, "deals")


def _resign(client: JsonClient, table: str) -> Message:
    client.ok("resign", table=table, seat=0)
    return client.push("result", table=table)


def _hand(client: JsonClient, table: str) -> Any:
    return client.prompt(table, seat=0)["view"].get("hand")


def _fair_deal(client: JsonClient, salt: str | None) -> tuple[Any, Any]:
    """Seat 0's hand at a fair table, and at a table fixed with the seed that the first reveals."""
    fair = client.create("hearts", "me", "me", "me", "open")
    client.ok("join", table=fair, salt=salt)
    result = _resign(client, fair)
    expect(result, {"seed": str})
    return _hand(client, fair), _hand(
        client, client.create("hearts", *["me"] * 4, seed=result["seed"])
    )


@section.check
def the_seed_fits_the_commitment(server: ServerUnderTest) -> None:
    """`commit` is the SHA-256 of the seed's text, in hex."""
    client = server.player()
    created = client.ok("create", game="pairs", seats=["me"], private=True)
    expect(created, {"commit": SHA_256})
    result = _resign(client, created["table"])
    expect(result, {"seed": SHA_256})
    digest = sha256(result["seed"].encode()).hexdigest()
    expect(created["commit"].lower(), digest, "the commitment")


@section.check
def each_table_has_a_secret_seed(server: ServerUnderTest) -> None:
    """For any other table the server draws a secret seed of 256 bits, written in hex."""
    client = server.player()
    table = client.create("chessguess", "me")
    client.act(client.prompt(table))
    for type in ("view", "watch", "record"):
        client.ask(type, table=table)
    client.ok("tables", mine=True)
    before_the_end = list(client.received)
    result = _resign(client, table)
    expect(result, {"seed": SHA_256})
    early = [message for message in before_the_end if result["seed"] in describe(message)]
    expect(early, [], "the messages that gave the seed away")
    expect(_resign(client, client.create("pairs", "me")), {"seed": other_than(result["seed"])})


@section.check
def salts_are_revealed_by_seat(server: ServerUnderTest) -> None:
    """The `result` reveals `seed`, and `salts` with one for each seat, `""` where none was
    given."""
    creator, joiner = server.player(), server.player()
    table = creator.create("cribbage", "me", "open")
    joiner.ok("join", table=table, salt=" Pepper ♠")
    revealed = {"seed": _resign(creator, table).get("seed"), "salts": ["", " Pepper ♠"]}
    expect(joiner.push("result", table=table), revealed)


@section.check
def a_salt_has_up_to_64_characters(server: ServerUnderTest) -> None:
    """Each `join` may add a `salt` of up to 64 characters."""
    client = server.player()
    table = client.create("pairs", "open")
    client.refused("bad_request", "join", table=table, salt="x" * 65)
    client.ok("join", table=table, salt="é" * 64)


@section.check
def the_revealed_seed_dealt_the_cards(server: ServerUnderTest) -> None:
    """Anybody can then prove that the cards did not change during the game."""
    hand, replayed = _fair_deal(server.player(), salt=None)
    expect(replayed, hand, "the hand that the seed deals")


@section.check
def a_salt_changes_the_cards(server: ServerUnderTest) -> None:
    """The last to join saw `commit` before choosing a salt, and so can also prove that nobody
    chose the cards."""
    hand, unsalted = _fair_deal(server.player(), salt=new_name())
    expect(hand, other_than(unsalted), "the salted hand")


@section.check
def a_seed_repeats_a_game(server: ServerUnderTest) -> None:
    """A `seed`, which is any string of up to 64 characters, makes a game repeatable."""
    client, seed = server.player(), new_name().ljust(64, "♠")
    for game, referee in REFEREES.items():
        views = []
        for _ in range(2):
            table = client.create(game, *["me"] * referee.seat_range[0], seed=seed)
            client.act(client.prompt(table, seat=0))
            views.append(client.view(table))
        expect(views[1], views[0], f"the second view of {game}")
    one, other = (_hand(client, client.create("hearts", *["me"] * 4, seed=seed)) for seed in "ab")
    expect(other, other_than(one), "the hand from another seed")


@section.check
def later_deals_owe_nothing_to_earlier_play(server: ServerUnderTest) -> None:
    """So a deal is the same however the earlier ones were played:"""
    client, seed, views = server.player(), new_name(), []
    for choice in (slice(1), slice(-1, None)):
        table = client.create("cribbage", "me", "me", seed=seed)
        while (prompt := client.prompt(table))["view"].get("deal") == 1:
            client.act(prompt, *prompt["legal"][choice])
        views.append(client.view(table, seat=0))
    expect(views[0], {"hand": list}, "the view of the second deal")
    expect(views[1], {"hand": views[0]["hand"]}, "the view of the second deal")


@section.check
def a_short_deck_is_filled_from_the_seed(server: ServerUnderTest) -> None:
    """The seed supplies whatever a short or missing list leaves out."""
    client = server.player()
    table = client.create("hearts", *["me"] * 4, setup={"decks": [["QS", "2C"]]})
    views = [client.prompt(table, seat=seat)["view"] for seat in range(4)]
    expect(views, [{"hand": containing("QS")}, {"hand": containing("2C")}] + [{"hand": list}] * 2)
    expect([card for view in views for card in view["hand"]], AnyOrder(PACK), "the cards dealt")


@section.check
def a_fixed_table_says_so(server: ServerUnderTest) -> None:
    """Either one makes the table `fixed`: everybody who sits there is told so, and its `commit`
    is `null`."""
    setups: list[Message] = [{"seed": "x"}, {"seed": ""}, {"setup": {"scores": [1, 2]}}]
    for fields in setups:
        first, second, table = server.two_player_game(**fields)
        expect(first.seen("ok", table=table), [{"commit": None}], "the reply to `create`")
        for client in (first, second):
            expect(client.push("seated", table=table), {"fixed": True, "commit": None})


@section.check
def a_fixed_deal_stays_with_its_creator(server: ServerUnderTest) -> None:
    """Only its creator gets its `seed` and its `record`, so that the same deals can be used
    again."""
    seed = new_name()
    creator, joiner, table = server.two_player_game(seed=seed)
    watcher = server.watcher(table)
    expect(_resign(creator, table), {"seed": seed})
    creator.ok("record", table=table)
    for client in (joiner, watcher, server.watcher(table)):
        client.push("result", table=table)
        client.refused(str, "record", table=table)
        leaks = [message for message in client.received if seed in describe(message)]
        expect(leaks, [], "the messages that gave the seed away")
