"""The server's life, from opening its store to a clean stop."""

import gc
import signal
import socket
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, closing

import structlog
import trio
from attrs import frozen

from parlour_engine import admin_key
from parlour_engine.config import Config, Metrics
from parlour_engine.game_faults import guarded_renderer
from parlour_engine.house_launcher import HouseLauncher
from parlour_engine.server.gateway_supervisor import supervise_gateway
from parlour_engine.server.house_supervisor import HouseFigures, supervise_house
from parlour_engine.server.ladder_tasks import run_ladder
from parlour_engine.server.log_output import configure_logging
from parlour_engine.server.loop import ServerLoop
from parlour_engine.server.sockets import ListenError, allow_open_files, listen
from parlour_engine.store import Store, StoreError
from parlour_engine.watchdog import limits_for, watchdog
from parlour_protocol.addresses import Networks
from parlour_protocol.registry import GameRegistry

log = structlog.get_logger()

# A full collection stops a crowded server for a tenth of a second, and play makes no cycles for it
# to find. So young objects are collected in lots that take a few milliseconds, and the rest only
# after some tens of millions more have been made.
_COLLECTION_THRESHOLDS = 20_000, 1, 1000
_THIS_MACHINE = "127.0.0.1", "::1"


@frozen
class Listening:
    """The sockets at each of the server's ports. A port that is not configured has none."""

    ordinary: Sequence[socket.socket]
    proxy: Sequence[socket.socket]
    web: Sequence[socket.socket]
    for_gateway: Sequence[socket.socket]
    """The proxy port of the gateway that serves `web`."""


@frozen
class Children:
    """How to start the server's child processes."""

    house: HouseLauncher | None
    gateway: Sequence[str]
    """The command that serves `web_port`."""
    fitter: Sequence[str]
    """The command that fits the ladder."""


def serve(
    config: Config,
    registry: GameRegistry,
    children: Children,
    ready: Callable[[Listening], None],
    standing_by: Callable[[], None],
) -> None:
    """Runs until SIGINT or SIGTERM. Raises ListenError or StoreError.

    `ready` is called once all is ready. On PostgreSQL, it and `standing_by` may be called in turn
    any number of times.
    """

    def serve_from(open_store: Callable[[], Store]) -> None:
        with ExitStack() as stack:
            listening = _listen(config, stack)
            store = stack.enter_context(closing(open_store()))
            try:
                trio.run(_run, config, registry, store, listening, children, ready, stopping)
            except BaseExceptionGroup as group:
                expected = group.subgroup((ListenError, StoreError))
                raise (_first_in(expected) if expected else group) from None

    stopping = threading.Event()
    configure_logging(config)
    allow_open_files(config.limits.connections)
    # A game's rules are imported on first use, which would otherwise delay somebody's request.
    for game in registry.values():
        _ = game.rules, game.text
    with watchdog(limits_for(registry.added.values())):
        for game in registry.added.values():
            game.text = guarded_renderer(game)
        gc.freeze()
        gc.set_threshold(*_COLLECTION_THRESHOLDS)
        if config.database:
            from parlour_engine.server.standby import serve_in_turn

            serve_in_turn(config.database, config.lease_seconds, serve_from, standing_by, stopping)
        else:
            serve_from(lambda: Store(config.data_folder, config.limits.free_disk_bytes))


def _first_in(error: BaseException) -> BaseException:
    return _first_in(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _listen(config: Config, stack: ExitStack) -> Listening:
    def at(host: str | Sequence[str] | None, port: int | None, setting: str) -> list[socket.socket]:
        sockets = [] if port is None else listen(host, port, setting)
        return [stack.enter_context(each) for each in sockets]

    return Listening(
        at(config.host, config.port, "--port"),
        at(config.host, config.proxy_port, "proxy_port"),
        at(config.host, config.web_port, "--web"),
        at("127.0.0.1", None if config.web_port is None else 0, "--web"),
    )


async def _run(
    config: Config,
    registry: GameRegistry,
    store: Store,
    listening: Listening,
    children: Children,
    ready: Callable[[Listening], None],
    stopping: threading.Event,
) -> None:
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals, ExitStack() as stack:
        async with trio.open_nursery() as nursery:
            loop = ServerLoop(store, registry, config.limits, time.time(), nursery)
            if config.accept_changed_rules:
                loop.lobby.held.accept_changed_rules()
            loop.lobby.held.report()
            figures = HouseFigures()
            if config.metrics:
                _export_metrics(loop, figures, config.metrics, stack)
            in_service = trio.CancelScope()

            async def open_up() -> None:
                with in_service:
                    await _serve_players(loop, config, listening, children, figures, ready)

            for port in listening.for_gateway:  # It outlasts `in_service`, to pass on each `bye`.
                nursery.start_soon(supervise_gateway, children.gateway, listening.web, port, config)
            nursery.start_soon(open_up)
            nursery.start_soon(_stop_at_signal, signals, loop, in_service, stopping)
            host, port = listening.ordinary[0].getsockname()[:2]
            with admin_key.published(config.data_folder, host, port, loop.lobby.admin_secret):
                await loop.run()
            nursery.cancel_scope.cancel()


async def _serve_players(
    loop: ServerLoop,
    config: Config,
    listening: Listening,
    children: Children,
    figures: HouseFigures,
    ready: Callable[[Listening], None],
) -> None:
    """Starts the house, then opens the ports, and then runs the ladder until it is cancelled."""
    async with trio.open_nursery() as supervisors:
        if children.house:
            was_tried = trio.Event()
            supervisors.start_soon(
                supervise_house, children.house, config, loop, figures, was_tried
            )
            await was_tried.wait()
        _open_ports(loop, listening, config)
        log.info("ready", data=loop.store.name if config.database else str(config.data_folder))
        ready(listening)
        await run_ladder(loop, config.limits.ladder_games_per_second, children.fitter)


def _open_ports(loop: ServerLoop, listening: Listening, config: Config) -> None:
    trusted = _THIS_MACHINE if config.trusted_proxies is None else config.trusted_proxies
    for each in listening.ordinary:
        loop.listener.open(each)
    for each in listening.proxy:
        loop.listener.open(each, proxies=Networks(trusted))
    for each in listening.for_gateway:
        loop.listener.open(each, proxies=Networks(_THIS_MACHINE))


async def _stop_at_signal(
    signals: AsyncIterator[int],
    loop: ServerLoop,
    in_service: trio.CancelScope,
    stopping: threading.Event,
) -> None:
    log.info("stopping", signal=signal.Signals(await anext(signals)).name)
    stopping.set()
    loop.post(loop.stop)
    in_service.cancel()
    # A second Ctrl-C is absorbed: the stop takes two seconds at most.
    async for _ in signals:
        pass


def _export_metrics(
    loop: ServerLoop, figures: HouseFigures, where: Metrics, stack: ExitStack
) -> None:
    try:
        from parlour_engine.server.metrics import export
    except ModuleNotFoundError:
        message = "`metrics` needs prometheus-client: in the checkout, pip install '.[metrics]'."
        raise ListenError(message) from None
    log.info("serving metrics", port=stack.enter_context(export(loop, figures, where)))
