"""Defines, numbers, selects and runs checks.

A check is a function that is given the target under test. Its name is its title in the report, and
its docstring quotes the sentence of the docs that it tests. It passes by returning, and otherwise
raises Failed or Skipped.
"""

import inspect
import time
from collections.abc import Callable, Sequence
from typing import Generic, Literal, TypeAlias, TypeVar

from attrs import Factory, define, frozen

from parlour_clients.conformance.traffic_log import Transcript
from parlour_protocol.wording import listed, quoted

TargetT = TypeVar("TargetT")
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
    """The server or client under test cannot be reached, so no check can run."""


@frozen
class Heading:
    """A check's number and title, and the sentence that it tests, as the report shows them."""

    number: str
    title: str
    sentence: str
    section: str
    page: str


@frozen
class Verdict:
    """The outcome of running one check."""

    heading: Heading
    outcome: Outcome
    seconds: float
    reason: str = ""
    evidence: Sequence[str] = ()


@frozen
class Check(Generic[TargetT]):
    heading: Heading
    body: Callable[[TargetT], None]

    def run(self, target: TargetT, transcript: Transcript) -> Verdict:
        started = time.monotonic()
        try:
            self.body(target)
        except Skipped as skipped:
            return Verdict(self.heading, "skipped", time.monotonic() - started, str(skipped))
        except Failed as failed:
            evidence = transcript.evidence(failed.expected, failed.received)
            seconds = time.monotonic() - started
            return Verdict(self.heading, "failed", seconds, failed.problem, evidence)
        return Verdict(self.heading, "passed", time.monotonic() - started)


@define
class Section(Generic[TargetT]):
    """A numbered group of checks, whose sentences all come from one page of the docs."""

    number: int
    name: str
    page: str = "docs/protocol.md"
    checks: list[Check[TargetT]] = Factory(list)

    def check(self, body: Callable[[TargetT], None]) -> Callable[[TargetT], None]:
        """A decorator that adds a check. Add new ones last, so that no check's number changes."""
        number = f"{self.number}.{len(self.checks) + 1}"
        title = body.__name__.replace("_", " ")
        sentence = " ".join((inspect.getdoc(body) or "").split())
        self.checks.append(Check(Heading(number, title, sentence, self.name, self.page), body))
        return body


def select_checks(
    sections: Sequence[Section[TargetT]], only: Sequence[str] = ()
) -> list[Check[TargetT]]:
    """The checks that `only` names by section or by number, or all. Raises ValueError."""
    checks = [check for section in sections for check in section.checks]
    wanted = {word.lower() for words in only for word in words.replace(",", " ").split()}
    if unknown := wanted.difference(*map(_selectors, checks)):
        names = listed((section.name for section in sections), "or")
        raise ValueError(
            f"There is no check {quoted(min(unknown))}: give a number such as 1.2, or {names}."
        )
    return [check for check in checks if not wanted or wanted & _selectors(check)]


def _selectors(check: Check[TargetT]) -> set[str]:
    """The words that select this check: its number, and its section's number and name."""
    number = check.heading.number
    return {number, number.partition(".")[0], check.heading.section}
