"""The file of a run's finished games, from which an interrupted run is resumed.

It is in JSON lines. The first line is a header with the run's settings. Each later line is one
game's result, in the plan's order.
"""

import fcntl
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import mkstemp
from typing import ClassVar, TypeVar

import platformdirs
from attrs import evolve

from parlour.arena.plan import Plan
from parlour.arena.results import GameResult
from parlour.failure import Failure
from parlour_protocol.codec import Fields, dumps, parse, plain
from parlour_protocol.errors import Refusal
from parlour_protocol.validation import ValidationError, structure
from parlour_protocol.wording import listed

T = TypeVar("T")


class JournalFile:
    """The lines of a journal, whatever they hold. One run at a time can have the file."""

    format: ClassVar[str]
    owner: ClassVar[str]
    advice: ClassVar[str] = ""
    """What to do about a file that holds another run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._file = path.open("a+b")
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"Another run is using {path}.") from None
        except OSError as error:
            raise Failure(f"Cannot keep a journal in {error.filename}: {error.strerror}.") from None
        self._header = self._read_header()

    @property
    def seed(self) -> str | None:
        """The seed of the run in the file, or None if the file is empty."""
        return str(self._header.get("seed")) if self._header else None

    def read(self, settings: Fields, convert: Callable[[Fields], T | None]) -> Iterator[T]:
        """Yields the file's entries. Raises a Failure if they belong to a different run."""
        if not self._header:
            return
        if changed := [k for k, value in plain(settings).items() if value != self._header.get(k)]:
            differences = f"which differs in {listed(changed)}"
            raise Failure(f"{self.path} holds another run, {differences}.{self.advice}")
        for number, line in enumerate(self._file, 2):
            if not line.endswith(b"\n"):  # The run was killed while it wrote this line.
                self._file.truncate(self._file.tell() - len(line))
                return
            try:
                entry = convert(parse(line))
            except (Refusal, ValidationError):
                entry = None
            if entry is None:
                raise Failure(f"{self.path} is damaged at line {number}.")
            yield entry

    def write(self, settings: Fields, entry: object) -> None:
        if not self._header:
            self._header = {"journal": self.format, **settings}
            self._file.write(dumps(self._header) + b"\n")
        self._file.write(dumps(entry) + b"\n")
        self._file.flush()

    def close(self) -> None:
        self._file.close()

    def _read_header(self) -> Fields | None:
        self._file.seek(0)
        if not (line := self._file.readline()):
            return None
        try:
            header = parse(line)
        except Refusal:
            header = {}
        if header.get("journal") != self.format:
            raise Failure(
                f"{self.path} is not {self.owner}'s journal. Name one that is, or a new file."
            )
        return header


class Journal(JournalFile):
    format = "parlour arena 1"
    owner = "an arena"

    def __init__(self, path: Path | None) -> None:
        """With no path, uses a new file in the user's cache, deleted when the run succeeds."""
        super().__init__(path or _new_file())
        self._is_temporary = path is None
        self._settings: Fields | None = None
        self.games = 0
        self.added = False

    def resume(self, plan: Plan) -> Iterator[GameResult]:
        """Yields the games in the file. Raises a Failure if they belong to a different run."""
        return self.read(plan.defining_settings(), self._next_game)

    def add(self, plan: Plan, result: GameResult) -> None:
        self._settings = self._settings or plan.defining_settings()
        self.write(self._settings, evolve(result, record=None))
        self.games += 1
        self.added = True

    def close(self, finished: bool = False) -> None:
        if self._is_temporary and (finished or not self.games):
            self.path.unlink(missing_ok=True)
        super().close()

    def _next_game(self, fields: Fields) -> GameResult | None:
        self.games += 1
        result = structure(fields, GameResult)
        return result if result.id == str(self.games) else None


def _new_file() -> Path:
    try:
        folder = platformdirs.user_cache_path("parlour", ensure_exists=True)
        descriptor, name = mkstemp(".jsonl", "arena-", folder)
    except OSError:  # A container may have no home folder that can be written.
        descriptor, name = mkstemp(".jsonl", "parlour-arena-")
    os.close(descriptor)
    return Path(name)
