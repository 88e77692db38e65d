"""Names, passwords, tokens, and what is kept with a player."""

from parlour_clients.conformance.checks import Section
from parlour_clients.conformance.patterns import containing, expect, other_than, text
from parlour_clients.conformance.referees import REFEREES
from parlour_clients.conformance.server.peer import Peer
from parlour_clients.conformance.server.subject import Server, new_name

section: Section[Server] = Section(4, "players")

_GUEST = text(r"\Aguest-[0-9]+\Z")
# Fewer than 13 of the characters on a keyboard cannot hold 80 bits.
_TOKEN = text(r"\A[ -~]{13,}\Z")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("a"), ord("z") + 1)}


def _resign_a_game(peer: Peer, game: str = "hearts", seats: int = 4, **fields: object) -> None:
    table = peer.create(game, *["me"] * seats, **fields)
    peer.ok("resign", table=table, seat=0)
    peer.push("result", table=table)


def _expect_played(peer: Peer, **games: int) -> None:
    expect(peer.ok("stats"), {"stats": {game: {"played": n} for game, n in games.items()}})


@section.check
def a_connection_becomes_a_guest(server: Server) -> None:
    """A connection that needs an identity and has none becomes a guest, named `guest-` and some
    digits."""
    peer = server.connect()
    seated = peer.push("seated", table=peer.create("pairs", "me"))
    expect(seated, {"players": [_GUEST]})
    expect(peer.ok("login"), {"name": seated["players"][0]})
    expect(server.connect().ok("login"), {"name": other_than(seated["players"][0])})


@section.check
def a_guest_can_take_a_name(server: Server) -> None:
    """Gives this player the name if it is free, and is otherwise `name_taken`."""
    peer, name = server.player(), new_name()
    table = peer.create("pairs", "me")
    expect(peer.ok("login", name=name), {"name": name})
    expect(peer.ok("tables", mine=True), {"tables": [{"table": table}]})
    server.connect().refused("name_taken", "login", name=name)


@section.check
def a_password_or_a_seat_holds_a_name(server: Server) -> None:
    """A name is held by a password, by a live connection, or by a seat in an unfinished game."""
    guarded = server.player(name=new_name(), password=new_name())
    seated = server.player(name=new_name())
    seated.create("pairs", "me")
    for holder in (guarded, seated):
        holder.hang_up()
        server.connect().refused("name_taken", "login", name=holder.name)
    server.connect().refused("name_taken", "login", name=seated.name, password=new_name())
    server.player(token=seated.token)


@section.check
def a_free_name_comes_with_no_history(server: Server) -> None:
    """Whoever takes a free name gets none of its last holder's games or statistics."""
    first, second = server.player(name=new_name()), server.connect()
    _resign_a_game(first)
    first.hang_up()
    server.eventually(lambda: second.login(name=first.name))
    _expect_played(second, hearts=0)
    expect(second.ok("tables", state="finished"), {"tables": []})


@section.check
def names_are_of_any_script(server: Server) -> None:
    """A name has 1 to 20 characters: letters and marks of any script, digits, `_` and `-`."""
    peer = server.connect()
    for name in (new_name() + "_名前é", "नमस्ते" + new_name()[-10:]):
        expect(peer.ok("login", name=name), {"name": name})
    for name in ("", "x" * 21, "two words", "bang!", "\x1b[2J", "line\nbreak"):
        peer.refused("bad_request", "login", name=name)


@section.check
def names_that_look_alike_are_one(server: Server) -> None:
    """Names are compared after NFKC normalisation and case folding."""
    name = server.player(name=new_name() + "ß").name
    other = server.connect()
    for spelling in (name.upper(), name.translate(_FULL_WIDTH)):
        other.refused("name_taken", "login", name=spelling)


@section.check
def some_names_are_reserved(server: Server) -> None:
    """`me`, `open`, the house's names and all that begin with `guest-` are reserved, and get
    `name_taken`."""
    peer = server.connect()
    for name in ("me", "Open", "beginner", "TYRO", "expert", "guest-0"):
        peer.refused("name_taken", "login", name=name)


@section.check
def a_password_brings_its_player_back(server: Server) -> None:
    """If a password holds the name, logs in as its holder; a wrong password is
    `bad_credentials`."""
    name, password = new_name(), new_name()
    table = server.player(name=name, password=password).create("pairs", "me")
    again = server.connect()
    again.refused("bad_credentials", "login", name=name, password=password.upper())
    again.login(name=name.upper(), password=password).push("seated", table=table)


@section.check
def setting_a_password_revokes_tokens(server: Server) -> None:
    """If the name is free or is this player's already, sets the password, and that revokes the
    player's other tokens."""
    peer = server.player(name=new_name())
    old_token = peer.token
    if peer.login(name=peer.name, password=new_name()).token != old_token:
        server.connect().refused("bad_credentials", "login", token=old_token)
    expect(server.connect().ok("login", token=peer.token), {"name": peer.name})


@section.check
def a_token_brings_its_player_back(server: Server) -> None:
    """Logs in as the player to whom the token was given."""
    first, again = server.player(), server.connect()
    again.refused("bad_credentials", "login", token=first.token[::-1])
    expect(again.ok("login", token=first.token), {"name": first.name})


@section.check
def tokens_are_long_enough(server: Server) -> None:
    """A token has at least 80 random bits, yet is short enough to type."""
    token = server.player().token
    expect(token, _TOKEN, "the token")
    expect(server.player().token, other_than(token), "another player's token")


@section.check
def old_tokens_stay_valid(server: Server) -> None:
    """A token stays valid when later logins issue others."""
    peer = server.player()
    for token in [peer.token, peer.login().token, peer.login().token]:
        expect(server.connect().ok("login", token=token), {"name": peer.name})


@section.check
def who_lists_players_and_offers(server: Server) -> None:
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
def settings_are_kept_with_the_player(server: Server) -> None:
    """Changes the settings in `set`, which are kept with the player, and returns them all."""
    peer = server.player()
    expect(peer.ok("settings", set={"speed": 250}), {"settings": {"speed": 250}})
    peer.refused(str, "settings", set={"speed": "fast"})
    expect(server.player(token=peer.token).ok("settings"), {"settings": {"speed": 250}})
    expect(server.player().ok("settings"), {"settings": {"speed": 400}})


@section.check
def stats_cover_every_game(server: Server) -> None:
    """`stats` has an entry for every game, played or not, for the player `name` or else the
    sender."""
    peer = server.player(name=new_name())
    _resign_a_game(peer, "pairs", 1)
    played = {game: {"played": int(game == "pairs"), "won": 0} for game in REFEREES}
    expect(peer.ok("stats"), {"stats": played})
    expect(server.player().ok("stats", name=peer.name), {"stats": played})


@section.check
def a_table_counts_once_unless_fixed(server: Server) -> None:
    """A table counts once for each player, unless it was fixed or abandoned."""
    peer = server.player()
    _resign_a_game(peer)
    _resign_a_game(peer, seed="fixed")
    _resign_a_game(peer, setup={"scores": [1, 2, 3, 4]})
    _expect_played(peer, hearts=1)


@section.check
def only_the_owner_resets_stats(server: Server) -> None:
    """`reset` is `true` or one game's name, and only one's own statistics can be reset."""
    peer = server.player(name=new_name())
    _resign_a_game(peer)
    _resign_a_game(peer, "pairs", 1)
    server.player().refused(str, "stats", name=peer.name, reset=True)
    peer.ok("stats", reset="pairs")
    _expect_played(peer, hearts=1, pairs=0)
    peer.ok("stats", reset=True)
    _expect_played(peer, hearts=0, pairs=0)
