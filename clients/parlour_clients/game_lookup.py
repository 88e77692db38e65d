"""Finds a game by name, here or on the server, since a client can play a game that it lacks."""

from collections.abc import Sequence
from contextlib import suppress

import trio

from parlour_clients.address import Address
from parlour_clients.connection import Disconnected
from parlour_clients.failover import connect_to_serving
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameRegistry, unknown_game
from parlour_protocol.replies import GameInfo
from parlour_protocol.requests import Games

_SECONDS_TO_ANSWER = 10


def find_game(registry: GameRegistry, name: str, servers: Sequence[Address]) -> GameInfo:
    """Asks the server only about a game that is not here. Raises an `unknown_game` Refusal."""
    key = name.strip().lower()
    if key in registry or not servers:
        return registry.find(name).spec.info()
    games = trio.run(_games_at, servers, registry)
    if key not in games:
        raise unknown_game(name, games or registry)
    return games[key]


def matching(registry: GameRegistry, servers: Sequence[Address]) -> GameRegistry:
    """Leaves out each game whose code differs on the server, so it is played from the prompts."""
    if not registry.added:
        return registry
    theirs = trio.run(_games_at, servers, registry)
    return GameRegistry(
        game
        for name, game in registry.items()
        if name not in theirs or theirs[name].fingerprint == game.fingerprint
    )


async def _games_at(servers: Sequence[Address], registry: GameRegistry) -> dict[str, GameInfo]:
    with suppress(Disconnected, Refusal), trio.move_on_after(_SECONDS_TO_ANSWER):
        async with connect_to_serving(servers, registry) as connection:
            return {game.name: game for game in (await connection.request(Games())).games}
    return {}
