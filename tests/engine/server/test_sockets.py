"""Where the server listens, and how each end notices that the other has vanished."""

import errno
import socket
from contextlib import ExitStack

import pytest

from parlour_clients.keepalive import keep_alive
from parlour_engine.server.sockets import ListenError, listen, prepare

pytestmark = pytest.mark.skipif(not hasattr(socket, "TCP_KEEPIDLE"), reason="written for Linux")


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def bound(hosts):
    with ExitStack() as stack:
        names = [stack.enter_context(each).getsockname() for each in listen(hosts, 0)]
    assert len({name[1] for name in names}) == 1
    return [name[0] for name in names]


@pytest.mark.parametrize("hosts", [["127.0.0.1", "127.0.0.2"], "127.0.0.1, 127.0.0.2,127.0.0.1"])
def test_several_addresses_are_served_on_one_port(hosts):
    assert bound(hosts) == ["127.0.0.1", "127.0.0.2"]


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6")
@pytest.mark.parametrize("hosts", ["::", ["127.0.0.1", "[::]", "0.0.0.0"]])
def test_every_address_means_both_ipv6_and_ipv4(hosts):
    assert bound(hosts) == ["::", "0.0.0.0"]


@pytest.mark.parametrize("hosts", [["127.0.0.1", "192.0.2.1"], "a..b", [], "a\0b"])
def test_every_host_that_is_named_must_be_served(hosts):
    with pytest.raises(ListenError, match="cannot listen on"):
        listen(hosts, 0)


@pytest.mark.parametrize("set_up", [prepare, keep_alive])
def test_a_silent_peer_is_given_up_within_a_minute(set_up):
    with socket.socket() as sock:
        set_up(sock)
        options = (socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
        idle, interval, probes = (sock.getsockopt(socket.IPPROTO_TCP, each) for each in options)
        assert sock.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    assert idle + interval * probes < 60


def test_a_connection_that_refuses_options_as_on_macos_is_still_accepted():
    class Reset(socket.socket):
        def setsockopt(self, *_):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Reset() as sock:
        prepare(sock)
        assert not sock.getblocking()
