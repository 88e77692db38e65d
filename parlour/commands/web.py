"""`parlour web`."""

import ssl
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from parlour.failure import Failure
from parlour.flags import Count, Repeated, read_each, read_servers
from parlour.gateway_main import run_gateway
from parlour.web_address import announce_web
from parlour_clients.gateway import GatewayLimits, GatewaySettings
from parlour_engine.config import Config, Port
from parlour_engine.server.sockets import ListenError, listen
from parlour_protocol.addresses import read_network, read_public_name
from parlour_protocol.validation import ValidationError, structure

_LIMITS = GatewayLimits()


def web(
    *,
    server: str = "localhost:4000",
    host: Repeated = None,
    port: int = 4080,
    public_name: Repeated = None,
    certificate: Path | None = None,
    key: Path | None = None,
    trusted_proxy: Repeated = None,
    connections: Count = _LIMITS.connections,
    connections_per_address: Count = _LIMITS.connections_per_address,
    messages_per_second: Count = _LIMITS.messages_per_second,
    message_bytes: Count = _LIMITS.message_bytes,
) -> None:
    """Let browsers and WebSocket bots play on a server.

    Parameters
    ----------
    server
        The server's HOST:PORT. At its proxy_port, it learns each client's address. Name its
        standbys too, with commas between.
    host
        An address to listen on, which can be given several times. :: is every address. By default,
        127.0.0.1 and ::1: this machine only.
    port
        0 picks a free one.
    public_name
        A name by which browsers reach the gateway, like play.example.org. It can be given several
        times. IP addresses and this machine's own name always work.
    certificate
        Serve HTTPS, with the certificate chain in this PEM file.
    key
        The certificate's private key, unless it is in the same file.
    trusted_proxy
        The address or network of a proxy whose X-Forwarded-For is believed. It can be given
        several times.
    connections
        The most WebSockets that may be open.
    connections_per_address
        The most WebSockets from one address.
    messages_per_second
        An address that sends faster than this is slowed down.
    message_bytes
        The longest message that a client may send.
    """
    settings = GatewaySettings(
        read_servers(server),
        read_each(read_public_name, public_name),
        read_each(read_network, trusted_proxy),
        _load_certificate(certificate, key),
        GatewayLimits(connections, connections_per_address, messages_per_second, message_bytes),
    )
    with ExitStack() as stack:
        try:
            sockets = listen(host, structure(port, Port, "--port"))
        except (ListenError, ValidationError) as error:
            raise Failure(str(error)) from None
        for each in sockets:
            stack.enter_context(each)
        scheme = "https" if settings.tls else "http"
        announce = partial(announce_web, sys.stdout, scheme, sockets[0], settings.public_names)
        run_gateway(sockets, settings, Config(), announce)


def _load_certificate(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise Failure("--key needs --certificate.")
        return None

    def refuse_to_ask() -> str:
        raise Failure(f"{key or certificate} is encrypted. Give a key that has no password.")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        for path in (certificate, key or certificate):
            path.open("rb").close()  # OpenSSL would not say which of them it cannot read.
        context.load_cert_chain(certificate, key, refuse_to_ask)
    except ssl.SSLError as error:
        if error.reason == "KEY_VALUES_MISMATCH":
            raise Failure(f"{key or certificate} is not the key of that certificate.") from None
        wanted = f"and {key} its key" if key else "with its key, or else give --key"
        raise Failure(f"{certificate} must be a certificate in PEM form, {wanted}.") from None
    except OSError as error:
        raise Failure(f"cannot read {error.filename}: {error.strerror}.") from None
    return context
