"""Checks of players on offer, the house, and hints."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import Message, expect, one_of
from parlour_clients.conformance.referees import REFEREES
from parlour_clients.conformance.server.json_client import JsonClient
from parlour_clients.conformance.server.server_under_test import ServerUnderTest, new_name

section: Section[ServerUnderTest] = Section(6, "offers")


def _bot(server: ServerUnderTest, **fields: object) -> JsonClient:
    bot = server.player(name=new_name())
    bot.ok("offer", games=["cribbage"], **fields)
    return bot


def _against(bot: JsonClient) -> Message:
    return {"game": "cribbage", "seats": ["me", bot.name], "private": True}


@section.check
def an_offered_player_can_be_seated(server: ServerUnderTest) -> None:
    """An `offer` lets others seat the sender by name in the `games` that it lists."""
    bot, client = _bot(server), server.player()
    table = client.create("cribbage", "me", bot.name.upper())
    expect(bot.push("seated", table=table), {"seat": 1, "players": [client.name, bot.name]})
    bot.act(bot.prompt(table, seat=1))


@section.check
def an_offer_ends(server: ServerUnderTest) -> None:
    """An offer lasts as long as its connection, and an empty list withdraws it."""
    withdrawn, gone, client = _bot(server), _bot(server), server.player()
    withdrawn.ok("offer", games=[])
    client.refused("unknown_player", "create", **_against(withdrawn))
    gone.disconnect()
    server.player(token=gone.token)
    client.refused("unknown_player", "create", **_against(gone))


@section.check
def an_offer_can_be_to_a_few(server: ServerUnderTest) -> None:
    """Only the players named in `to` can take up the offer."""
    friend = server.player(name=new_name())
    bot = _bot(server, to=[friend.name])
    server.player().refused(one_of("unknown_player", "not_allowed"), "create", **_against(bot))
    friend.ok("create", **_against(bot))


@section.check
def an_offer_limits_tables(server: ServerUnderTest) -> None:
    """Each of them can seat the player at `most` tables at once, and then gets `limit`."""
    bot, client = _bot(server, most=2), server.player()
    tables = [client.ok("create", **_against(bot))["table"] for _ in range(2)]
    client.refused("limit", "create", **_against(bot))
    server.player().ok("create", **_against(bot))
    client.ok("resign", table=tables[0])
    client.ok("create", **_against(bot))


@section.check
def an_offer_limits_the_clock(server: ServerUnderTest) -> None:
    """A table whose clock is shorter than the offer's is `not_allowed`."""
    slow, client = _bot(server, clock=600), server.player()
    client.refused("not_allowed", "create", clock=599, **_against(slow))
    client.refused("not_allowed", "create", clock=0.9, **_against(_bot(server)))
    for clock in (600, 0):
        client.ok("create", clock=clock, **_against(slow))


@section.check
def only_the_creator_invites(server: ServerUnderTest) -> None:
    """The table's creator gives an open seat to a player on offer."""
    bot, creator, guest = server.player(name=new_name()), server.player(), server.player()
    bot.ok("offer", games=["gambler"])
    table = creator.create("gambler", "open", "open", "open")
    guest.ok("join", table=table)
    guest.refused("not_allowed", "invite", table=table, player=bot.name)
    expect(creator.ok("invite", table=table, player=bot.name, seat=2, label="Bot"), {"seat": 2})
    expect(bot.push("seated", table=table), {"seat": 2, "players": [guest.name, None, "Bot"]})
    expect(creator.ok("invite", table=table, player=bot.name), {"seat": 1})
    guest.prompt(table)


@section.check
def tyro_fills_a_table_by_default(server: ServerUnderTest) -> None:
    """Without `seats`, the creator takes seat 0 and `tyro` fills the table up to the game's least
    number."""
    server.need_house()
    client = server.player()
    for game, referee in REFEREES.items():
        players = [client.name] + ["tyro"] * (referee.seat_range[0] - 1)
        expect(client.push("event", table=client.create(game), kind="start"), {"players": players})


@section.check
def the_house_offers_every_game(server: ServerUnderTest) -> None:
    """The **house** is three ordinary players, `beginner`, `tyro` and `expert`, who log in over
    TCP and offer every game."""
    server.need_house()
    offers = {player["name"]: player["offers"] for player in server.who()}
    for name in ("beginner", "tyro", "expert"):
        missing = [game for game in REFEREES if game not in offers.get(name, ())]
        expect(missing, [], f"the games that {name} does not offer")


@section.check
def the_house_is_repeatable(server: ServerUnderTest) -> None:
    """They see only their prompts, and always make the same move from the same view."""
    server.need_house()
    client = server.player()
    fields = {"seed": "the same again", "options": {"hands": 1}}
    tables = [client.create("hearts", *["beginner", "tyro"] * 2, **fields) for _ in range(2)]
    first, second = (client.push("result", table=table) for table in tables)
    expect(second, {"reason": "finished", "scores": first["scores"]})


@section.check
def the_house_has_no_clock(server: ServerUnderTest) -> None:
    """No clock and no limit applies to them."""
    server.need_house()
    client = server.player()
    table = client.create("cribbage", "tyro", "beginner", clock=0.001, options={"hands": 1})
    expect(client.push("result", table=table), {"reason": "finished"})
    client.no_push("event", kind="timeout")


@section.check
def a_hint_is_a_legal_action(server: ServerUnderTest) -> None:
    """The action that `expert` would take, and why."""
    server.need_house()
    client = server.player()
    prompt = client.prompt(client.create("cribbage", "me", "tyro"))
    action = client.hint(prompt)["action"]
    expect(action, one_of(*prompt["legal"]), "the hint")
    client.act(prompt, action)


@section.check
def there_are_no_hints_against_people(server: ServerUnderTest) -> None:
    """Hints are given only where all the other seats are the sender's or the house's."""
    server.need_house()
    first, _, table = server.two_player_game()
    first.refused("not_allowed", "hint", table=table, turn=first.prompt(table)["turn"])
