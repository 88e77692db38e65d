"""Formats verdicts as a report for a person, or as JUnit XML."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from parlour_clients.conformance.checks import Verdict
from parlour_clients.conformance.traffic_log import escaped
from parlour_protocol.wording import counted

_MARKS = {"passed": "ok", "failed": "FAIL", "skipped": "skip"}
_MARGIN = " " * 14


def lines(verdicts: Iterable[Verdict]) -> Iterator[str]:
    """Yields the report's lines, each as soon as its check is over."""
    seen, started = [], time.monotonic()
    for section, group in groupby(verdicts, _section):
        yield section
        for verdict in group:
            seen.append(verdict)
            heading = verdict.heading
            yield f"  {_MARKS[verdict.outcome]:<4}  {heading.number:<5} {heading.title}"
            yield from (_MARGIN + line for line in _explanation(verdict))
    yield ""
    yield _summary(seen, time.monotonic() - started)


def junit(suite: str, verdicts: Sequence[Verdict]) -> bytes:
    root = Element("testsuites", _totals(verdicts), name=suite)
    for section, group in groupby(verdicts, _section):
        members = list(group)
        parent = SubElement(root, "testsuite", _totals(members), name=section)
        for verdict in members:
            name = f"{verdict.heading.number} {verdict.heading.title}"
            case = SubElement(parent, "testcase", classname=f"{suite}.{section}", name=name)
            case.set("time", f"{verdict.seconds:.3f}")
            if verdict.outcome != "passed":
                tag = "failure" if verdict.outcome == "failed" else "skipped"
                reason = SubElement(case, tag, message=escaped(verdict.reason))
                reason.text = "\n".join(_explanation(verdict))
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _section(verdict: Verdict) -> str:
    return verdict.heading.section


def _explanation(verdict: Verdict) -> list[str]:
    if verdict.outcome == "passed":
        return list(map(escaped, verdict.evidence))
    if verdict.outcome == "skipped":
        return [escaped(verdict.reason)]
    rule = f'{verdict.heading.page}: "{verdict.heading.sentence}"'
    return [rule, escaped(verdict.reason), *verdict.evidence]


def _summary(verdicts: Sequence[Verdict], seconds: float) -> str:
    outcomes = Counter(verdict.outcome for verdict in verdicts)
    failed = [verdict.heading.number for verdict in verdicts if verdict.outcome == "failed"]
    return (
        f"{counted(len(verdicts), 'check')} in {seconds:.1f} s: {outcomes['passed']} passed, "
        f"{outcomes['skipped']} skipped, {outcomes['failed']} failed"
        + (f" ({','.join(failed)})." if failed else ".")
    )


def _totals(verdicts: Sequence[Verdict]) -> dict[str, str]:
    outcomes = Counter(verdict.outcome for verdict in verdicts)
    return {
        "tests": str(len(verdicts)),
        "failures": str(outcomes["failed"]),
        "errors": "0",
        "skipped": str(outcomes["skipped"]),
        "time": f"{sum(verdict.seconds for verdict in verdicts):.3f}",
    }
