"""The games that a run has finished, kept so that it can be resumed.

The first line says which run it is, and each later one is a game, in the plan's order.
"""

import fcntl
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkstemp

import platformdirs
from attrs import evolve

from parlour.arena.plan import Plan
from parlour.arena.results import Played
from parlour.failure import Failure
from parlour_protocol.codec import Fields, dumps, parse, plain
from parlour_protocol.errors import Refusal
from parlour_protocol.validation import ValidationError, structure
from parlour_protocol.wording import listed

_FORMAT = {"journal": "parlour arena 1"}


class Journal:
    def __init__(self, path: Path | None) -> None:
        """With no path, it is a new file in the user's cache, which goes when the run succeeds."""
        self._is_temporary = path is None
        try:
            self.path = path or _new_file()
            self._file = self.path.open("a+b")
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(f"Another run is using {path}.") from None
        except OSError as error:
            raise Failure(f"Cannot keep a journal in {error.filename}: {error.strerror}.") from None
        self._heading = self._read_heading()
        self.games = 0
        self.added = False

    @property
    def seed(self) -> str | None:
        """That of the run that it holds."""
        return str(self._heading.get("seed")) if self._heading else None

    def resume(self, plan: Plan) -> Iterator[Played]:
        """The games so far. Raises a Failure if they belong to a different run."""
        heading = _FORMAT | plain(plan.essentials())
        if not self._heading:
            return
        if changed := [key for key in heading if heading[key] != self._heading.get(key)]:
            raise Failure(f"{self.path} holds another run, which differs in {listed(changed)}.")
        for line in self._file:
            if not line.endswith(b"\n"):  # The run was killed as it wrote this.
                self._file.truncate(self._file.tell() - len(line))
                return
            self.games += 1
            try:
                played = structure(parse(line), Played)
            except (Refusal, ValidationError):
                played = None
            if not played or played.id != str(self.games):
                raise Failure(f"{self.path} is damaged at line {self.games + 1}.")
            yield played

    def add(self, plan: Plan, played: Played) -> None:
        if not self._heading:
            self._heading = _FORMAT | plan.essentials()
            self._file.write(dumps(self._heading) + b"\n")
        self._file.write(dumps(evolve(played, record=None)) + b"\n")
        self._file.flush()
        self.games += 1
        self.added = True

    def close(self, finished: bool) -> None:
        if self._is_temporary and (finished or not self.games):
            self.path.unlink(missing_ok=True)
        self._file.close()

    def _read_heading(self) -> Fields | None:
        self._file.seek(0)
        if not (line := self._file.readline()):
            return None
        try:
            heading = parse(line)
        except Refusal:
            heading = {}
        if not _FORMAT.items() <= heading.items():
            raise Failure(
                f"{self.path} is not an arena's journal. Name one that is, or a new file."
            )
        return heading


def _new_file() -> Path:
    try:
        folder = platformdirs.user_cache_path("parlour", ensure_exists=True)
        descriptor, name = mkstemp(".jsonl", "arena-", folder)
    except OSError:  # A container may have no home folder that can be written.
        descriptor, name = mkstemp(".jsonl", "parlour-arena-")
    os.close(descriptor)
    return Path(name)
