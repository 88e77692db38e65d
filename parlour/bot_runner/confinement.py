"""How a contest holds an entrant in: a private copy of its files, a memory limit and a sandbox."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from attrs import frozen

from parlour.bot_runner.keeper import descendants
from parlour.bot_runner.usage import bytes_in_files, uses_more_than
from parlour.failure import Failure
from parlour.installed_games import ENTRY_POINT_GROUP
from parlour_protocol.wording import printable

SCRATCH_PREFIX = "parlour-bot-"
# Copies $0 here, and runs the rest. An archive often loses execute bits, so every file gets one.
_COPY_AND_RUN = 'mkdir bot && cd bot && cp -RP "$0" . && chmod -R u+rwx . && exec "$@"'

_PACKAGES = "parlour", "parlour_protocol", "parlour_engine", "parlour_clients", "parlour_bots"
_PROGRAMS = "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"
# Only what programs need in order to start. The rest of /etc may hold secrets.
_SETTINGS = "alternatives", "ld.so.*", "localtime", "java*", "python*", "R", "mono"
_VARIABLES = "LANG", "LC_", "PYTHON", "PARLOUR_GAME_", "OMP_", "OPENBLAS_", "JAVA_HOME"
# The file systems that an entrant can write to. Both are in memory.
_WRITABLE = "/", "/dev"


@frozen
class Sandbox:
    """Runs a command under bubblewrap, with no network and no sight of other processes."""

    shared: Sequence[Path] = ()
    """What an entrant may read, besides the system's programs, Python and Parlour."""
    hidden: Sequence[Path] = ()
    """Folders that it must not see, even if they are inside one of those."""

    def check(self) -> None:
        """Raises a Failure if there can be no sandbox on this machine."""
        trial = subprocess.run(
            self.command([sys.executable, "-c", "import parlour"]),
            env=self.environment(), capture_output=True, text=True, errors="replace",
        )  # fmt: skip
        if trial.returncode:
            cause = printable(trial.stderr.strip().rpartition("\n")[2])
            raise Failure(f"bubblewrap cannot make a sandbox here. It says: {cause}")

    def command(self, words: Sequence[str], files: Sequence[str] = ()) -> list[str]:
        """`files` is a path outside and a path inside, at which the command can read it."""
        if not (bubblewrap := shutil.which("bwrap")):
            raise Failure(
                "--sandbox needs bubblewrap, which runs on Linux. "
                "Install it with: sudo apt install bubblewrap (or dnf, or pacman -S)"
            )
        flags = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
        flags += ["--proc", "/proc", "--dev", "/dev", "--dir", "/tmp", "--chdir", "/"]
        hidden = [each for each in self.hidden if not {*each.parents} & {*self.hidden}]
        for path in [*_software(), *self.shared]:
            flags += ["--ro-bind-try", str(path), str(path)]
            for folder in filter(Path.is_dir, hidden):
                if folder.is_relative_to(real := path.resolve()):
                    cover = str(path / folder.relative_to(real))
                    flags += ["--tmpfs", cover, "--remount-ro", cover]
        return [bubblewrap, *flags, *(["--ro-bind", *files] if files else []), "--", *words]

    def environment(self) -> dict[str, str]:
        path = f"{Path(sys.executable).parent}:{os.environ.get('PATH', os.defpath)}"
        kept = {name: value for name, value in os.environ.items() if name.startswith(_VARIABLES)}
        return kept | {"PATH": path, "HOME": "/tmp"}


@frozen
class Confinement:
    megabytes: int | None
    sandbox: Sandbox | None = None

    def command(self, words: Sequence[str], home: Path) -> list[str]:
        """A command that runs `words` in a copy of `home`, inside the current folder."""
        seen = Path("/submission", home.name) if self.sandbox else home
        copying = ["sh", "-c", _COPY_AND_RUN, f"{seen}/." if home.is_dir() else str(seen), *words]
        return self.sandbox.command(copying, [str(home), str(seen)]) if self.sandbox else copying

    def environment(self, scratch: str) -> dict[str, str]:
        return self.sandbox.environment() if self.sandbox else {**os.environ, "TMPDIR": scratch}

    def has_outgrown(self, keeper: int) -> bool:
        """Whether the processes under this keeper are over the memory limit."""
        if not self.megabytes or not (pids := descendants(keeper)):
            return False
        # The first process is bubblewrap itself, and the third starts once the sandbox is whole.
        files = bytes_in_files(pids[2], _WRITABLE) if self.sandbox and len(pids) > 2 else 0
        return uses_more_than(self.megabytes, pids, files)


def without_private_folders(text: str) -> str:
    """Shortens the paths of a confined bot's own files to what its author would know."""
    return re.sub(rf"""(?<![^\s"'])(?:/\S*/{SCRATCH_PREFIX}\w+)?/bot/""", "", text)


def _software() -> Iterator[Path]:
    yield from map(Path, (*_PROGRAMS, sys.base_prefix, sys.prefix))
    for pattern in _SETTINGS:
        yield from Path("/etc").glob(pattern)
    # Not all of sys.path: for an editable install it has a whole working folder.
    yield from (Path(each) for each in sys.path if each.endswith("-packages"))
    games = [each.module.partition(".")[0] for each in entry_points(group=ENTRY_POINT_GROUP)]
    for found in filter(None, map(find_spec, (*_PACKAGES, *games))):
        yield from map(Path, found.submodule_search_locations or [str(found.origin)])
