"""The server's loop in this process, on real sockets."""

from contextlib import asynccontextmanager, closing

import trio

from parlour_engine.config import Limits
from parlour_engine.server.loop import ServerLoop
from parlour_engine.server.sockets import listen
from parlour_protocol.addresses import Networks
from tests.games import REGISTRY
from tests.stores import open_store


@asynccontextmanager
async def running_loop(folder, **limits):
    """It has a `port`, a `proxy_port` that trusts this machine, and a `wary_port` that does not."""
    with closing(open_store(folder)) as store:
        async with trio.open_nursery() as nursery:
            loop = ServerLoop(store, REGISTRY, Limits(**limits), 0, nursery)

            def open_port(proxies):
                (listening,) = listen("127.0.0.1", 0)
                loop.listener.open(listening, proxies=proxies and Networks([proxies]))
                return listening.getsockname()[1]

            loop.port, loop.proxy_port, loop.wary_port = map(
                open_port, [None, "127.0.0.0/8", "192.0.2.0/24"]
            )
            nursery.start_soon(loop.run)
            yield loop
            nursery.cancel_scope.cancel()


def origins(loop):
    """The address of each client, and whether it is local."""
    return sorted(
        (each.session.address, each.session.is_local) for each in loop.connections.counted
    )
