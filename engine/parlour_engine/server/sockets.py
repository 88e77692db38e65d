"""Listening sockets, and what the operating system must allow for the connections on them."""

import errno
import ipaddress
import math
import resource
import socket
from contextlib import suppress

import structlog

log = structlog.get_logger()

# The database, logs, listeners, the house, and connections that are being turned away.
_SPARE_FILES = 64
# The kernel caps this at its own limit.
_BACKLOG = 65_535
# A peer that has vanished is found after two minutes of silence and one of probes.
_KEEPALIVE = {"TCP_KEEPIDLE": 120, "TCP_KEEPINTVL": 15, "TCP_KEEPCNT": 4}
_NO_SUCH_ADDRESS = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)
# One home or host is given a whole /64 of IPv6, so that is what counts as one address.
_IPV6_HOST_BITS = 64


class ListenError(Exception):
    """The server cannot listen where it was told to. The message is for the operator."""


def format_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listen(host: str | None, port: int) -> list[socket.socket]:
    """A socket for each of the host's addresses, all on one port, even when that is picked."""
    addresses = _addresses(host)
    listeners: list[socket.socket] = []
    for family, address in addresses:
        shared_port = listeners[0].getsockname()[1] if listeners else port
        try:
            listener = socket.create_server((address, shared_port), family=family, backlog=_BACKLOG)
        except OSError as error:
            if listeners and error.errno in _NO_SUCH_ADDRESS:
                continue
            for listener in listeners:
                listener.close()
            if listeners and error.errno == errno.EADDRINUSE and port == 0:
                return listen(host, port)
            raise ListenError(
                f"cannot listen on {format_address(address, port)}: {_cause(error)}"
            ) from None
        listener.setblocking(False)
        listeners.append(listener)
    return listeners


def _addresses(host: str | None) -> list[tuple[socket.AddressFamily, str]]:
    if host is None:
        return [(socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1")]
    try:
        found = socket.getaddrinfo(host.strip().strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise ListenError(f"cannot listen on {host!r}: no such host.") from None
    return sorted({(family, str(address[0])) for family, *_, address in found})


def _cause(error: OSError) -> str:
    causes = {
        errno.EADDRINUSE: "the port is in use. Choose another with --port.",
        errno.EADDRNOTAVAIL: "that is not an address of this machine.",
        errno.EACCES: "permission denied. Choose a port above 1023 with --port.",
    }
    return causes.get(error.errno or 0, f"{error.strerror}.")


def prepare(connection: socket.socket) -> None:
    connection.setblocking(False)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def origin(peer: str) -> tuple[str, bool]:
    """The address that limits are counted by, and whether it is this machine's loopback."""
    address = ipaddress.ip_address(peer)
    if address.version == 6 and not address.is_loopback:
        return str(ipaddress.IPv6Address(int(address) >> _IPV6_HOST_BITS << _IPV6_HOST_BITS)), False
    return peer, address.is_loopback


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
