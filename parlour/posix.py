"""What to say on Windows, where Parlour cannot guard other processes or lock files."""

import os
from importlib.util import find_spec

from parlour.failure import Failure


def is_posix() -> bool:
    try:
        return hasattr(os, "fork") and find_spec("fcntl") is not None
    except ImportError:
        return False


def require_posix(feature: str) -> None:
    if not is_posix():
        raise Failure(f"{feature} needs Linux or macOS. On Windows, run it in WSL.")
