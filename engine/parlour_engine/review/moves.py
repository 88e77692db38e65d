"""The moves of a finished game, each with the prompt that it answered."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from attrs import frozen

from parlour_engine.running_game import RunningGame
from parlour_protocol.pushes import Prompt
from parlour_protocol.records import Entry, StandIn

Mover = Literal["player", "clock", "stand-in"]


@frozen
class Move:
    index: int
    """Its place in the log."""
    prompt: Prompt[Any]
    action: str
    made_by: Mover

    @property
    def is_choice(self) -> bool:
        return len(self.prompt.legal) > 1


def moves_of(
    running: RunningGame, log: Iterable[Entry], inherited: int, stand_ins: Sequence[StandIn]
) -> Iterator[Move]:
    """Plays the log to its end. The first `inherited` entries were another game's moves."""
    for index, entry in enumerate(log):
        if entry.seat is not None and entry.action is not None and index >= inherited:
            made_by: Mover = "clock" if entry.cause == "timeout" else "player"
            if entry.seat in running.resigned or any(each.made(index, entry) for each in stand_ins):
                made_by = "stand-in"
            yield Move(index, running.prompt(entry.seat), entry.action, made_by)
        running.enter(entry)
