"""`parlour play`."""

import os
import socket
import sys
from contextlib import ExitStack
from errno import EADDRNOTAVAIL, EAFNOSUPPORT, ECONNREFUSED
from typing import Annotated

from cyclopts import Parameter

from parlour.failure import Failure
from parlour.flags import GameFiles, read_servers
from parlour.installed_games import installed_games, use_game_files
from parlour.posix import is_posix, require_posix
from parlour_clients import line_client
from parlour_clients.address import DEFAULT_HOST, Address, format_addresses
from parlour_clients.connection import Disconnected
from parlour_clients.game_lookup import find_game, matching
from parlour_protocol.errors import Refusal

# If connecting takes longer than this, a server is assumed to be there, and the client tries it.
_SECONDS_TO_PROBE = 2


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
    servers = read_servers(server or os.environ.get("PARLOUR_SERVER") or DEFAULT_HOST)
    try:
        with ExitStack() as stack:
            is_private = not server and all(map(_nothing_listens_at, servers))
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


def _nothing_listens_at(address: Address) -> bool:
    """Any other error, such as an unknown host, is left for the client to report."""
    try:
        socket.create_connection(address, _SECONDS_TO_PROBE).close()
    except (OSError, UnicodeError) as error:
        # Where IPv6 is off, the last of localhost's addresses fails in one of the other two ways.
        return getattr(error, "errno", None) in (ECONNREFUSED, EADDRNOTAVAIL, EAFNOSUPPORT)
    return False


def _has_a_screen() -> bool:
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return is_terminal and os.environ.get("TERM", "dumb") not in ("", "dumb")
