"""Reads what a BOT on the command line means. It runs nothing."""

import os
import re
import shlex
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from attrs import evolve, frozen

from parlour.failure import Failure
from parlour_protocol.names import HOUSE, name_key
from parlour_protocol.wording import listed, printable

EXEC_PREFIX = "exec:"
REMOTE_PREFIX = "player:"

# What archivers, file browsers and Python leave in a folder, besides names that begin with a dot.
_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r")
_SHELLS = {"sh", "bash", "dash", "ksh", "zsh"}


@frozen
class BotSpec:
    kind: Literal["house", "python", "program", "player"]
    text: str
    """The BOT as it was typed, without any `NAME=`."""
    command: Sequence[str]
    """A program or a Python file, and its arguments. Or the house's level, or a player's name."""
    stem: str
    """A short name, for a bot that was given none and needs one."""
    source: bytes | None = None
    """The content of its main file when it was read. Later edits to a Python file are not seen."""
    home: Path | None = None
    """The folder in which it runs, if it has one. In a contest this can also be a lone file."""
    given_name: str | None = None

    @property
    def name(self) -> str:
        return self.given_name or self.text


def read_bot(text: str) -> BotSpec:
    """Raises a Failure that names the cause."""
    if text.startswith(EXEC_PREFIX):
        return _read_command(text)
    if text.startswith(REMOTE_PREFIX):
        player = text.removeprefix(REMOTE_PREFIX)
        return BotSpec("player", text, [player], player)
    if (level := name_key(text)) in HOUSE:
        return BotSpec("house", text, [level], level)
    if text and (path := _existing(text)):
        return read_folder(path, text) if path.is_dir() else read_file(path, text, str(path))
    with suppress(ValueError):
        file, *arguments = split_command(text)
        if (path := _existing(file)) and path.is_file():
            spec = read_file(path, text, str(path))
            return evolve(spec, command=[*spec.command, *arguments])
    name, _, rest = text.partition("=")
    if printable(name) and rest.strip():
        return evolve(read_bot(rest.strip()), given_name=printable(name))
    kinds = listed([*HOUSE, "a Python file", "a folder", "exec:COMMAND"], "or")
    raise Failure(f"There is no file {printable(text)}. A bot is {kinds}.")


def read_file(path: Path, text: str, called: str) -> BotSpec:
    """A Python file, or a program in another language. `called` is its path when it runs."""
    source = _read(path, text)
    interpreter = " ".join(_interpreter(source))
    is_program = source.startswith(b"\x7fELF") or (interpreter and "python" not in interpreter)
    if path.suffix.lower() == ".py" or not is_program:
        return BotSpec("python", text, [called], path.stem, source)
    return BotSpec("program", text, _script_command(source, called), path.stem, source)


def read_folder(folder: Path, text: str) -> BotSpec:
    """The bot in a folder, or in the one folder inside it, as an unpacked archive often has it."""
    stem = folder.name
    while True:
        inside = contents(folder, text)
        files = {each.name.lower(): each for each in inside if each.is_file()}
        scripts = [each for name, each in files.items() if name.endswith(".py")]
        folders = [each for each in inside if each.is_dir() and not each.is_symlink()]
        if run := files.get("run"):
            source = _read(run, text)
            command = _script_command(source, f"./{run.name}")
            return BotSpec("program", text, command, stem, source, folder)
        if main := files.get("bot.py") or (scripts[0] if len(scripts) == 1 else None):
            return BotSpec("python", text, [main.name], stem, _read(main, text), folder)
        if len(folders) != 1:
            found = printable(listed(each.name for each in inside[:5]))
            found = f"It has {found}." if found else "It is empty."
            raise Failure(f"The folder {printable(text)} needs a bot.py or a run. {found}")
        folder = folders[0]


def contents(folder: Path, text: str) -> list[Path]:
    """What is in a folder, without hidden files and litter. Raises a Failure."""
    try:
        inside = sorted(folder.iterdir())
    except OSError as error:
        raise Failure(f"Cannot read {printable(text)}: {error.strerror}.") from None
    return [each for each in inside if each.name[0] != "." and each.name.lower() not in _LITTER]


def split_command(command: str) -> list[str]:
    """Splits at spaces, except in quotes. On Windows a backslash is part of a path."""
    return shlex.split(command.replace("\\", "\\\\") if os.sep == "\\" else command)


def _read_command(text: str) -> BotSpec:
    try:
        words = split_command(text.removeprefix(EXEC_PREFIX))
    except ValueError as error:
        raise Failure(f"The command cannot be read: {str(error).lower()}.") from None
    if not words:
        raise Failure("A command must follow exec:, as in 'exec:node bot.js'.")
    script = next((word for word in words[1:] if Path(word).suffix[1:].isalpha()), words[0])
    return BotSpec("program", text, words, Path(script).stem)


def _existing(text: str) -> Path | None:
    with suppress(OSError, RuntimeError):
        return Path(text).expanduser().resolve(strict=True)
    return None


def _read(path: Path, text: str) -> bytes:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise Failure(f"Cannot read {printable(text)}: {error.strerror}.") from None
    if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise Failure(f"{printable(path.name)} was saved as UTF-16. Save it as UTF-8.")
    return source


def _interpreter(source: bytes) -> list[str]:
    """The words after a script's `#!`."""
    first_line = re.match(rb"\s*#!([^\r\n\0]*)", source.removeprefix(BOM_UTF8))
    return os.fsdecode(first_line[1]).split() if first_line else []


def _script_command(source: bytes, file: str) -> list[str]:
    """Runs a script even if Windows or an archive has spoilt its line ends or its execute bit."""
    if b"\0" in source:
        return [file]  # It is compiled.
    interpreter = _interpreter(source) or ["sh"]
    tidied = source.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if tidied != source and _SHELLS & {Path(word).name for word in interpreter}:
        return [*interpreter, "-c", os.fsdecode(tidied), file]
    return [*interpreter, file]
