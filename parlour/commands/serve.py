"""`parlour serve`."""

import sys
from contextlib import closing, nullcontext, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TextIO

import attrs

from parlour.failure import Failure
from parlour.flags import GameFiles
from parlour.installed_games import installed_games, use_game_files
from parlour_engine.config import Config, ConfigError, PathText, Port, read_config
from parlour_engine.house_launcher import HouseLauncher
from parlour_protocol.validation import ValidationError, structure

# -P keeps the working folder, where anything might lie, off the house's import path.
HOUSE = [sys.executable, "-P", "-m", "parlour.house_main"]


def serve(
    *,
    host: list[str] | None = None,
    port: int | None = None,
    data: Path | None = None,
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
    data
        The folder for games and players. By default, your user data folder.
    no_bots
        Run without the computer opponents.
    config
        A TOML file of settings and limits. These flags override it.
    accept_changed_rules
        If a game has changed, its unfinished tables play on under the new rules, where their moves
        are still legal. By default they wait for the old rules.
    """
    try:
        settings = read_config(config) if config else Config()
        settings = attrs.evolve(
            settings,
            host=settings.host if host is None else host,
            port=settings.port if port is None else structure(port, Port, "--port"),
            data=structure(str(data), PathText, "--data") if data else settings.data,
            bots=settings.bots and not no_bots,
            accept_changed_rules=settings.accept_changed_rules or accept_changed_rules,
        )
    except (ConfigError, ValidationError) as error:
        raise Failure(str(error)) from None
    use_game_files([*settings.game_files, *(game_file or ())])
    with closing(HouseLauncher(HOUSE)) if settings.bots else nullcontext() as house:
        # Imported only now, so that the house and the server load at the same time.
        from parlour_engine import server
        from parlour_engine.store import StoreError

        try:
            announce = partial(_announce, sys.stdout)
            with redirect_stdout(sys.stderr):  # What a game prints goes to the log.
                server.serve(settings, installed_games(), house, announce)
        except (StoreError, server.ListenError) as error:
            raise Failure(str(error)) from None


def _announce(output: TextIO, address: str) -> None:
    print(f"listening on {address}", file=output, flush=True)
    if output.isatty():
        host, _, port = address.rpartition(":")
        host = "localhost" if host in ("127.0.0.1", "0.0.0.0", "[::]") else host.strip("[]")
        print(f"To play, type this in another terminal: nc {host} {port}", file=sys.stderr)
