"""Checks of names, passwords, tokens, settings and statistics."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import containing, expect, matching, other_than
from parlour_clients.conformance.referees import REFEREES
from parlour_clients.conformance.server.json_client import JsonClient
from parlour_clients.conformance.server.server_under_test import ServerUnderTest, new_name

section: Section[ServerUnderTest] = Section(4, "players")

_GUEST = matching(r"\Aguest-[0-9]+\Z")
# Fewer than 13 of the characters on a keyboard cannot hold 80 bits.
_TOKEN = matching(r"\A[ -~]{13,}\Z")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("a"), ord("z") + 1)}


def _resign_a_game(
    client: JsonClient, game: str = "hearts", seats: int = 4, **fields: object
) -> None:
    table = client.create(game, *["me"] * seats, **fields)
    client.ok("resign", table=table, seat=0)
    client.push("result", table=table)


def _expect_played(client: JsonClient, **games: int) -> None:
    expect(client.ok("stats"), {"stats": {game: {"played": n} for game, n in games.items()}})


@section.check
def a_connection_becomes_a_guest(server: ServerUnderTest) -> None:
    """A connection that needs an identity and has none becomes a guest, named `guest-` and some
    digits."""
    client = server.connect()
    seated = client.push("seated", table=client.create("pairs", "me"))
    expect(seated, {"players": [_GUEST]})
    expect(client.ok("login"), {"name": seated["players"][0]})
    expect(server.connect().ok("login"), {"name": other_than(seated["players"][0])})


@section.check
def a_guest_can_take_a_name(server: ServerUnderTest) -> None:
    """Gives this player the name if it is free, and is otherwise `name_taken`."""
    client, name = server.player(), new_name()
    table = client.create("pairs", "me")
    expect(client.ok("login", name=name), {"name": name})
    expect(client.ok("tables", mine=True), {"tables": [{"table": table}]})
    server.connect().refused("name_taken", "login", name=name)


@section.check
def a_password_or_a_seat_holds_a_name(server: ServerUnderTest) -> None:
    """A name is held by a password, by a live connection, or by a seat in an unfinished game."""
    guarded = server.player(name=new_name(), password=new_name())
    seated = server.player(name=new_name())
    seated.create("pairs", "me")
    for holder in (guarded, seated):
        holder.disconnect()
        server.connect().refused("name_taken", "login", name=holder.name)
    server.connect().refused("name_taken", "login", name=seated.name, password=new_name())
    server.player(token=seated.token)


@section.check
def a_free_name_comes_with_no_history(server: ServerUnderTest) -> None:
    """Whoever takes a free name gets none of its last holder's games or statistics."""
    first, second = server.player(name=new_name()), server.connect()
    _resign_a_game(first)
    first.disconnect()
    server.eventually(lambda: second.login(name=first.name))
    _expect_played(second, hearts=0)
    expect(second.ok("tables", state="finished"), {"tables": []})


@section.check
def names_are_of_any_script(server: ServerUnderTest) -> None:
    """A name has 1 to 20 characters: letters and marks of any script, digits, `_` and `-`."""
    client = server.connect()
    for name in (new_name() + "_名前é", "नमस्ते" + new_name()[-10:]):
        expect(client.ok("login", name=name), {"name": name})
    for name in ("", "x" * 21, "two words", "bang!", "\x1b[2J", "line\nbreak"):
        client.refused("bad_request", "login", name=name)


@section.check
def names_that_look_alike_are_one(server: ServerUnderTest) -> None:
    """Names are compared after NFKC normalisation and case folding."""
    name = server.player(name=new_name() + "ß").name
    other = server.connect()
    for spelling in (name.upper(), name.translate(_FULL_WIDTH)):
        other.refused("name_taken", "login", name=spelling)


@section.check
def some_names_are_reserved(server: ServerUnderTest) -> None:
    """`me`, `open`, the house's names and all that begin with `guest-` are reserved, and get
    `name_taken`."""
    client = server.connect()
    for name in ("me", "Open", "beginner", "TYRO", "expert", "guest-0"):
        client.refused("name_taken", "login", name=name)


@section.check
def a_password_brings_its_player_back(server: ServerUnderTest) -> None:
    """If a password holds the name, logs in as its holder; a wrong password is
    `bad_credentials`."""
    name, password = new_name(), new_name()
    table = server.player(name=name, password=password).create("pairs", "me")
    again = server.connect()
    again.refused("bad_credentials", "login", name=name, password=password.upper())
    again.login(name=name.upper(), password=password).push("seated", table=table)


@section.check
def setting_a_password_revokes_tokens(server: ServerUnderTest) -> None:
    """If the name is free or is this player's already, sets the password, and that revokes the
    player's other tokens."""
    client = server.player(name=new_name())
    old_token = client.token
    if client.login(name=client.name, password=new_name()).token != old_token:
        server.connect().refused("bad_credentials", "login", token=old_token)
    expect(server.connect().ok("login", token=client.token), {"name": client.name})


@section.check
def a_token_brings_its_player_back(server: ServerUnderTest) -> None:
    """Logs in as the player to whom the token was given."""
    first, again = server.player(), server.connect()
    again.refused("bad_credentials", "login", token=first.token[::-1])
    expect(again.ok("login", token=first.token), {"name": first.name})


@section.check
def tokens_are_long_enough(server: ServerUnderTest) -> None:
    """A token has at least 80 random bits, yet is short enough to type."""
    token = server.player().token
    expect(token, _TOKEN, "the token")
    expect(server.player().token, other_than(token), "another player's token")


@section.check
def old_tokens_stay_valid(server: ServerUnderTest) -> None:
    """A token stays valid when later logins issue others."""
    client = server.player()
    for token in [client.token, client.login().token, client.login().token]:
        expect(server.connect().ok("login", token=token), {"name": client.name})


@section.check
def who_lists_players_and_offers(server: ServerUnderTest) -> None:
    """Lists the connected players and their offers, 100 to a page."""
    server.need_loopback()
    bot = server.player(name=new_name())
    bot.ok("offer", games=["pairs"])
    crowd = [server.player().name for _ in range(100)]
    first_page = bot.ok("who")
    expect([len(first_page["players"]), first_page["more"]], [100, True], "the page's size, `more`")
    everybody = server.who()
    expect(everybody, containing({"name": bot.name, "offers": ["pairs"]}), "the players")
    names = [player["name"] for player in everybody]
    expect([names.count(name) for name in crowd], [1] * 100, "how often each player is listed")


@section.check
def settings_are_kept_with_the_player(server: ServerUnderTest) -> None:
    """Changes the settings in `set`, which are kept with the player, and returns them all."""
    client = server.player()
    expect(client.ok("settings", set={"speed": 250}), {"settings": {"speed": 250}})
    client.refused(str, "settings", set={"speed": "fast"})
    expect(server.player(token=client.token).ok("settings"), {"settings": {"speed": 250}})
    expect(server.player().ok("settings"), {"settings": {"speed": 400}})


@section.check
def stats_cover_every_game(server: ServerUnderTest) -> None:
    """`stats` has an entry for every game, played or not, for the player `name` or else the
    sender."""
    client = server.player(name=new_name())
    _resign_a_game(client, "pairs", 1)
    played = {game: {"played": int(game == "pairs"), "won": 0} for game in REFEREES}
    expect(client.ok("stats"), {"stats": played})
    expect(server.player().ok("stats", name=client.name), {"stats": played})


@section.check
def a_table_counts_once_unless_fixed(server: ServerUnderTest) -> None:
    """A table counts once for each player, unless it was fixed or abandoned."""
    client = server.player()
    _resign_a_game(client)
    _resign_a_game(client, seed="fixed")
    _resign_a_game(client, setup={"scores": [1, 2, 3, 4]})
    _expect_played(client, hearts=1)


@section.check
def only_the_owner_resets_stats(server: ServerUnderTest) -> None:
    """`reset` is `true` or one game's name, and only one's own statistics can be reset."""
    client = server.player(name=new_name())
    _resign_a_game(client)
    _resign_a_game(client, "pairs", 1)
    server.player().refused(str, "stats", name=client.name, reset=True)
    client.ok("stats", reset="pairs")
    _expect_played(client, hearts=1, pairs=0)
    client.ok("stats", reset=True)
    _expect_played(client, hearts=0, pairs=0)
