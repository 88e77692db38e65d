"""Finds which of several addresses is serving, and notices when another server takes over.

Only one of them listens at a time. One that has died closes its connections, but one that is frozen
only falls silent, and so does a slow network. So silence alone never ends a connection. A client
that hears nothing knocks at the *other* addresses, and leaves only if one of those answers and its
own server does not. A standby refuses the knock, so this costs the server that is serving nothing,
and it needs no ping, which the text dialect lacks.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NoReturn, TypeAlias, TypeVar

import trio

from parlour_clients.address import Address
from parlour_clients.connection import Connection, Disconnected, connect
from parlour_clients.nursery import open_nursery
from parlour_protocol.pushes import Push
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import format_address

T = TypeVar("T")
Knock: TypeAlias = Callable[[Address], Awaitable[T]]
"""Returns if a server answers at the address, and otherwise raises Disconnected in the end."""

# An address has this long to answer before the next is tried as well.
_HEAD_START_SECONDS = 0.25
_SECONDS_BETWEEN_TRIES = 0.5
# These two, the lease and a server's start must add up to less than 15 s.
SECONDS_BETWEEN_LOOKS = 2.0
SECONDS_TO_ANSWER_LAST = 1.0
# Then a machine that was down is tried afresh, since TCP's own tries grow far apart.
_LONGEST_LOOK_SECONDS = 4


async def await_greeting(address: Address) -> None:
    """The usual knock. A server that is full, or stopping, is still the one that serves."""
    try:
        async with connect(*address, GameRegistry([])):
            pass
    except Disconnected as error:
        if not error.farewell:
            raise


async def first_to_answer(addresses: Sequence[Address], knock: Knock[T]) -> tuple[Address, T]:
    """Raises Disconnected once each has failed. Until then, those that fail are tried again."""
    answers: list[tuple[Address, T]] = []
    causes: dict[Address, str] = {}

    async def keep_knocking(address: Address, failed: trio.Event) -> None:
        while True:
            try:
                answers.append((address, await knock(address)))
            except Disconnected as error:
                causes[address] = str(error)
                failed.set()
            if answers or causes.keys() == set(addresses):
                nursery.cancel_scope.cancel()
            await trio.sleep(_SECONDS_BETWEEN_TRIES)

    async with open_nursery() as nursery:
        for address in addresses:
            nursery.start_soon(keep_knocking, address, failed := trio.Event())
            with trio.move_on_after(_HEAD_START_SECONDS):
                await failed.wait()
    if not answers:
        raise Disconnected(" ".join(causes[address] for address in addresses))
    return answers[0]


async def find_serving(addresses: Sequence[Address]) -> Address:
    """Raises Disconnected. A lone address is returned untried."""
    if len(addresses) == 1:
        return addresses[0]
    return (await first_to_answer(addresses, await_greeting))[0]


async def watch_for_takeover(
    addresses: Sequence[Address],
    is_in_doubt: Callable[[Address], bool],
    leave: Callable[[Address], object],
    knock: Knock[object] = await_greeting,
) -> NoReturn:
    """Calls `leave` with each address in doubt whose server has been replaced."""

    async def any_answers(among: Sequence[Address], seconds: float) -> bool:
        with suppress(Disconnected), trio.move_on_after(seconds):
            await first_to_answer(among, knock)
            return True
        return False

    if len(addresses) == 1:
        await trio.sleep_forever()
    while True:
        await trio.sleep(SECONDS_BETWEEN_LOOKS)
        for own in filter(is_in_doubt, addresses):
            others = [address for address in addresses if address != own]
            # Two addresses may lead to one server, so an answer from another is not enough.
            has_rival = await any_answers(others, _LONGEST_LOOK_SECONDS)
            if has_rival and not await any_answers([own], SECONDS_TO_ANSWER_LAST):
                leave(own)


@asynccontextmanager
async def connect_to_serving(
    addresses: Sequence[Address],
    registry: GameRegistry,
    *,
    on_push: Callable[[Push], object] | None = None,
) -> AsyncIterator[Connection]:
    """Like `connect`. At a takeover the block is cancelled, and Disconnected is raised."""
    own, connection = await find_serving(addresses), None

    def is_silent(address: Address) -> bool:
        has_spoken = connection and connection.seconds_silent < SECONDS_BETWEEN_LOOKS
        return address == own and not has_spoken

    def leave(address: Address) -> NoReturn:
        raise Disconnected(f"Another server has taken over from {format_address(*address)}.")

    async with open_nursery() as nursery:
        nursery.start_soon(watch_for_takeover, addresses, is_silent, leave)
        async with connect(*own, registry, on_push=on_push) as connection:
            yield connection
        nursery.cancel_scope.cancel()
