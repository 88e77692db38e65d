"""Saves the player's login token for each server, so that the next run is the same player."""

import fcntl
import os
from contextlib import suppress
from hashlib import sha256
from itertools import count
from typing import IO

from platformdirs import user_state_path


class TokenFile:
    """Each window holds the first of the server's files that no other window has locked.

    A player has one connection at a time, so a second window is a second player.
    """

    def __init__(self, server: str) -> None:
        self._folder = user_state_path("parlour") / "players"
        self._file: IO[str] | None = None
        self._problem = ""
        self.token = ""
        try:
            self._file = self._claim(sha256(server.lower().encode()).hexdigest()[:16])
            self.token = self._file.read().lstrip("\ufeff").strip()
        except OSError as error:
            self._problem = self._error_message(error)

    def save(self, token: str) -> str:
        """Saves the token.

        Returns a message for the user if that failed, or an empty string.
        """
        changed, self.token = token != self.token, token
        if self._file and changed:
            try:
                self._file.seek(0)
                self._file.write(f"{token}\n")
                self._file.truncate()
            except OSError as error:
                return self._error_message(error)
        return self._problem

    def close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()

    def _claim(self, stem: str) -> IO[str]:
        self._folder.mkdir(parents=True, exist_ok=True)
        windows = count(1)
        while True:
            path = self._folder / f"{stem}-{next(windows)}.token"
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(descriptor)
            else:
                return os.fdopen(descriptor, "r+", encoding="utf-8", errors="replace")

    def _error_message(self, error: OSError) -> str:
        return f"Your games will not be found next time: {error.strerror} in {self._folder}."
