"""The server's life, from opening its store to a clean stop."""

import gc
import signal
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, closing

import structlog
import trio

from parlour_engine.config import Config, Metrics
from parlour_engine.house_launcher import HouseLauncher
from parlour_engine.lobby import Lobby
from parlour_engine.server.house import keep_house
from parlour_engine.server.logs import configure_logs
from parlour_engine.server.sockets import ListenError, allow_open_files, listen, spelt
from parlour_engine.server.switchboard import Switchboard
from parlour_engine.store import Store, StoreError
from parlour_protocol.registry import GameRegistry

log = structlog.get_logger()

# A collection stops a crowded server for a tenth of a second, and play makes no cycles for it to
# find. This is well above the rise and fall of the journal's copy, so only real growth starts one.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def serve(
    config: Config,
    registry: GameRegistry,
    house: HouseLauncher | None,
    ready: Callable[[str], None],
) -> None:
    """Runs until SIGINT or SIGTERM. Raises ListenError or StoreError.

    `ready` is given the address once all is ready.
    """
    configure_logs(config)
    with ExitStack() as stack:
        listeners = [stack.enter_context(each) for each in listen(config.host, config.port)]
        store = Store(config.data_folder, config.limits.free_disk_bytes)
        lobby = Lobby(stack.enter_context(closing(store)), registry, config.limits, time.time())
        allow_open_files(config.limits.connections)
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        try:
            trio.run(_run, config, lobby, listeners, house, ready)
        except BaseExceptionGroup as group:
            expected = [e for e in group.exceptions if isinstance(e, ListenError | StoreError)]
            raise (expected[0] if expected else group) from None


async def _run(
    config: Config,
    lobby: Lobby,
    listeners: list[socket.socket],
    house: HouseLauncher | None,
    ready: Callable[[str], None],
) -> None:
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:
            switchboard = Switchboard(lobby, nursery)
            if config.metrics:
                _export_metrics(switchboard, config.metrics)
            in_service = trio.CancelScope()

            async def open_up() -> None:
                with in_service:
                    async with trio.open_nursery() as keepers:
                        if house:
                            house_was_tried = trio.Event()
                            keepers.start_soon(
                                keep_house, house, config.log_format, switchboard, house_was_tried
                            )
                            await house_was_tried.wait()
                        for listener in listeners:
                            switchboard.door.open(listener)
                        log.info("ready", data=str(config.data_folder))
                        ready(spelt(*listeners[0].getsockname()[:2]))

            nursery.start_soon(open_up)
            nursery.start_soon(_stop_at_signal, signals, switchboard, in_service)
            await switchboard.run()
            nursery.cancel_scope.cancel()


async def _stop_at_signal(
    signals: AsyncIterator[int], switchboard: Switchboard, in_service: trio.CancelScope
) -> None:
    log.info("stopping", signal=signal.Signals(await anext(signals)).name)
    switchboard.post(switchboard.stop)
    in_service.cancel()
    # A second Ctrl-C is absorbed: the stop takes two seconds at most.
    async for _ in signals:
        pass


def _export_metrics(switchboard: Switchboard, where: Metrics) -> None:
    try:
        from parlour_engine.server.metrics import export
    except ModuleNotFoundError:
        message = "`metrics` needs prometheus-client: in the checkout, pip install '.[metrics]'."
        raise ListenError(message) from None
    log.info("serving metrics", port=export(switchboard, where))
