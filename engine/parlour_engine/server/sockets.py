"""Listening sockets, and what the operating system must allow for the connections on them."""

import errno
import math
import resource
import socket
from collections.abc import Sequence
from contextlib import suppress

import structlog

from parlour_protocol.keepalive import KEEPALIVE_OPTIONS
from parlour_protocol.wording import format_address, quoted

log = structlog.get_logger()

# The database, logs, listeners, the house, and connections that are being turned away.
_SPARE_FILES = 64
# The kernel caps this at its own limit.
_BACKLOG = 65_535
_EVERY_ADDRESS = {socket.AF_INET6: "::", socket.AF_INET: "0.0.0.0"}
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)

_Address = tuple[socket.AddressFamily, str]


class ListenError(Exception):
    """The server cannot listen where it was told to. The message is for the operator."""


def listen(
    hosts: str | Sequence[str] | None, port: int, setting: str = "--port"
) -> list[socket.socket]:
    """A socket for each of the hosts' addresses, all on one port, even when that is picked.

    An error names `setting` as the way to choose another port.
    """
    listeners: list[socket.socket] = []
    for (family, address), is_required in _addresses(hosts).items():
        shared_port = listeners[0].getsockname()[1] if listeners else port
        try:
            listener = socket.create_server((address, shared_port), family=family, backlog=_BACKLOG)
        except OSError as error:
            if not is_required and error.errno in _NO_SUCH_ADDRESS:
                continue
            for listener in listeners:
                listener.close()
            if listeners and error.errno == errno.EADDRINUSE and port == 0:
                return listen(hosts, port, setting)
            raise ListenError(
                f"cannot listen on {format_address(address, port)}: {_cause(error, setting)}"
            ) from None
        listener.setblocking(False)
        listeners.append(listener)
    return listeners


def _addresses(hosts: str | Sequence[str] | None) -> dict[_Address, bool]:
    """Each address, and whether it is required. A host's first is: it may have no IPv6 here."""
    if hosts is None:
        return {(socket.AF_INET, "127.0.0.1"): True, (socket.AF_INET6, "::1"): False}
    names = hosts if isinstance(hosts, str) else ",".join(hosts)
    found = [_resolve(name) for name in names.split(",")]
    firsts = {addresses[0] for addresses in found}
    every = [address for addresses in found for address in addresses]
    # One address cannot be listened on beside all the addresses of its family.
    covered = {family for family, address in every if address == _EVERY_ADDRESS[family]}
    return {
        (family, address): (family, address) in firsts or family in covered
        for family, address in every
        if family not in covered or address == _EVERY_ADDRESS[family]
    }


def _resolve(host: str) -> list[_Address]:
    try:
        found = socket.getaddrinfo(host.strip().strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise ListenError(f"cannot listen on {quoted(host)}: no such host.") from None
    addresses: list[_Address] = sorted({(family, str(address[0])) for family, *_, address in found})
    if addresses == [(socket.AF_INET6, "::")]:
        return list(_EVERY_ADDRESS.items())
    return addresses


def _cause(error: OSError, setting: str) -> str:
    causes = {
        errno.EADDRINUSE: f"the port is in use. Choose another with {setting}.",
        errno.EADDRNOTAVAIL: "that is not an address of this machine.",
        errno.EACCES: f"permission denied. Choose a port above 1023 with {setting}.",
    }
    return causes.get(error.errno or 0, f"{error.strerror}.")


def prepare(connection: socket.socket) -> None:
    connection.setblocking(False)
    # macOS refuses options on a connection that has been reset. The first read will report that.
    with suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        # Otherwise the kernel takes one byte out of telnet's Synch, and the other spoils a line.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, True)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        for name, value in KEEPALIVE_OPTIONS.items():
            if hasattr(socket, name):
                connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def connections_allowed_by_files() -> float:
    """How many clients there can be, with files left for everything else."""
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return math.inf if soft == resource.RLIM_INFINITY else max(soft - _SPARE_FILES, soft // 4)


def allow_open_files(connections: int) -> None:
    """Raises the limit as far as is allowed, and says so if that is not far enough."""
    needed = connections + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = max(soft, needed) if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        soft = wanted
    if soft < needed:
        log.warning(
            "the open-file limit is too low for limits.connections", limit=soft, needed=needed
        )
