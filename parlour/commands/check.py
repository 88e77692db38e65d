"""`parlour check`: the conformance suites."""

import shlex
import sys
from collections.abc import Iterable, Sequence
from io import TextIOWrapper
from itertools import tee
from pathlib import Path
from typing import Annotated, TypeVar

from cyclopts import App, Parameter
from cyclopts.validators import Number

from parlour.failure import Failure
from parlour.flags import read_server
from parlour.signals import sigterm_as_interrupt
from parlour_clients.address import DEFAULT_PORT
from parlour_clients.conformance import client as client_suite
from parlour_clients.conformance import report
from parlour_clients.conformance import server as server_suite
from parlour_clients.conformance.checks import Check, Section, Unreachable, Verdict, select_checks
from parlour_clients.conformance.client.client_under_test import ClientUnderTest

TargetT = TypeVar("TargetT")

# Only a check that is about to fail waits this long, so it can be generous for a busy machine.
_DEFAULT_TIMEOUT = 20.0
_LONGEST_TIMEOUT = 86_400

Choices = Annotated[tuple[str, ...], Parameter(consume_multiple=False, show_default=False)]
Seconds = Annotated[float, Parameter(validator=Number(gt=0, lte=_LONGEST_TIMEOUT))]

check = App(name="check", help="Test a game, a bot, a server or a client.")
check.command(
    "parlour.commands.check_bot:bot", name="bot", help="Try a bot on each game's awkward positions."
)
check.command(
    "parlour.commands.check_game:game", name="game", help="Test a game's rules, and look for leaks."
)


@check.command
def server(
    address: str = "localhost:4000",
    /,
    *,
    only: Choices = (),
    junit: Path | None = None,
    timeout: Seconds = _DEFAULT_TIMEOUT,
) -> int:
    """Test a server, over TCP alone.

    Parameters
    ----------
    address
        Where the server listens, as HOST:PORT.
    only
        The checks to run, by section or number: --only clocks,7.2
    junit
        Also write the report to this file, as JUnit XML.
    timeout
        Seconds to wait for each thing that the server must send.
    """
    checks = selected(server_suite.SECTIONS, only)
    return print_report("server", server_suite.run(checks, *read_server(address), timeout), junit)


@check.command
def client(
    *command: str,
    port: Annotated[int | None, Parameter(validator=Number(gte=0, lte=65_535))] = None,
    only: Choices = (),
    junit: Path | None = None,
    timeout: Seconds = _DEFAULT_TIMEOUT,
) -> int:
    """Test a TCP client, against a scripted server on this machine.

    Parameters
    ----------
    command
        After --, a command that starts the client, with {address}, {host} or {port} where the
        server's belongs. Without one, start the client yourself.
    port
        The port to listen on, or 0 for a free one. By default 4000, or a free one if the command
        has {address} or {port}.
    only
        The checks to run, by number: --only 1.3,1.4
    junit
        Also write the report to this file, as JUnit XML.
    timeout
        Seconds to wait for each thing that the client must send.
    """
    checks = selected(client_suite.SECTIONS, only)
    if len(command) == 1:
        command = _split_command(command[0])
    if port is None:
        has_port_placeholder = any("{address}" in word or "{port}" in word for word in command)
        port = 0 if has_port_placeholder else DEFAULT_PORT
    try:
        with sigterm_as_interrupt(), ClientUnderTest(port, command, timeout) as client:
            print(f"listening on {client.address}", flush=True)
            return print_report("client", client_suite.run(checks, client), junit)
    except Unreachable as error:
        raise Failure(str(error)) from None


def _split_command(command: str) -> tuple[str, ...]:
    """Splits a command that was given as one argument, unless that is the name of a file."""
    try:
        return (command,) if Path(command).is_file() else tuple(shlex.split(command))
    except (OSError, ValueError) as error:
        raise Failure(f"Cannot read the command: {error}.") from None


def selected(sections: Sequence[Section[TargetT]], only: Sequence[str]) -> list[Check[TargetT]]:
    try:
        return select_checks(sections, only)
    except ValueError as error:
        raise Failure(str(error)) from None


def print_report(suite: str, verdicts: Iterable[Verdict], junit: Path | None) -> int:
    """Prints each verdict as it comes, and returns the exit status."""
    if junit and not junit.parent.is_dir():
        raise Failure(f"Cannot write {junit}: there is no folder {junit.parent}.")
    # A failure may quote characters that the terminal's encoding does not have.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    shown, kept = tee(verdicts)
    try:
        for line in report.lines(shown):
            print(line, flush=True)
    except Unreachable as error:
        raise Failure(str(error)) from None
    everything = list(kept)
    if junit:
        try:
            junit.write_bytes(report.junit(suite, everything))
        except OSError as error:
            raise Failure(f"Cannot write {junit}: {error.strerror}.") from None
    return int(any(verdict.outcome == "failed" for verdict in everything))
