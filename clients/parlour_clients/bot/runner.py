"""Runs a bot, either on offer until it is stopped or for one game, and reconnects as needed."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from random import uniform
from typing import NoReturn, TypeAlias

import trio
from attrs import evolve, frozen

from parlour_clients.address import Address
from parlour_clients.bot.callbacks import Callbacks
from parlour_clients.bot.error_reports import print_notice
from parlour_clients.bot.identity import Identity
from parlour_clients.bot.ladder import LadderEntry
from parlour_clients.bot.responder import Responder
from parlour_clients.connection import Connection, Disconnected
from parlour_clients.failover import connect_to_serving
from parlour_clients.nursery import open_nursery
from parlour_protocol.errors import Refusal
from parlour_protocol.names import GUEST_PREFIX
from parlour_protocol.pushes import Result
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, TableView
from parlour_protocol.requests import Create, Offer, Tables, Watch
from parlour_protocol.wording import printable

# The wait before reconnecting doubles from the first of these to the second. So a bot is back at
# once after a restart, and within a minute after a long outage.
_FIRST_WAIT = 0.25
_LONGEST_WAIT = 30
# Where there is a standby, an outage is short, and clocks run again as soon as it is over.
_LONGEST_WAIT_WITH_A_STANDBY = 2

_AfterLogin: TypeAlias = Callable[[Connection, str], Awaitable[None]]
"""What to do after each login, given the player's name."""


@frozen
class Finish:
    """How a game ended, and which of its seats were the bot's."""

    result: Result
    seats: Sequence[int]
    faults: int
    """How many times the bot raised, or gave no legal action."""


async def stay_on_offer(
    servers: Sequence[Address],
    registry: GameRegistry,
    identity: Identity,
    callbacks: Callbacks,
    offer: Offer,
    ready: Callable[[str], None],
) -> NoReturn:
    """Calls `ready` with the bot's name whenever it goes on offer."""
    ladder = LadderEntry(offer) if offer.ladder else None

    async def after_login(connection: Connection, name: str) -> None:
        if ladder:
            await ladder.check_server(connection)
        await connection.request(ladder.offer if ladder else offer)
        ready(name)

    async with open_nursery() as nursery:
        responder = Responder(callbacks, nursery, ladder)
        await _stay_connected(servers, registry, identity, responder, after_login)
    raise AssertionError("Nothing cancels the nursery.")


async def play_one(
    servers: Sequence[Address],
    registry: GameRegistry,
    identity: Identity,
    callbacks: Callbacks,
    create: Create,
) -> Finish:
    """Creates a table and plays there. A named bot also continues its earlier games."""
    finishes: list[Finish] = []

    async def on_result(result: Result, seats: list[int]) -> None:
        if result.table == creator.table:
            finishes.append(Finish(result, seats, responder.faults.count))
            nursery.cancel_scope.cancel()

    async with open_nursery() as nursery:
        responder = Responder(evolve(callbacks, on_result=on_result), nursery)
        creator = _TableCreator(create)
        await _stay_connected(servers, registry, identity, responder, creator.ensure_table)
    return finishes[0]


class _TableCreator:
    """Creates exactly one table, even if the connection drops before the reply to `create`."""

    def __init__(self, create: Create) -> None:
        self.table: str | None = None
        self._create = create
        self._tables_before: list[str] | None = None

    async def ensure_table(self, connection: Connection, name: str) -> None:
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
    servers: Sequence[Address],
    registry: GameRegistry,
    identity: Identity,
    responder: Responder,
    after_login: _AfterLogin,
) -> NoReturn:
    """Connects, and reconnects whenever the connection drops.

    It raises a Refusal or Disconnected where retrying would not help. That includes the very first
    attempt, whose failure most likely means a wrong address.
    """
    has_connected = has_begun = False
    wait = _FIRST_WAIT
    while True:
        try:
            async with connect_to_serving(servers, registry) as connection:
                has_connected = True
                name = await identity.log_in(connection)
                responder.connection = connection
                _ask_for_missed_results(connection, responder)
                await after_login(connection, name)
                has_begun, began = True, trio.current_time()
                try:
                    async for push in connection:
                        responder.handle(push)
                finally:
                    # Keep backing off if the server hangs up soon after every login.
                    if trio.current_time() - began > wait:
                        wait = _FIRST_WAIT
        except Disconnected as error:
            if not has_connected or error.farewell == "replaced":
                raise
            reason = str(error)
        except Refusal as refusal:
            if not has_begun or refusal.code not in ("unavailable", "limit"):
                raise
            reason = printable(refusal.message)
        print_notice(f"{reason} Trying again in about {wait:g} s.")
        # The jitter keeps many bots from reconnecting at the same instant.
        await trio.sleep(wait * uniform(0.5, 1.5))
        wait = min(2 * wait, _LONGEST_WAIT if len(servers) == 1 else _LONGEST_WAIT_WITH_A_STANDBY)


def _ask_for_missed_results(connection: Connection, responder: Responder) -> None:
    def check(table: str, reply: TableView | Error) -> None:
        if isinstance(reply, Error) and reply.code == "unknown_table":
            responder.forget(table)

    for table in responder.seats:
        connection.send(Watch(table), partial(check, table))
