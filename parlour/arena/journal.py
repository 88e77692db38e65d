"""The file of a run's finished games, from which an interrupted run is resumed.

It is in JSON lines. The first line is a header with the run's settings. Each later line is one
game's result, in the plan's order.
"""

import fcntl
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkstemp

import platformdirs
from attrs import evolve

from parlour.arena.plan import Plan
from parlour.arena.results import GameResult
from parlour.failure import Failure
from parlour_protocol.codec import Fields, dumps, parse, plain
from parlour_protocol.errors import Refusal
from parlour_protocol.validation import ValidationError, structure
from parlour_protocol.wording import listed

_FORMAT = {"journal": "parlour arena 1"}


class Journal:
    def __init__(self, path: Path | None) -> None:
        """With no path, uses a new file in the user's cache, deleted when the run succeeds."""
        self._is_temporary = path is None
        try:
            self.path = path or _new_file()
            self._file = self.path.open("a+b")
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"Another run is using {path}.") from None
        except OSError as error:
            raise Failure(f"Cannot keep a journal in {error.filename}: {error.strerror}.") from None
        self._header = self._read_header()
        self.games = 0
        self.added = False

    @property
    def seed(self) -> str | None:
        """The seed of the run in the file, or None if the file is empty."""
        return str(self._header.get("seed")) if self._header else None

    def resume(self, plan: Plan) -> Iterator[GameResult]:
        """Yields the games in the file. Raises a Failure if they belong to a different run."""
        header = _FORMAT | plain(plan.defining_settings())
        if not self._header:
            return
        if changed := [key for key in header if header[key] != self._header.get(key)]:
            raise Failure(f"{self.path} holds another run, which differs in {listed(changed)}.")
        for line in self._file:
            if not line.endswith(b"\n"):  # The run was killed while it wrote this line.
                self._file.truncate(self._file.tell() - len(line))
                return
            self.games += 1
            try:
                result = structure(parse(line), GameResult)
            except (Refusal, ValidationError):
                result = None
            if not result or result.id != str(self.games):
                raise Failure(f"{self.path} is damaged at line {self.games + 1}.")
            yield result

    def add(self, plan: Plan, result: GameResult) -> None:
        if not self._header:
            self._header = _FORMAT | plan.defining_settings()
            self._file.write(dumps(self._header) + b"\n")
        self._file.write(dumps(evolve(result, record=None)) + b"\n")
        self._file.flush()
        self.games += 1
        self.added = True

    def close(self, finished: bool) -> None:
        if self._is_temporary and (finished or not self.games):
            self.path.unlink(missing_ok=True)
        self._file.close()

    def _read_header(self) -> Fields | None:
        self._file.seek(0)
        if not (line := self._file.readline()):
            return None
        try:
            header = parse(line)
        except Refusal:
            header = {}
        if not _FORMAT.items() <= header.items():
            raise Failure(
                f"{self.path} is not an arena's journal. Name one that is, or a new file."
            )
        return header


def _new_file() -> Path:
    try:
        folder = platformdirs.user_cache_path("parlour", ensure_exists=True)
        descriptor, name = mkstemp(".jsonl", "arena-", folder)
    except OSError:  # A container may have no home folder that can be written.
        descriptor, name = mkstemp(".jsonl", "parlour-arena-")
    os.close(descriptor)
    return Path(name)
