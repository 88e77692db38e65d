"""The command line. A command's module is imported only when that command is run."""

import signal
import sys
from importlib.metadata import version
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from parlour.failure import Failure
from parlour.garbage_collection import collect_less_often
from parlour.posix import require_posix
from parlour_protocol.wording import listed, quoted

_COMMANDS = {
    "serve": "Run the server and the house.",
    "web": "Let browsers and WebSocket bots play on a server.",
    "play": "Play in this terminal.",
    "mcp": "Let an assistant play, by the Model Context Protocol.",
    "bot": "Run a bot: on offer to others, or for one game against the house.",
    "arena": "Measure bots against each other.",
    "contest": "Rank a folder of submissions, and write a report.",
    "check": "Test a game, a bot, a server or a client.",
    "replay": "Verify a game's record, and show it with all hands open.",
    "review": "Put a price on every move in some records, and show the worst.",
    "dataset": "Write observations, actions and values from bots' games, for learning.",
    "schema": "Print the protocol's JSON Schema.",
    "admin": "Look after the players and tables of a running server.",
    "migrate": "Copy the server's data into PostgreSQL.",
    "backup": "Copy the server's data, even while it runs.",
}
# These start and guard other processes, or lock files.
_NEED_POSIX = (
    "serve", "web", "backup", "migrate", "arena", "contest",
    "check bot", "check game", "check client",
    "dataset",
)  # fmt: skip

app = App(
    name="parlour",
    help="Five classic games, for people and for bots.",
    version=lambda: version("parlour"),
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)
for _name, _help in _COMMANDS.items():
    app.command(f"parlour.commands.{_name}:{_name}", name=_name, help=_help)


def main() -> NoReturn:
    """Runs a command and exits. A command returns its exit status, or None for success."""
    collect_less_often()
    try:
        for command in _NEED_POSIX:
            if f"{' '.join(sys.argv[1:3])} ".startswith(f"{command} "):
                require_posix(f"parlour {command}")
        sys.exit(app(print_error=False, exit_on_error=False))
    except UnusedCliTokensError as error:
        extra = listed(map(quoted, error.unused_tokens or ()))
        _fail(f"This command has no use for {extra}. Add --help to see what it takes.", status=2)
    except CycloptsError as error:
        error.verbose = False
        _fail(" ".join(str(error).split()), status=2)
    except Failure as failure:
        _fail(str(failure), status=1)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except Exception as error:
        from parlour.game_files import describe, place_of
        from parlour.installed_games import game_sources

        if place := place_of(error, game_sources()):
            _fail(f"{place}: {describe(error)}", status=1)
        raise


def _fail(message: str, status: int) -> NoReturn:
    print(f"parlour: {message}", file=sys.stderr)
    sys.exit(status)
