"""The browser client's files, each compressed once."""

import gzip
import hashlib
import re
from pathlib import Path

from attrs import frozen

WEB_FOLDER = Path(__file__).parent.parent / "web"

# The system's own table of types varies, and a browser refuses a module of the wrong type.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
# No part begins with a dot and nothing is unescaped, so no path leads out of the folder.
_PATH = re.compile(r"(?:[\w-]+/)*[\w-][\w.-]*", re.ASCII)


@frozen
class StaticFile:
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str
    """Of the content, so that every gateway gives the same. Weak, since it is of both forms."""


class StaticFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: dict[str, tuple[int, StaticFile]] = {}

    def get(self, name: str) -> StaticFile | None:
        """A file that has changed is read again, so an edit shows at the next reload."""
        path = self._folder / name
        if not _PATH.fullmatch(name) or path.suffix not in _TYPES:
            return None
        key = name.lower()  # Where names ignore case, one file has very many of them.
        try:
            changed = path.stat().st_mtime_ns
            if key not in self._loaded or self._loaded[key][0] != changed:
                self._loaded[key] = changed, _load(path)
        except OSError:
            return None
        return self._loaded[key][1]


def _load(path: Path) -> StaticFile:
    plain = path.read_bytes()
    etag = f'W/"{hashlib.sha256(plain).hexdigest()[:20]}"'
    return StaticFile(_TYPES[path.suffix], plain, gzip.compress(plain, mtime=0), etag)
