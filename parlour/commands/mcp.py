"""`parlour mcp`."""

from contextlib import ExitStack
from importlib.util import find_spec

import trio

from parlour.failure import Failure
from parlour.flags import GameFiles
from parlour.installed_games import installed_games, use_game_files
from parlour.posix import require_posix
from parlour.server_choice import choose_servers
from parlour_clients.game_lookup import matching
from parlour_protocol.names import read_label


def mcp(
    *,
    server: str | None = None,
    name: str = "assistant",
    web: str | None = None,
    game_file: GameFiles = None,
) -> None:
    """Let an assistant play, by the Model Context Protocol on standard input and output.

    Parameters
    ----------
    server
        The server, as HOST:PORT, and any standbys, with commas between. By default, the same as
        for parlour play, which may be a private server.
    name
        What the assistant is called at a table.
    web
        The address of the server's gateway, such as http://localhost:4080, for links to tables.
    """
    if find_spec("mcp") is None:
        raise Failure("parlour mcp needs the mcp extra: in the checkout, pip install '.[mcp]'.")
    try:
        name = read_label(name)
    except ValueError as error:
        raise Failure(f"--name is wrong: {error}") from None
    from parlour.assistant.link import Link
    from parlour.assistant.tools import Tools, serve_tools

    use_game_files(game_file)
    servers, is_private = choose_servers(server)
    with ExitStack() as stack:
        private = None
        if is_private:
            require_posix("Playing with no --server")
            from parlour.private_server import PrivateServer

            private = stack.enter_context(PrivateServer())
        registry = installed_games() if private else matching(installed_games(), servers)
        link = Link(registry, lambda: [private.locate()] if private else servers)
        trio.run(serve_tools, Tools(link, name, web))
