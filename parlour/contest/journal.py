"""The file from which a contest is resumed.

After the header, each line is a game's result or a dropped entrant. Dropping an entrant starts the
contest again without it, so only the games after the last such line count.
"""

from collections.abc import Mapping
from pathlib import Path

from attrs import evolve, frozen

from parlour.arena.journal import JournalFile
from parlour.arena.results import Forfeit, GameResult
from parlour_protocol.fields import Json
from parlour_protocol.validation import structure


@frozen
class Dropped:
    """An entrant that takes no part in the standings. Its fields cannot be renamed."""

    name: str
    problem: str
    forfeits: int = 0
    """How many games in a row it had forfeited."""
    example: Forfeit | None = None


class ContestJournal(JournalFile):
    format = "parlour contest 1"
    owner = "a contest"
    advice = " Give another --out, or delete that file to start again."

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.dropped: dict[str, Dropped] = {}
        self.results: dict[int, GameResult] = {}
        """By the game's index in the plan, in the order in which they were played."""

    def resume(self, settings: Mapping[str, Json]) -> None:
        """Raises a Failure if the file belongs to a different contest."""
        self._settings = settings
        for entry in self.read(settings, _read_entry):
            self._note(entry)

    def add(self, entry: GameResult | Dropped) -> None:
        entry = evolve(entry, record=None) if isinstance(entry, GameResult) else entry
        self.write(self._settings, entry)
        self._note(entry)

    def _note(self, entry: GameResult | Dropped) -> None:
        if isinstance(entry, Dropped):
            self.dropped[entry.name] = entry
            self.results.clear()
        else:
            self.results[int(entry.id) - 1] = entry


def _read_entry(fields: Mapping[str, object]) -> GameResult | Dropped:
    return structure(fields, Dropped) if "problem" in fields else structure(fields, GameResult)
