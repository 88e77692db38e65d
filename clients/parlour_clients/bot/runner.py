"""Keeping a bot connected: on offer for good, or at one table until its game is over."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from random import uniform
from typing import NoReturn, TypeAlias

import trio
from attrs import evolve, frozen

from parlour_clients.bot.identity import Identity
from parlour_clients.bot.player import Mind, Player
from parlour_clients.bot.reports import note
from parlour_clients.connection import Connection, Disconnected, connect
from parlour_clients.tasks import open_nursery
from parlour_protocol.errors import Refusal
from parlour_protocol.names import GUEST_PREFIX
from parlour_protocol.pushes import Result
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, TableView
from parlour_protocol.requests import Create, Offer, Tables, Watch
from parlour_protocol.wording import printable

# The wait doubles between these: a restart is noticed at once, and a long outage within a minute.
_FIRST_WAIT = 0.25
_LONGEST_WAIT = 30

_Errand: TypeAlias = Callable[[Connection, str], Awaitable[None]]
"""What to do after each login, given the player's name."""


@frozen
class Finish:
    """How a game ended, and which of its seats were the bot's."""

    result: Result
    seats: Sequence[int]
    faults: int
    """How many times the bot raised, or gave no legal action."""


async def stay_on_offer(
    host: str,
    port: int,
    registry: GameRegistry,
    identity: Identity,
    mind: Mind,
    offer: Offer,
    ready: Callable[[str], None],
) -> NoReturn:
    """Calls `ready` with the bot's name whenever it goes on offer."""

    async def errand(connection: Connection, name: str) -> None:
        await connection.request(offer)
        ready(name)

    async with open_nursery() as nursery:
        await _stay_connected(host, port, registry, identity, Player(mind, nursery), errand)
    raise AssertionError("Nothing cancels the nursery.")


async def play_one(
    host: str, port: int, registry: GameRegistry, identity: Identity, mind: Mind, create: Create
) -> Finish:
    """Creates a table and plays there. A named bot also goes on with its earlier games."""
    finishes: list[Finish] = []

    async def conclude(result: Result, seats: list[int]) -> None:
        if result.table == booking.table:
            finishes.append(Finish(result, seats, player.faults.count))
            nursery.cancel_scope.cancel()

    async with open_nursery() as nursery:
        player = Player(evolve(mind, on_result=conclude), nursery)
        booking = _Booking(create)
        await _stay_connected(host, port, registry, identity, player, booking.confirm)
    return finishes[0]


class _Booking:
    """Creates one table, even if the connection drops before the server has said which."""

    def __init__(self, create: Create) -> None:
        self.table: str | None = None
        self._create = create
        self._tables_before: list[str] | None = None

    async def confirm(self, connection: Connection, name: str) -> None:
        if self.table:
            # This is refused if the server has come back without the game.
            await connection.request(Watch(self.table))
            return
        if self._tables_before is None:
            is_new = name.startswith(GUEST_PREFIX)
            self._tables_before = [] if is_new else await self._own_tables(connection)
        else:
            tables = await self._own_tables(connection)
            self.table = next((table for table in tables if table not in self._tables_before), None)
        self.table = self.table or (await connection.request(self._create)).table

    async def _own_tables(self, connection: Connection) -> list[str]:
        listing = await connection.request(Tables(self._create.game, mine=True))
        return [each.table for each in listing.tables]


async def _stay_connected(
    host: str,
    port: int,
    registry: GameRegistry,
    identity: Identity,
    player: Player,
    errand: _Errand,
) -> NoReturn:
    """Raises a Refusal or Disconnected where trying again would not help.

    That includes the very first attempt, whose failure most likely means a wrong address.
    """
    has_connected = has_begun = False
    wait = _FIRST_WAIT
    while True:
        try:
            async with connect(host, port, registry) as connection:
                has_connected = True
                name = await identity.log_in(connection)
                player.connection = connection
                _ask_for_missed_results(connection, player)
                await errand(connection, name)
                has_begun, began = True, trio.current_time()
                try:
                    async for push in connection:
                        player.take(push)
                finally:
                    # A server that hangs up at once, again and again, must not be hammered.
                    if trio.current_time() - began > wait:
                        wait = _FIRST_WAIT
        except Disconnected as ending:
            if not has_connected or ending.farewell == "replaced":
                raise
            trouble = str(ending)
        except Refusal as refusal:
            if not has_begun or refusal.code not in ("unavailable", "limit"):
                raise
            trouble = printable(refusal.message)
        note(f"{trouble} Trying again in about {wait:g} s.")
        # At random, so that a class's bots do not all come back in the same instant.
        await trio.sleep(wait * uniform(0.5, 1.5))
        wait = min(2 * wait, _LONGEST_WAIT)


def _ask_for_missed_results(connection: Connection, player: Player) -> None:
    def check(table: str, reply: TableView | Error) -> None:
        if isinstance(reply, Error) and reply.code == "unknown_table":
            player.forget(table)

    for table in player.seats:
        connection.send(Watch(table), partial(check, table))
