"""`parlour replay`."""

import os
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from parlour.failure import Failure
from parlour.flags import GameFiles
from parlour.installed_games import installed_games, use_game_files
from parlour.replay.record_parser import NotARecord, read_record
from parlour.replay.transcript import Transcript
from parlour_engine.record_verification import InvalidRecord, has_changed, never_started, verify
from parlour_protocol.records import Record
from parlour_protocol.wording import counted, printable

_CHANGED = "\nThe game's code has changed since it was played. This check used the new code."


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
        name = "Standard input" if file == Path("-") else printable(str(file))
        try:
            data = sys.stdin.buffer.read() if file == Path("-") else file.read_bytes()
            record = read_record(data)
            warning = _CHANGED if has_changed(record, registry) else ""
            record = verify(record, registry, commit)
        except OSError as error:
            raise Failure(f"Cannot read {name}: {error.strerror}.") from None
        except NotARecord as error:
            raise Failure(f"{name} is not a record. {error}") from None
        except InvalidRecord as error:
            raise Failure(f"{name} does not hold. {error}{warning}") from None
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
