"""`parlour serve`."""

import sys
from contextlib import closing, nullcontext, redirect_stdout
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import attrs

from parlour.failure import Failure
from parlour.flags import GameFiles, Repeated, read_each
from parlour.installed_games import installed_games, use_game_files
from parlour.web_address import announce_web
from parlour_engine.config import Config, ConfigError, PathText, Port, read_config
from parlour_engine.house_launcher import HouseLauncher
from parlour_protocol.addresses import read_public_name
from parlour_protocol.validation import ValidationError, structure
from parlour_protocol.wording import format_address

if TYPE_CHECKING:
    from parlour_engine.server import Listening

# -P keeps the working folder, where anything might lie, off a child's import path.
HOUSE = [sys.executable, "-P", "-m", "parlour.house_main"]
GATEWAY = [sys.executable, "-P", "-m", "parlour.gateway_main"]
FITTER = [sys.executable, "-P", "-m", "parlour.ladder_fit"]


def serve(
    *,
    host: list[str] | None = None,
    port: int | None = None,
    web: int | None = None,
    public_name: Repeated = None,
    data: Path | None = None,
    database: str | None = None,
    no_bots: bool = False,
    config: Path | None = None,
    game_file: GameFiles = None,
    accept_changed_rules: bool = False,
) -> None:
    """Run the server and the house.

    Parameters
    ----------
    host
        An address to listen on, which can be given several times. :: is every address. By default,
        127.0.0.1 and ::1: this machine only.
    port
        4000 by default. 0 picks a free one.
    web
        Also serve browsers, on this port of the same addresses. 0 picks a free one.
    public_name
        A name by which browsers reach that port, like play.example.org. It can be given several
        times. IP addresses and this machine's own name always work.
    data
        The folder for games and players. By default, your user data folder.
    database
        Keep them in PostgreSQL instead, like postgresql://USER@HOST/NAME. If another server is
        using it, this one stands by to take over.
    no_bots
        Run without the computer opponents.
    config
        A TOML file of settings and limits. These flags override it.
    accept_changed_rules
        If a game has changed, its unfinished tables play on under the new rules, where their moves
        are still legal. By default they wait for the old rules.
    """
    try:
        settings = read_config(config)
        settings = attrs.evolve(
            settings,
            host=settings.host if host is None else host,
            port=settings.port if port is None else structure(port, Port, "--port"),
            web_port=settings.web_port if web is None else structure(web, Port, "--web"),
            public_names=[*settings.public_names, *read_each(read_public_name, public_name)],
            data=structure(str(data), PathText, "--data") if data else settings.data,
            database=database or settings.database,
            bots=settings.bots and not no_bots,
            accept_changed_rules=settings.accept_changed_rules or accept_changed_rules,
        )
    except (ConfigError, ValidationError) as error:
        raise Failure(str(error)) from None
    if settings.house.scheduler and not find_spec("distributed"):
        raise Failure("`scheduler` needs Dask: in the checkout, pip install '.[cluster]'.")
    use_game_files([*settings.game_files, *(game_file or ())])
    with closing(HouseLauncher(HOUSE)) if settings.bots else nullcontext() as house:
        # Imported only now, so that the house and the server load at the same time.
        from parlour_engine import server
        from parlour_engine.store import StoreError

        try:
            children = server.Children(house, GATEWAY, FITTER)
            announce = partial(_announce, sys.stdout, settings)
            standing_by = partial(print, "standing by", file=sys.stdout, flush=True)
            with redirect_stdout(sys.stderr):  # What a game prints goes to the log.
                server.serve(settings, installed_games(), children, announce, standing_by)
        except (StoreError, server.ListenError) as error:
            raise Failure(str(error)) from None


def _announce(output: TextIO, settings: Config, listening: "Listening") -> None:
    address = format_address(*listening.ordinary[0].getsockname()[:2])
    print(f"listening on {address}", file=output, flush=True)
    if output.isatty():
        host, _, port = address.rpartition(":")
        host = "localhost" if host in ("127.0.0.1", "0.0.0.0", "[::]") else host.strip("[]")
        print(f"To play, type this in another terminal: nc {host} {port}", file=sys.stderr)
    if listening.web:
        announce_web(output, "http", listening.web[0], settings.public_names)
    if listening.proxy:
        address = format_address(*listening.proxy[0].getsockname()[:2])
        print(f"proxy port on {address}", file=output, flush=True)
