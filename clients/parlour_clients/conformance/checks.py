"""Numbered checks, and what becomes of them.

A check is a function. Its name says what it shows, and its docstring quotes the sentence of the
docs that it tests. It passes by returning.
"""

import inspect
import time
from collections.abc import Callable, Sequence
from typing import Generic, Literal, TypeAlias, TypeVar

from attrs import Factory, define, frozen

from parlour_clients.conformance.transcript import Transcript
from parlour_protocol.wording import listed, quoted

SubjectT = TypeVar("SubjectT")
Outcome: TypeAlias = Literal["passed", "failed", "skipped"]


class Failed(Exception):
    """The other end broke the protocol."""

    def __init__(self, problem: str, expected: str = "", received: str = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.expected = expected
        self.received = received


class Skipped(Exception):
    """The check cannot run, through no fault of the other end."""


class Unreachable(Exception):
    """There is nothing to check."""


@frozen
class Heading:
    """What a report says of a check, whatever its outcome."""

    number: str
    title: str
    sentence: str
    section: str
    page: str


@frozen
class Verdict:
    heading: Heading
    outcome: Outcome
    seconds: float
    reason: str = ""
    evidence: Sequence[str] = ()


@frozen
class Check(Generic[SubjectT]):
    heading: Heading
    body: Callable[[SubjectT], None]

    def run(self, subject: SubjectT, transcript: Transcript) -> Verdict:
        started = time.monotonic()
        try:
            self.body(subject)
        except Skipped as skipped:
            return Verdict(self.heading, "skipped", time.monotonic() - started, str(skipped))
        except Failed as failed:
            evidence = transcript.evidence(failed.expected, failed.received)
            seconds = time.monotonic() - started
            return Verdict(self.heading, "failed", seconds, failed.problem, evidence)
        return Verdict(self.heading, "passed", time.monotonic() - started)


@define
class Section(Generic[SubjectT]):
    number: int
    name: str
    page: str = "docs/protocol.md"
    checks: list[Check[SubjectT]] = Factory(list)

    def check(self, body: Callable[[SubjectT], None]) -> Callable[[SubjectT], None]:
        """Adds a check. New ones go last, so that the numbers in old reports stay true."""
        number = f"{self.number}.{len(self.checks) + 1}"
        title = body.__name__.replace("_", " ")
        sentence = " ".join((inspect.getdoc(body) or "").split())
        self.checks.append(Check(Heading(number, title, sentence, self.name, self.page), body))
        return body


def choose(
    sections: Sequence[Section[SubjectT]], only: Sequence[str] = ()
) -> list[Check[SubjectT]]:
    """The checks that `only` names by section or by number, or all. Raises ValueError."""
    checks = [check for section in sections for check in section.checks]
    wanted = {word.lower() for words in only for word in words.replace(",", " ").split()}
    if unknown := wanted.difference(*map(_names, checks)):
        names = listed((section.name for section in sections), "or")
        raise ValueError(
            f"There is no check {quoted(min(unknown))}: give a number such as 1.2, or {names}."
        )
    return [check for check in checks if not wanted or wanted & _names(check)]


def _names(check: Check[SubjectT]) -> set[str]:
    number = check.heading.number
    return {number, number.partition(".")[0], check.heading.section}
