"""A data set on disk: a folder with `about.json`, and the rows in numbered `.npz` files."""

import json
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from parlour.envs.encodings import Array

Rows: TypeAlias = Mapping[str, Array]
"""Arrays of the same length, with one row for each action."""

FORMAT = 1
# A file's rows are held in memory until it is written. It has whole games, so it may have more.
_BYTES_IN_A_FILE = 50_000_000


class DatasetWriter:
    def __init__(self, folder: Path, about: Mapping[str, object]) -> None:
        self.games = self.rows = 0
        self._folder, self._files = folder, 0
        self._waiting: list[Rows] = []
        self._waiting_bytes = 0
        self._about = json.dumps({"format": FORMAT, **about}, indent=2) + "\n"
        folder.mkdir(parents=True, exist_ok=True)

    def add(self, game: Rows) -> None:
        count = len(game["action"])
        self._waiting.append({**game, "game": np.full(count, self.games)})
        self.games, self.rows = self.games + 1, self.rows + count
        self._waiting_bytes += sum(each.nbytes for each in game.values())
        if self._waiting_bytes > _BYTES_IN_A_FILE:
            self.flush()

    def flush(self) -> None:
        """Writes the games that wait. A file has its name only once it is whole."""
        if self._waiting:
            (self._folder / "about.json").write_text(self._about)
            unfinished = self._folder / "unfinished"
            with unfinished.open("wb") as file:
                np.savez_compressed(file, **_joined(self._waiting))
            unfinished.replace(self._folder / f"part-{self._files:06}.npz")
            self._files, self._waiting, self._waiting_bytes = self._files + 1, [], 0


def read_dataset(folder: str | PathLike[str]) -> dict[str, Array]:
    """All the rows that `parlour dataset` wrote in a folder."""
    parts = []
    for path in sorted(Path(folder).glob("part-*.npz")):
        with np.load(path) as stored:
            parts.append(dict(stored))
    if not parts:
        raise ValueError(f"{folder} holds no data set. Write one with `parlour dataset`.")
    return _joined(parts)


def _joined(parts: Sequence[Rows]) -> dict[str, Any]:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
