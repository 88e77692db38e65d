"""A short hash of a bot's code, which is its version on the ladder unless it is given one."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from parlour.bot_runner.spec import BotSpec, contents
from parlour.failure import Failure
from parlour.fingerprints import fingerprint
from parlour.game_source import read_game_source

_LENGTH = 8


def hash_of_code(spec: BotSpec) -> str:
    return sha256(ascii(list(_parts(spec))).encode()).hexdigest()[:_LENGTH]


def _parts(spec: BotSpec) -> Iterator[object]:
    """Where the bot is kept does not count, but its arguments do."""
    if spec.kind == "python":
        file, *arguments = spec.command
        yield _python_code(Path(spec.home or "", file)) or spec.source, arguments
    elif spec.home:
        yield from map(_content, _files_in(spec.home))
    else:
        yield from (_content(Path(word)) or word for word in spec.command)


def _python_code(file: Path) -> str | None:
    """The file and what it imports from its folder, without comments or layout."""
    with suppress(Failure):  # Loading the bot will say what is wrong, if it matters.
        return fingerprint(read_game_source(file))
    return None


def _files_in(folder: Path) -> Iterator[Path]:
    for path in contents(folder, str(folder)):
        if path.is_dir() and not path.is_symlink():
            yield from _files_in(path)
        elif path.suffix != ".log":
            yield path


def _content(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file_digest(file, "sha256").hexdigest()
    return None
