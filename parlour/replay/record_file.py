"""A record that has been read from a file and verified, and the decisions in it."""

import sys
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from attrs import frozen

from parlour.installed_games import installed_games
from parlour.replay.record_parser import NotARecord, parse_record
from parlour_engine.record_verification import (
    InvalidRecord,
    has_changed,
    never_started,
    rules_of,
    start_game,
    verify,
)
from parlour_engine.review.moves import moves_of
from parlour_engine.review.summary import PlayedGame
from parlour_protocol.codec import decode_prompt, plain
from parlour_protocol.pushes import Prompt
from parlour_protocol.records import Record
from parlour_protocol.wording import printable

_CHANGED = "\nThe game's code has changed since it was played. This check used the new code."
_STAND_IN = "tyro"


class BadRecord(ValueError):
    """A file cannot be read, is not a record, or does not hold. The message says which, and why."""


@frozen
class RecordFile:
    name: str
    """The file's name, fit for a message."""
    record: Record

    @property
    def warning(self) -> str:
        return _CHANGED if has_changed(self.record, installed_games()) else ""

    def decisions(self, seat: int | None = None) -> Iterator[tuple[Prompt[Any], str]]:
        """Each prompt that a player answered, as a bot is given it, and the action that it chose.

        The moves that a clock or a stand-in made for a player are left out.
        """
        for move in self.played().moves:
            if move.made_by == "player" and seat in (None, move.prompt.seat):
                yield decode_prompt(plain(move.prompt), installed_games()), move.action

    def prompt(self, index: int) -> Prompt[Any]:
        """The prompt that the move `log[index]` answered. Raises IndexError if there is none."""
        for move in self.played().moves:
            if move.index == index:
                return decode_prompt(plain(move.prompt), installed_games())
        raise IndexError(f"No move of the game in {self.name} has the index {index}.")

    def played(self) -> PlayedGame:
        record, registry = self.record, installed_games()
        game, players = rules_of(record, registry), _first_players(record)
        if never_started(record):
            return PlayedGame(record.table, game, players, (), record.result.scores)
        running = start_game(record, registry)
        moves = list(moves_of(running, record.log, record.inherited, record.standins))
        return PlayedGame.of(game, running, players, moves, record.inherited)


def _first_players(record: Record) -> list[str]:
    """Where a server gave a seat to a stand-in, the record has only the stand-in's name."""
    taken_over = {entry.seat for entry in record.log if entry.cause == "hand_over"}
    return [
        "(resigned)" if seat in taken_over and name == _STAND_IN else name or "(open)"
        for seat, name in enumerate(record.players)
    ]


def read_record(path: str | PathLike[str], commit: str | None = None) -> RecordFile:
    """Reads and verifies a record. `-` is standard input. Raises a ValueError that names the cause.

    `commit` is the commitment that a player was given before the game.
    """
    file, registry, warning = Path(path), installed_games(), ""
    name = "Standard input" if file == Path("-") else printable(str(file))
    try:
        record = parse_record(sys.stdin.buffer.read() if file == Path("-") else file.read_bytes())
        warning = RecordFile(name, record).warning
        return RecordFile(name, verify(record, registry, commit))
    except OSError as error:
        raise BadRecord(f"Cannot read {name}: {error.strerror}.") from None
    except NotARecord as error:
        raise BadRecord(f"{name} is not a record. {error}") from None
    except InvalidRecord as error:
        raise BadRecord(f"{name} does not hold. {error}{warning}") from None
