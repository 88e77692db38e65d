"""The public functions that connect a bot to a server. `parlour bot` uses them too."""

from collections.abc import Mapping, Sequence
from typing import NoReturn

import trio

from parlour.installed_games import installed_games
from parlour_clients.address import format_addresses, parse_addresses
from parlour_clients.bot.callbacks import Callbacks, Decide, OnEvent, OnResult
from parlour_clients.bot.error_reports import print_notice
from parlour_clients.bot.identity import Identity
from parlour_clients.bot.runner import Finish, play_one, stay_on_offer
from parlour_clients.game_lookup import find_game
from parlour_protocol.fields import Scalar
from parlour_protocol.names import read_label, read_name
from parlour_protocol.requests import Create, Offer
from parlour_protocol.wording import listed, printable

DEFAULT_SERVER = "localhost:4000"


def run_bot(
    decide: Decide,
    *,
    name: str | None = None,
    games: Sequence[str] | None = None,
    server: str = DEFAULT_SERVER,
    password: str | None = None,
    tables: int = 100,
    on_event: OnEvent | None = None,
    on_result: OnResult | None = None,
    ladder: bool = False,
    version: str | None = None,
) -> NoReturn:
    """Puts a bot on offer until the program is stopped, at up to `tables` tables at once.

    By default it offers every installed game. It reconnects when the server restarts. It raises
    Disconnected if the first connection fails or the same player logs in elsewhere, and a Refusal
    if the name is not available. With `ladder`, the server also seats it in games against other
    bots, and each `version` earns a rating of its own. `server` may name standbys too: "A:P,B:P".
    """
    servers = parse_addresses(server)
    address = format_addresses(servers)
    registry = installed_games()
    games = tuple(registry) if games is None else games
    games = [games] if isinstance(games, str) else games
    found = [find_game(registry, game, servers) for game in games]
    names = [game.name for game in found]
    offer = Offer(names, most=tables, ladder=ladder, version=version and read_label(version))

    def ready(player: str) -> None:
        player = printable(player)
        if ladder:
            who = f"{player} {offer.version}" if offer.version else player
            print_notice(f"{who} is on the ladder at {address} for {listed(names)}.")
            return
        print_notice(f"{player} is on offer at {address} for {listed(names)}.")
        if multiplayer_game := next((game.name for game in found if game.seats[1] > 1), None):
            print_notice(f"To play against it, connect and type: play {multiplayer_game} {player}")

    identity = Identity(address, name and read_name(name), password)
    callbacks = Callbacks(decide, on_event, on_result)
    trio.run(stay_on_offer, servers, registry, identity, callbacks, offer, ready)


def play_game(
    decide: Decide,
    game: str,
    *,
    against: str = "tyro",
    options: Mapping[str, Scalar] | None = None,
    seed: str | None = None,
    name: str | None = None,
    server: str = DEFAULT_SERVER,
    password: str | None = None,
    on_event: OnEvent | None = None,
) -> Finish:
    """Plays one game from seat 0, with `against` in every other seat.

    It raises Disconnected if the first connection fails, and a Refusal if the server will not
    create the table.
    """
    servers = parse_addresses(server)
    registry = installed_games()
    info = find_game(registry, game, servers)
    seats = ["me", *[against] * (info.seats[0] - 1)]
    identity = Identity(format_addresses(servers), name and read_name(name), password)
    create = Create(info.name, options, seats, seed=seed)
    return trio.run(play_one, servers, registry, identity, Callbacks(decide, on_event), create)
