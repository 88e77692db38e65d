"""A database's URL, and connecting to it. No message from here has the password in it."""

import re
from typing import Any, TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict

from parlour_engine.store.database import StoreError
from parlour_protocol.wording import printable

Connection: TypeAlias = psycopg.Connection[tuple[Any, ...]]

# A stray @ or / in a password would make the rest of it look like a host or a database's name.
_URL = re.compile(r"postgres(ql)?://([^@/]*@)?[^@]*")
_NOT_A_URL = (
    "the database's URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME."
    " In a password, write @ as %40, / as %2F and % as %25."
)
# The URL can give others. These make a database that has vanished an error within seconds.
_DEFAULTS = {"application_name": "parlour", "connect_timeout": 5, "tcp_user_timeout": 10_000}
_DEFAULTS |= {"keepalives_idle": 5, "keepalives_interval": 1}


class DatabaseLost(StoreError):
    """The database cannot be used now, or not by this server. That may pass."""


class DatabaseUrl:
    def __init__(self, url: str) -> None:
        """Raises StoreError."""
        try:
            given = conninfo_to_dict(url.strip())
        except (psycopg.Error, ValueError):  # Its message would quote the URL.
            raise StoreError(_NOT_A_URL) from None
        # With no @, a password is taken for the port.
        ports = str(given.get("port") or "")
        if not (_URL.fullmatch(url.strip()) and re.fullmatch(r"[0-9,]*", ports)):
            raise StoreError(_NOT_A_URL)
        self._settings: dict[str, Any] = {**_DEFAULTS, **given, "client_encoding": "UTF8"}
        place = ":".join(filter(None, [str(given.get("host") or "this machine"), ports]))
        database = given.get("dbname")
        self.name = printable(f"the database{f' {database}' if database else ''} at {place}")

    def connect(self) -> Connection:
        """Raises DatabaseLost."""
        try:
            return psycopg.connect(autocommit=True, prepare_threshold=None, **self._settings)
        except psycopg.Error as error:
            raise self.failure("cannot connect to", error) from None

    def failure(self, verb: str, error: object) -> DatabaseLost:
        """libpq's messages have several lines, and put the cause last in the first."""
        first_line = str(error).strip().partition("\n")[0]
        cause = re.split(r"failed: |FATAL: |ERROR: ", first_line)[-1].strip().rstrip(".")
        return DatabaseLost(f"{verb} {self.name}: {printable(cause)}.")
