"""Saves the player's login token for each server, so that the next run is the same player."""

import fcntl
import os
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import count
from typing import IO

from platformdirs import user_state_path


class TokenFile:
    """Each window holds the first of the server's files that no other window has locked.

    A player has one connection at a time, so a second window is a second player.

    `server` may be several addresses, with commas. Each has a file, and the first token found is
    used. A file with a different token is left alone, in case that is another server's.
    """

    def __init__(self, server: str) -> None:
        self._folder = user_state_path("parlour") / "players"
        self._locks = ExitStack()
        self._problem = ""
        self._saved: dict[IO[str], str] = {}
        try:
            for file in self._claim(server.lower().split(",")):
                self._saved[file] = file.read().lstrip("\ufeff").strip()
        except OSError as error:
            self._problem = self._error_message(error)
        self.token = next(filter(None, self._saved.values()), "")

    def save(self, token: str) -> str:
        """Saves the token.

        Returns a message for the user if that failed, or an empty string.
        """
        replaced, self.token = self.token, token
        for file, saved in self._saved.items():
            if saved != token and saved in ("", replaced):
                self._saved[file] = token
                try:
                    file.seek(0)
                    file.write(f"{token}\n")
                    file.truncate()
                except OSError as error:
                    return self._error_message(error)
        return self._problem

    def close(self) -> None:
        with suppress(OSError):
            self._locks.close()

    def _claim(self, addresses: list[str]) -> list[IO[str]]:
        self._folder.mkdir(parents=True, exist_ok=True)
        windows = count(1)
        while True:
            window = next(windows)
            try:
                return [self._lock(address, window) for address in addresses]
            except BlockingIOError:
                self._locks.close()

    def _lock(self, address: str, window: int) -> IO[str]:
        path = self._folder / f"{sha256(address.encode()).hexdigest()[:16]}-{window}.token"
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        file = os.fdopen(descriptor, "r+", encoding="utf-8", errors="replace")
        fcntl.flock(self._locks.enter_context(file), fcntl.LOCK_EX | fcntl.LOCK_NB)
        return file

    def _error_message(self, error: OSError) -> str:
        return f"Your games will not be found next time: {error.strerror} in {self._folder}."
