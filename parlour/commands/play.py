"""`parlour play`."""

from parlour.failure import Failure
from parlour_clients import line
from parlour_clients.address import DEFAULT_HOST, DEFAULT_PORT, parse_address
from parlour_clients.connection import Disconnected
from parlour_protocol.errors import Refusal
from parlour_protocol.games import find_game


def play(game: str | None = None, /, *, server: str | None = None, plain: bool = False) -> int:
    """Play in this terminal.

    Parameters
    ----------
    game
        A game to start at once.
    server
        The server, as HOST:PORT. The default is localhost:4000.
    plain
        Type and read lines, as on nc, with line editing and history.
    """
    try:
        host, port = parse_address(server) if server else (DEFAULT_HOST, DEFAULT_PORT)
        name = find_game(game).name if game else None
    except (ValueError, Refusal) as error:
        raise Failure(str(error)) from None
    try:
        return line.run(host, port, name)
    except Disconnected as error:
        raise Failure(str(error)) from None
