"""Optional checks of seeks, talk, ratings and the ladder."""

import secrets

from parlour_clients.conformance.checks import Section, Skipped
from parlour_clients.conformance.patterns import (
    AnyOrder,
    Each,
    Message,
    Satisfying,
    containing,
    expect,
    without,
)
from parlour_clients.conformance.server.json_client import JsonClient
from parlour_clients.conformance.server.required_fields import NUMBER
from parlour_clients.conformance.server.server_under_test import ServerUnderTest, new_name

section: Section[ServerUnderTest] = Section(20, "opponents", "docs/additions.md")

_LINE = {"name": str, "rating": NUMBER, "low": NUMBER, "high": NUMBER, "games": int}


def _own_terms() -> Message:
    """A seek with a clock so odd that no stranger is paired with it."""
    return {"game": "cribbage", "clock": 100_000 + secrets.randbelow(10_000_000)}


def _member(server: ServerUnderTest) -> JsonClient:
    return server.player(name=new_name(), password=secrets.token_hex(8))


def _need_ladder(server: ServerUnderTest) -> None:
    """A server that has none ignores the field, and so accepts it even from a guest."""
    if server.player().ask("offer", games=["gambler"], ladder=True, to=[])["type"] == "ok":
        raise Skipped("The server has no ladder.")


@section.check
def those_who_seek_the_same_are_seated(server: ServerUnderTest) -> None:
    """Waits for others who send the same three fields."""
    server.need_request("seek")
    first, other, second, terms = server.player(), server.player(), server.player(), _own_terms()
    expect(first.ok("seek", **terms), {"table": None})
    expect(other.ok("seek", **terms | {"clock": terms["clock"] + 1}), {"table": None})
    second.ok("seek", **terms)
    seated = {"game": "cribbage", "players": AnyOrder([first.name, second.name]), "sought": True}
    seats = [client.push("seated") for client in (first, second)]
    expect(seats, [seated, seated | {"table": seats[0]["table"]}], "the two `seated`")
    other.no_push("seated")


@section.check
def a_seek_is_listed_until_it_is_ended(server: ServerUnderTest) -> None:
    """Ends that seek, or all of the sender's."""
    server.need_request("seek")
    seeker, latecomer, terms = server.player(), server.player(), _own_terms()
    seeker.ok("seek", **terms)
    expect(seeker.ok("seeks"), {"seeks": containing({"player": seeker.name, **terms})})
    seeker.ok("unseek")
    expect(seeker.ok("seeks"), {"seeks": without({"player": seeker.name})})
    expect(latecomer.ok("seek", **terms), {"table": None})


@section.check
def a_seek_ends_with_its_connection(server: ServerUnderTest) -> None:
    """Seeks also end with the connection, or a login as somebody else."""
    server.need_request("seek")
    gone, terms = server.player(), _own_terms()
    gone.ok("seek", **terms)
    gone.disconnect()
    expect(server.player().ok("seek", **terms), {"table": None})


@section.check
def a_tell_reaches_a_player_or_a_finished_table(server: ServerUnderTest) -> None:
    """`tell` {`player?`, `table?`, `text`} takes either a connected `player` or a `table`."""
    server.need_request("tell")
    (first, second, table), stranger = server.two_player_game(), server.player()
    first.ok("resign", table=table)
    first.ok("tell", table=table, text="good game")
    expect(second.push("told"), {"player": first.name, "text": "good game", "table": table})
    first.ok("tell", player=second.name, text="again?")
    expect(second.push("told"), {"player": first.name, "text": "again?", "table": None})
    stranger.refused("not_seated", "tell", table=table, text="hello")
    for client in (first, stranger):
        client.no_push("told")


@section.check
def an_ignored_player_is_not_heard(server: ServerUnderTest) -> None:
    """The sender gets no `say`, `told`, `invited` or `rematch` from them, and no seek pairs the
    two."""
    server.need_request("ignore")
    bore, hearer, table = server.two_player_game()
    expect(hearer.ok("ignore", player=bore.name), {"ignored": [bore.name]})
    bore.ok("say", table=table, text="hello")
    bore.ok("tell", player=hearer.name, text="hello")
    hearer.no_push("told")
    hearer.no_push("event", kind="say")
    hearer.ok("ignore", player=bore.name, undo=True)
    bore.ok("tell", player=hearer.name, text="and now?")
    expect(hearer.push("told"), {"text": "and now?"})


@section.check
def a_table_that_cannot_be_rated_is_refused(server: ServerUnderTest) -> None:
    """A `create`, `join` or `invite` that would break these conditions is `not_allowed`, and its
    message gives the reason."""
    server.need_request("leaderboard")
    member, guest = _member(server), server.player()
    fair = {"game": "cribbage", "seats": ["me", "open"], "rated": True, "private": True}
    for change in (
        {"seed": "known"},
        {"options": {"target": 61}},
        {"seats": ["me", "me"]},
        {"game": "pairs", "seats": ["me"]},
    ):
        member.refused("not_allowed", "create", **fair | change)
    guest.refused("not_allowed", "create", **fair)
    table = member.ok("create", **fair)["table"]
    guest.refused("not_allowed", "join", table=table)
    member.ok("leave", table=table)


@section.check
def resigning_a_rated_game_is_a_loss(server: ServerUnderTest) -> None:
    """Its `result` has `ratings`: for each seat, {`before`, `after`, `provisional`} of the player
    who began in it, or `null` for the house."""
    server.need_request("leaderboard")
    server.need_house()
    server.need_loopback("It leaves a line on a leaderboard")
    member = _member(server)
    table = member.create("gambler", "me", "tyro", rated=True)
    expect(member.push("seated", table=table), {"rated": True})
    member.refused("not_allowed", "hint", table=table, turn=member.prompt(table)["turn"])
    member.ok("resign", table=table)
    result = member.push("result", table=table)
    expect(result, {"ratings": [{"before": NUMBER, "after": NUMBER, "provisional": True}, None]})
    before, after = (result["ratings"][0][key] for key in ("before", "after"))
    expect(after, Satisfying(f"less than {before}", lambda each: each < before), "the new rating")
    own = {"name": member.name, "rating": after, "games": 1, "provisional": True}
    expect(member.ok("leaderboard", game="gambler"), {"own": own})


@section.check
def a_leaderboard_is_best_first(server: ServerUnderTest) -> None:
    """`leaderboard` gives `players`: [{`place`, `name`, `rating`, `low`, `high`, `games`,
    `provisional`}], best first."""
    server.need_request("leaderboard")
    client = server.player()
    client.refused("unknown_game", "leaderboard", game="no such game")
    within = Satisfying("a line in its interval", lambda e: e["low"] <= e["rating"] <= e["high"])
    for bots in (False, True):
        page = client.ok("leaderboard", game="gambler", bots=bots)
        expect(page, {"players": Each(_LINE), "more": bool})
        expect(page, {"players": Each(within)})
        ratings = [line["rating"] for line in page["players"]]
        expect(ratings, sorted(ratings, reverse=True), "the ratings")


@section.check
def the_ladder_refuses_a_long_clock(server: ServerUnderTest) -> None:
    """An offer to the ladder is `not_allowed` from a guest, or if its `clock` is longer than the
    ladder's."""
    _need_ladder(server)
    offer = {"games": ["gambler"], "ladder": True}
    server.player().refused("not_allowed", "offer", **offer)
    server.player(name=new_name()).refused("not_allowed", "offer", **offer, clock=10**7)


@section.check
def the_ladder_seats_a_bot_by_itself(server: ServerUnderTest) -> None:
    """The server then seats it in games against other bots and the house by itself."""
    _need_ladder(server)
    server.need_house()
    server.need_loopback("It leaves a line on a ladder")
    bot = server.player(name=new_name())
    reply = bot.ask("offer", games=["gambler"], ladder=True, version="1", most=1)
    if reply["type"] == "error":
        raise Skipped(f"The ladder takes no bot now: {reply['message']}")
    seated = bot.push("seated")
    bot.ok("offer", games=[])
    expect(seated, {"game": "gambler", "ladder": True, "fixed": False})
    listed = list(server.player().all_pages("tables"))
    expect(listed, without({"table": seated["table"]}), "a stranger's list of tables")
