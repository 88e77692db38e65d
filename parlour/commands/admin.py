"""`parlour admin`: the operator's commands, sent to the running server."""

import sys
import time
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import trio
from attrs import frozen
from cyclopts import App, Parameter
from cyclopts.validators import Number

from parlour.failure import Failure
from parlour.flags import read_server
from parlour_clients.connection import Disconnected, connect
from parlour_engine.admin_key import read_admin_key
from parlour_engine.config import ConfigError, read_config
from parlour_protocol.admin import AdminCommand
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import AdminReport
from parlour_protocol.requests import Admin
from parlour_protocol.text.layout import columns
from parlour_protocol.wording import printable

admin = App(name="admin", help="Look after the players and tables of a running server.")

Hours = Annotated[
    float | None,
    Parameter(
        validator=Number(gt=0, lte=365 * 24), help="How long it lasts. By default, until lifted."
    ),
]


@Parameter(name="*")
@frozen
class Server:
    """Which server.

    Parameters
    ----------
    data
        The server's data folder, if it is not the default.
    config
        The server's config file, if that names the folder.
    server
        Its HOST:PORT, if it is not at the address that it left in its data folder.
    """

    data: Path | None = None
    config: Path | None = None
    server: str | None = None

    def ask(self, command: AdminCommand, **fields: Any) -> AdminReport:
        try:
            folder = self.data or read_config(self.config).data_folder
            key = read_admin_key(folder.expanduser())
            host, port = read_server(self.server or key.server)
            return trio.run(_ask, host, port, Admin(key.secret, command, **fields))
        except (ConfigError, Disconnected) as error:
            raise Failure(str(error)) from None
        except Refusal as refusal:
            raise Failure(printable(refusal.message)) from None

    def do(self, command: AdminCommand, **fields: Any) -> None:
        print(printable(self.ask(command, **fields).text))


_USUAL = Server()


async def _ask(host: str, port: int, request: Admin) -> AdminReport:
    async with connect(host, port, GameRegistry([])) as connection:
        return await connection.request(request)


@admin.command(sort_key=0)
def players(start: str = "", /, *, connected: bool = False, at: Server = _USUAL) -> None:
    """List players, with their addresses and tables.

    Parameters
    ----------
    start
        Only names that begin with this.
    connected
        Only those who are connected now.
    """
    ask = partial(at.ask, "players", subject=start, connected=connected)
    accounts = list((page := ask()).players)
    while page.more:
        accounts += (page := ask(after=accounts[-1].name)).players
    rows = [
        (
            printable(each.name),
            "yes" if each.has_password else "no",
            f"now, from {each.address}" if each.address else _moment(each.visited),
            " ".join(each.tables),
            " ".join(each.sanctions),
        )
        for each in accounts
    ]
    heading = "name", "password", "last here", "tables", "sanctions"
    print(columns([heading, *rows]) if rows else "There are no such players.")


@admin.command(sort_key=1)
def reset_password(name: str, /, *, at: Server = _USUAL) -> None:
    """Give a player a new password, and log them out everywhere."""
    at.do("reset_password", subject=name)


@admin.command(sort_key=2)
def mute(name_or_address: str, /, *, hours: Hours = None, at: Server = _USUAL) -> None:
    """Stop a player or an address from talking and inviting."""
    at.do("mute", subject=name_or_address, seconds=hours and hours * 3600)


@admin.command(sort_key=3)
def unmute(name_or_address: str, /, *, at: Server = _USUAL) -> None:
    """Lift a mute."""
    at.do("unmute", subject=name_or_address)


@admin.command(sort_key=4)
def ban(name_or_address: str, /, *, hours: Hours = None, at: Server = _USUAL) -> None:
    """Keep a player or an address out. A banned player resigns their games."""
    at.do("ban", subject=name_or_address, seconds=hours and hours * 3600)


@admin.command(sort_key=5)
def unban(name_or_address: str, /, *, at: Server = _USUAL) -> None:
    """Lift a ban."""
    at.do("unban", subject=name_or_address)


@admin.command(sort_key=6)
def sanctions(*, at: Server = _USUAL) -> None:
    """List the mutes and bans."""
    rows = [
        (printable(each.subject), each.kind, _moment(each.until) if each.until else "lifted")
        for each in at.ask("sanctions").sanctions
    ]
    print(columns([("who", "what", "until"), *rows]) if rows else "Nobody is muted or banned.")


@admin.command(sort_key=7)
def remove(name: str, /, *, yes: bool = False, at: Server = _USUAL) -> None:
    """Delete a player and their data, for good.

    Parameters
    ----------
    yes
        Do not ask first.
    """
    _confirm(yes, f"This deletes {name} and their data")
    at.do("remove", subject=name)


@admin.command(sort_key=8)
def end(table: str, /, *, at: Server = _USUAL) -> None:
    """End a table, with no result."""
    at.do("end", table=table)


@admin.command(sort_key=9)
def void(
    *, player: str | None = None, table: str | None = None, yes: bool = False, at: Server = _USUAL
) -> None:
    """Take results out of the ratings and the ladder, for good.

    Parameters
    ----------
    player
        Every result of this player.
    table
        The result of this table.
    yes
        Do not ask first.
    """
    if (player is None) == (table is None):
        raise Failure("Give either --player NAME or --table ID.")
    _confirm(yes, f"This voids {f'every result of {player}' if player else 'the result'}")
    at.do("void", subject=player, table=table)


def _confirm(is_sure: bool, warning: str) -> None:
    if is_sure:
        return
    if not sys.stdin.isatty():
        raise Failure(f"{warning}, and cannot be undone. Add --yes to go ahead.")
    print(f"{warning}, and cannot be undone. Go ahead? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Failure("Nothing was changed.")


def _moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
