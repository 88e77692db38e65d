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
from parlour.stopping import stopping_in_order
from parlour_clients.address import DEFAULT_PORT
from parlour_clients.conformance import client as client_suite
from parlour_clients.conformance import report
from parlour_clients.conformance import server as server_suite
from parlour_clients.conformance.checks import Check, Section, Unreachable, Verdict, choose
from parlour_clients.conformance.client.door import Door

SubjectT = TypeVar("SubjectT")

# Only a check that is about to fail waits this long, so it can be ample for a busy machine.
_PATIENCE = 20.0
_LONGEST_PATIENCE = 86_400

Choices = Annotated[tuple[str, ...], Parameter(consume_multiple=False, show_default=False)]
Seconds = Annotated[float, Parameter(validator=Number(gt=0, lte=_LONGEST_PATIENCE))]

check = App(name="check", help="Test whether a server, a bot or a client conforms.")
check.command(
    "parlour.commands.check_bot:bot", name="bot", help="Try a bot on each game's awkward positions."
)


@check.command
def server(
    address: str = "localhost:4000",
    /,
    *,
    only: Choices = (),
    junit: Path | None = None,
    timeout: Seconds = _PATIENCE,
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
    checks = _chosen(server_suite.SECTIONS, only)
    return _report("server", server_suite.run(checks, *read_server(address), timeout), junit)


@check.command
def client(
    *command: str,
    port: Annotated[int | None, Parameter(validator=Number(gte=0, lte=65_535))] = None,
    only: Choices = (),
    junit: Path | None = None,
    timeout: Seconds = _PATIENCE,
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
    checks = _chosen(client_suite.SECTIONS, only)
    if len(command) == 1:
        command = _words(command[0])
    if port is None:
        is_told = any("{address}" in word or "{port}" in word for word in command)
        port = 0 if is_told else DEFAULT_PORT
    try:
        with stopping_in_order(), Door(port, command, timeout) as door:
            print(f"listening on {door.address}", flush=True)
            return _report("client", client_suite.run(checks, door), junit)
    except Unreachable as error:
        raise Failure(str(error)) from None


def _words(command: str) -> tuple[str, ...]:
    """A command may be given as one argument, in quotes."""
    try:
        return (command,) if Path(command).is_file() else tuple(shlex.split(command))
    except (OSError, ValueError) as error:
        raise Failure(f"Cannot read the command: {error}.") from None


def _chosen(sections: Sequence[Section[SubjectT]], only: Sequence[str]) -> list[Check[SubjectT]]:
    try:
        return choose(sections, only)
    except ValueError as error:
        raise Failure(str(error)) from None


def _report(suite: str, verdicts: Iterable[Verdict], junit: Path | None) -> int:
    """Prints each verdict as it comes, and returns the exit status."""
    if junit and not junit.parent.is_dir():
        raise Failure(f"Cannot write {junit}: there is no folder {junit.parent}.")
    # Evidence can hold any character, whatever the terminal can show.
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
