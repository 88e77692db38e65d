"""The file in the data folder that tells `parlour admin` where the server is, and its secret.

The secret is new at each start. So a file that a killed server has left behind opens nothing, even
if its secret is then sent to whatever else has taken the port.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import orjson
import structlog
from attrs import field, frozen

from parlour_engine.config import ConfigError
from parlour_protocol.codec import dumps
from parlour_protocol.validation import structure
from parlour_protocol.wording import format_address

log = structlog.get_logger()

_NAME = "admin.json"
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@frozen
class AdminKey:
    server: str
    secret: str = field(repr=False)


@contextmanager
def published(folder: Path, host: str, port: int, secret: str) -> Iterator[None]:
    """A server on a full disk still starts, since it lets people come back to their games."""
    path = folder / _NAME
    key = dumps(AdminKey(format_address(_LOOPBACK_FOR.get(host, host), port), secret))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        path.write_bytes(key)
    except OSError as error:
        log.warning("parlour admin will not work", file=str(path), cause=error.strerror)
    try:
        yield
    finally:
        with suppress(OSError):
            if path.read_bytes() == key:  # A standby with the same folder may have taken over.
                path.unlink()


def read_admin_key(folder: Path) -> AdminKey:
    """Raises ConfigError."""
    path = folder / _NAME
    try:
        return structure(orjson.loads(path.read_bytes()), AdminKey)
    except (FileNotFoundError, NotADirectoryError):
        message = f"No server is running on {folder}. Start it, or name its folder with --data."
        raise ConfigError(message) from None
    except OSError as error:
        advice = "Run this as the server's user."
        raise ConfigError(f"cannot read {path}: {error.strerror}. {advice}") from None
    except ValueError:
        raise ConfigError(f"{path} is damaged. The server writes it again as it starts.") from None
