"""Logs a bot in, and saves its token so that it is the same player after a restart."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_state_path

from parlour_clients.bot.error_reports import print_notice
from parlour_clients.connection import Connection
from parlour_protocol.errors import Refusal
from parlour_protocol.names import name_key
from parlour_protocol.replies import LoggedIn
from parlour_protocol.requests import Login


class Identity:
    """A named bot saves its token in a file. An unnamed one is a guest, with a token in memory.

    `server` may be several addresses, with commas. Each has a file, and the first token found is
    used. A file with a different token is left alone, in case that is another server's.
    """

    def __init__(self, server: str, name: str | None, password: str | None = None) -> None:
        self._name = name
        self._password = password
        files = [token_file(address, name) for address in server.split(",")] if name else []
        saved = {file: _read_token(file) for file in files}
        self._token = next(filter(None, saved.values()), "")
        self._files = [file for file, token in saved.items() if token in ("", self._token)]

    async def log_in(self, connection: Connection) -> str:
        """Returns the player's name. Raises a Refusal if the requested name is not available."""
        player = await self._resume(connection)
        # While a bot with no password is away, its name can go to somebody else.
        renamed = player and self._name and name_key(player.name) != name_key(self._name)
        if player is None or renamed or self._password:
            player = await connection.request(Login(self._name, self._password))
        self._save_token(player.token)
        return player.name

    async def _resume(self, connection: Connection) -> LoggedIn | None:
        try:
            return await connection.request(Login(token=self._token)) if self._token else None
        except Refusal as refusal:
            if refusal.code != "bad_credentials":
                raise
            return None

    def _save_token(self, token: str) -> None:
        self._token = token
        try:
            for file in self._files:
                _write_token(file, token)
        except OSError as error:
            cause = f"Cannot keep the token in {file.parent}: {error.strerror}."
            print_notice(f"{cause} After a restart, the bot will not find its games.")
            self._files = []


def _read_token(file: Path) -> str:
    with suppress(OSError, UnicodeDecodeError):
        return file.read_text("utf-8-sig").strip()
    return ""


def _write_token(file: Path, token: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # Only its owner can read a temporary file, and a rename leaves no half-written token.
    with NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(f"{token}\n")
    Path(draft.name).replace(file)


def token_file(address: str, name: str) -> Path:
    key = name_key(name)
    digest = sha256(f"{address.lower()} {key}".encode()).hexdigest()[:16]
    return user_state_path("parlour") / "bots" / f"{digest}.token"
