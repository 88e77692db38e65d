"""A house that hangs, with a real process and a clock that the test moves on."""

import sys
from contextlib import closing

import psutil
import pytest
import trio

from parlour_engine.config import Config, Limits
from parlour_engine.house_launcher import HouseLauncher
from parlour_engine.lobby import outgoing
from parlour_engine.server.connection import HOUSE_OUTPUT_BYTES
from parlour_engine.server.house_supervisor import SILENT_SECONDS, HouseFigures, supervise_house
from parlour_engine.server.loop import ServerLoop
from parlour_engine.store import Store
from parlour_protocol.pushes import Attendance
from tests.games import REGISTRY
from tests.servers import is_alive, until


@pytest.fixture
async def stopped_house(tmp_path, mock_clock):
    """The server's loop, the house's figures, and the house, which has had SIGSTOP."""
    mock_clock.rate = 1
    others = psutil.Process().children()
    launcher = HouseLauncher([sys.executable, "-P", "-m", "parlour.house_main"])
    [house] = [child for child in psutil.Process().children() if child not in others]
    with closing(Store(tmp_path)) as store:
        async with trio.open_nursery() as nursery:
            loop = ServerLoop(store, REGISTRY, Limits(), 0, nursery)
            figures, up = HouseFigures(), trio.Event()
            nursery.start_soon(loop.run)
            nursery.start_soon(supervise_house, launcher, Config(), loop, figures, up)
            await up.wait()
            house.suspend()
            yield loop, figures, house
            if is_alive(house):
                house.kill()
            nursery.cancel_scope.cancel()


async def test_a_stopped_house_is_replaced(stopped_house, mock_clock):
    loop, figures, house = stopped_house
    await until(lambda: figures.decisions)
    await trio.testing.wait_all_tasks_blocked()
    mock_clock.jump(SILENT_SECONDS)
    with trio.fail_after(20 - SILENT_SECONDS):
        await until(lambda: figures.restarts)
    assert not is_alive(house)
    await until(lambda: loop.lobby.house_is_up)


async def test_what_waits_for_a_stopped_house_to_read_it_is_bounded(stopped_house):
    loop, _, _ = stopped_house
    connection = next(iter(loop.connections.by_session.values()))
    megabyte = outgoing(connection.session, Attendance("x" * 2**20, False, ()))
    for _ in range(100):
        loop.connections.deliver([megabyte], loop.now())
        loop.connections.flush(loop.now())
        assert len(connection.output) <= HOUSE_OUTPUT_BYTES
    assert not connection.state.is_served
