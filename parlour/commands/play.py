"""`parlour play`."""

import os
import sys
from contextlib import ExitStack
from typing import Annotated

from cyclopts import Parameter

from parlour.failure import Failure
from parlour.flags import GameFiles
from parlour.installed_games import installed_games, use_game_files
from parlour.posix import is_posix, require_posix
from parlour.server_choice import choose_servers
from parlour_clients import line_client
from parlour_clients.address import Address, format_addresses
from parlour_clients.connection import Disconnected
from parlour_clients.game_lookup import find_game, matching
from parlour_protocol.errors import Refusal


def play(
    game: str | None = None,
    /,
    *,
    server: str | None = None,
    plain: bool = False,
    plain_board: Annotated[bool, Parameter(alias="-n")] = False,
    ascii: bool = False,
    game_file: GameFiles = None,
) -> int:
    """Play in this terminal.

    Parameters
    ----------
    game
        A game to start at once.
    server
        The server, as HOST:PORT, and any standbys, with commas between. By default,
        $PARLOUR_SERVER or localhost:4000, and if nothing listens there, a private server that runs
        for as long as you play.
    plain
        Type and read lines, as on nc, with line editing and history. This is also what you get
        where there is no terminal.
    plain_board
        Draw the full screen's chessboard without its chequers.
    ascii
        Draw with ASCII alone. This is the default where the locale is not UTF-8.
    """
    use_game_files(game_file)
    registry = installed_games()
    servers, is_private = choose_servers(server)
    try:
        with ExitStack() as stack:
            name = game and find_game(registry, game, () if is_private else servers).name
            private = None
            if is_private:
                require_posix("Playing with no --server")
                from parlour.private_server import PrivateServer

                private = stack.enter_context(PrivateServer())

            def locate() -> list[Address]:
                return [private.locate()] if private else servers

            if not is_posix():
                return line_client.run_unedited(locate(), name)
            if plain or not _has_a_screen():
                return line_client.run(locate(), name)
            # Importing urwid takes a moment, which the line client need not wait for.
            from parlour_clients.screen import terminal

            where = private.name if private else format_addresses(servers)
            registry = registry if private else matching(registry, servers)
            return terminal.run(
                registry, where, locate, name, plain_board=plain_board, ascii_only=ascii
            )
    except (Disconnected, Refusal) as error:
        raise Failure(str(error)) from None


def _has_a_screen() -> bool:
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return is_terminal and os.environ.get("TERM", "dumb") not in ("", "dumb")
