"""`parlour replay`."""

import os
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from parlour.failure import Failure
from parlour.flags import GameFiles
from parlour.installed_games import installed_games, use_game_files
from parlour.replay.record_file import BadRecord, read_record
from parlour.replay.transcript import Transcript
from parlour_engine.record_verification import never_started
from parlour_protocol.records import Record
from parlour_protocol.wording import counted


def replay(
    *files: Annotated[Path, Parameter(name="FILE", required=True, allow_leading_hyphen=True)],
    commit: str | None = None,
    quiet: bool = False,
    game_file: GameFiles = None,
) -> None:
    """Verify a game's record, and show it with all hands open.

    Parameters
    ----------
    files
        A record in JSON, or the whole reply to a `record` request. Use - for standard input.
    commit
        The commitment that you were given before the game, which the record must match.
    quiet
        Only verify.
    """
    use_game_files(game_file)
    registry = installed_games()
    for file in files:
        try:
            read = read_record(file, commit)
        except BadRecord as error:
            raise Failure(str(error)) from None
        name, record, warning = read.name, read.record, read.warning
        game = [] if quiet or never_started(record) else Transcript(record, registry).lines()
        try:
            print(
                *game, f"{name} holds. {_what_was_checked(record)}{warning}", sep="\n", flush=True
            )
        except BrokenPipeError:  # The user quit the pager. Go on, for the exit status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _what_was_checked(record: Record) -> str:
    if never_started(record):
        return "The table was abandoned before the game started."
    moves = counted(sum(entry.action is not None for entry in record.log), "legal move")
    if record.commit is None:
        return f"The result follows from {moves}.\nThe deal was fixed, so there is no commitment."
    return f"The result follows from {moves}.\nThe seed matches the commitment."
