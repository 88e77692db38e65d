"""What follows when a step has raised and been undone: it is logged, and those who wait are told.

What the step was working on is read from its traceback, so steps that succeed pay nothing for this.
"""

from traceback import walk_tb
from typing import TypeVar

import structlog
from attrs import frozen

from parlour_engine.game_faults import log_fault
from parlour_engine.lobby.live_table import LiveTable
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.overruns import Overruns
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Outgoing, outgoing
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_engine.watchdog import Overrun
from parlour_protocol.pushes import TableNotice
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error
from parlour_protocol.requests import Request

T = TypeVar("T")

log = structlog.get_logger()

INTERNAL = Error("internal", "Something went wrong in the server. It has been logged.")


@frozen
class FaultHandler:
    _registry: GameRegistry
    _tables: LiveTables
    _overruns: Overruns

    def handle(self, fault: BaseException, session: Session | None) -> tuple[Error, list[Outgoing]]:
        """Returns the error for the session, and the messages for anybody else."""
        table = _variable_in(fault, LiveTable)
        game = table.details.config.game if table else _game_in(fault)
        if game is None or game not in self._registry.added:
            log.error("fault in the lobby", exc_info=fault)
            return INTERNAL, []
        log_fault(game, fault, table=table and table.id)
        if isinstance(fault, Overrun):
            self._overruns.add(game, session, _variable_in(fault, Request))
            if self._overruns.is_paused(game):
                log.warning("game paused for a minute", game=game)
                self._tables.unload(game)
        failed = f"The rules of {game} {'got stuck' if isinstance(fault, Overrun) else 'failed'}"
        error = Error("internal", f"{failed}, so nothing has changed. The server's log says where.")
        # A person gets the error and can try something else. The house and a clock cannot.
        if table is None or (session and session.capabilities.answers_for_its_requests):
            return error, []
        text = (
            f"{failed} at table {table.id}, on a move by the house or a clock. It has been logged."
        )
        return error, [outgoing(each, TableNotice([table.id], text)) for each in table.audience]


def _game_in(fault: BaseException) -> str | None:
    """For a game that is at no table: one that is being created, or replayed."""
    if running := _variable_in(fault, RunningGame):
        return running.game.spec.name
    config = _variable_in(fault, GameConfig)
    return config.game if config else None


def _variable_in(fault: BaseException, kind: type[T]) -> T | None:
    """The innermost local variable of this type, in the calls that the fault has ended."""
    frames = [frame for frame, _ in walk_tb(fault.__traceback__)]
    variables = (each for frame in reversed(frames) for each in frame.f_locals.items())
    # A `self` may be only half made.
    return next(
        (each for name, each in variables if isinstance(each, kind) and name != "self"), None
    )
