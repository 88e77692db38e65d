"""Reads a folder of submissions."""

import os
import unicodedata
from collections import Counter
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from attrs import evolve, frozen

from parlour.bot_runner.spec import BotSpec, contents, read_file, read_folder
from parlour.failure import Failure
from parlour_protocol.wording import printable

_ARCHIVES = ".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"
_STARTS_OF_PROGRAMS = b"#!", b"\xef\xbb\xbf#!", b"\x7fELF"


@frozen
class Entrant:
    name: str
    """No other entrant has the same."""
    digest: str
    """It changes when any of the submission's files does."""
    bot: BotSpec | str
    """Or else why there is none."""


def read_entrants(folder: Path, out: Path) -> list[Entrant]:
    """Raises a Failure if there are none."""
    paths = [each for each in contents(folder, str(folder)) if each.resolve() != out.resolve()]
    if not paths:
        raise Failure(f"There are no submissions in {printable(str(folder))}.")
    return [_read(name, path) for name, path in zip(_names(paths), paths, strict=True)]


def _names(paths: list[Path]) -> list[str]:
    """A file's name loses its ending, unless it would then be another's."""
    whole = [_tidied(path.name) for path in paths]
    short = [_tidied(path.stem if path.is_file() else path.name) for path in paths]
    names = [one if short.count(one) == 1 else full for one, full in zip(short, whole, strict=True)]
    seen: Counter[str] = Counter()
    for place, name in enumerate(names):
        while seen[names[place]]:
            seen[name] += 1
            names[place] = f"{name} ({seen[name]})"
        seen[names[place]] += 1
    return names


def _tidied(name: str) -> str:
    """macOS writes an accent as a character of its own, and some archives do not use UTF-8."""
    decoded = os.fsencode(name).decode(errors="replace")
    return printable(unicodedata.normalize("NFC", decoded)) or "(no name)"


def _read(name: str, path: Path) -> Entrant:
    shown, path = _tidied(path.name), path.resolve()
    try:
        bot = _folder_bot(path, shown) if path.is_dir() else _lone_file_bot(path, shown)
    except Failure as failure:
        return Entrant(name, _digest(path), str(failure))
    return Entrant(name, _digest(path), evolve(bot, given_name=name))


def _folder_bot(folder: Path, shown: str) -> BotSpec:
    bot = read_folder(folder, shown)
    # It could lead to another entrant's file, and Parlour reads it from outside the sandbox.
    if bot.home and not (bot.home / bot.command[-1]).resolve().is_relative_to(folder):
        raise Failure(f"The main file of {shown} is a link to a file outside its folder.")
    return bot


def _lone_file_bot(file: Path, shown: str) -> BotSpec:
    if file.suffix.lower() in _ARCHIVES:
        raise Failure(f"{shown} is an archive. Unpack it into a folder.")
    start = b""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                start = opened.read(8)
    if not file.is_file() or not (
        file.suffix.lower() == ".py" or start.startswith(_STARTS_OF_PROGRAMS)
    ):
        raise Failure(
            f"{shown} is not a .py file, and has no #! line. "
            "For another language, hand in a folder with a script called run."
        )
    return evolve(read_file(file, shown, f"./{file.name}"), home=file)


def _digest(path: Path) -> str:
    digest = sha256()
    for file in [path, *sorted(path.rglob("*"))]:
        is_litter = file.name == ".DS_Store" or "__pycache__" in file.parts
        with suppress(OSError):
            if file.is_file() and not file.is_symlink() and not is_litter:
                with file.open("rb") as opened:
                    digest.update(bytes(file.relative_to(path)))
                    digest.update(file_digest(opened, "sha256").digest())
    return digest.hexdigest()
