"""Runs each check on many random games, and looks for the shortest game that shows a fault."""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from itertools import count, cycle
from typing import Any

from attrs import evolve

from parlour.authoring import DeclarationError
from parlour.game_check.checks import CONCLUSIONS
from parlour.game_check.game_state import method_line
from parlour.game_check.playout import Fault, Playout, Subject
from parlour.game_check.source_lines import line_that_raised
from parlour.game_files import describe
from parlour_clients.conformance.checks import Check, Skipped, Verdict
from parlour_clients.conformance.traffic_log import escaped
from parlour_engine.running_game import GameConfig
from parlour_engine.watchdog import Overrun
from parlour_protocol.errors import Refusal
from parlour_protocol.registry import GameDefinition, GameRegistry
from parlour_protocol.text.arguments import format_options
from parlour_protocol.wording import counted

DEFAULT_MOVES = 500
_MOST_GAMES_FOR_A_SHORTER = 300
_MOVES_SHOWN = 30
_LONGEST_ERROR = 500


def run(
    checks: Sequence[Check[Playout]],
    definition: GameDefinition,
    source: str = "",
    moves: int = DEFAULT_MOVES,
) -> Iterator[Verdict]:
    """Each check tries every one of `tables_of` the game, and goes on until it has made `moves`."""
    faults: dict[tuple[str, str], str] = {}
    obstacle = ""
    for check in checks:
        heading, started = check.heading, time.monotonic()
        try:
            if obstacle:
                raise Skipped(obstacle)
            subject = Subject(definition, moves, source)
            with redirect_stdout(sys.stderr), subject.watchdog():
                notes = _run_check(check, subject)
            yield Verdict(heading, "passed", time.monotonic() - started, "", notes)
        except Skipped as skipped:
            yield Verdict(heading, "skipped", time.monotonic() - started, str(skipped))
        except Fault as fault:
            seconds = time.monotonic() - started
            first = faults.setdefault((fault.line, fault.problem), heading.number)
            if first == heading.number:
                yield Verdict(heading, "failed", seconds, fault.problem, _evidence(fault))
            else:
                yield Verdict(heading, "skipped", seconds, f"It meets the fault of {first}.")
            # The other checks compare one run with another, which then proves nothing.
            if heading.section == "purity" or fault.is_stuck:
                obstacle = f"Mend {heading.number} first."


def tables_of(definition: GameDefinition) -> list[GameConfig]:
    """The game at each number of seats, and with each option in turn at its other values."""
    info = definition.spec.info()
    least, most = info.seats
    usual = GameConfig(definition.name, least, "")
    tables = [evolve(usual, seats=seats) for seats in sorted({least, min(least + 1, most), most})]
    for name, option in info.options.items():
        values: Sequence[Any] = option.choices or [option.least, option.most]
        for value in [True, False] if isinstance(option.default, bool) else values:
            if value not in (option.default, None):
                tables.append(evolve(usual, options={name: value}))
    return [table for table in tables if not _is_refused(definition, table)] or [usual]


def _is_refused(definition: GameDefinition, config: GameConfig) -> bool:
    """Whether the game says that there can be no such table. A crash is for a check to find."""
    try:
        config.new_game(GameRegistry([definition]), ())
    except Exception as error:
        return isinstance(error, Refusal)
    return False


def _run_check(check: Check[Playout], subject: Subject) -> Sequence[str]:
    tables = tables_of(subject.definition)
    configs = (evolve(table, seed=str(seed)) for table, seed in zip(cycle(tables), count(1)))
    for played, config in enumerate(configs):
        if played >= len(tables) and subject.moves_made >= subject.allowance:
            break
        if fault := _fault_in(check, Playout(subject, config)):
            raise _shortest(check, fault, config)
    conclusion = CONCLUSIONS.get(check.body)
    return conclusion(subject) if conclusion else []


def _fault_in(check: Check[Playout], playout: Playout) -> Fault | None:
    playout.subject.latest = playout
    try:
        check.body(playout)
    except Fault as raised:
        fault = raised
    except (Exception, SystemExit) as error:
        fault = Fault(describe(error)[:_LONGEST_ERROR], line=line_that_raised(error))
        if isinstance(error, DeclarationError) and not fault.line:
            # It is raised after the author's method has returned, but it names the method.
            named = re.findall(r"`(\w+)`", fault.problem)
            fault.line = method_line(playout.subject.definition.rules, named[0]) if named else ""
        if isinstance(error, Overrun):
            fault.problem, fault.is_stuck = "The game is stuck here, in a loop or a wait.", True
    else:
        return None
    fault.playout = fault.playout or playout.subject.latest
    return fault


def _shortest(check: Check[Playout], fault: Fault, config: GameConfig) -> Fault:
    """Tries other games at the same table, each with fewer moves than the shortest so far."""
    assert fault.playout, "`_fault_in` names it"
    subject, shortest = fault.playout.subject, len(fault.playout.moves)
    enough = subject.moves_made + 2 * subject.allowance
    for seed in range(_MOST_GAMES_FOR_A_SHORTER):
        if not shortest or subject.moves_made > enough:
            break
        other = _fault_in(
            check, Playout(subject, evolve(config, seed=f"shorter {seed}"), shortest - 1)
        )
        if other and other.playout and len(other.playout.moves) < shortest:
            fault, shortest = other, len(other.playout.moves)
    return fault


def _evidence(fault: Fault) -> list[str]:
    lines = [f"At {fault.line}."] if fault.line else []
    lines += fault.evidence
    if playout := fault.playout:
        config, moves = playout.config, playout.moves
        table = [counted(config.seats, "seat"), format_options(config.options or {})]
        length = counted(len(moves), "move") if moves else "no moves"
        lines.append(f"The shortest game found has {', '.join(filter(None, table))} and {length}.")
        if len(moves) > _MOVES_SHOWN:
            lines.append("  ...")
        for number, (seat, action) in list(enumerate(moves, 1))[-_MOVES_SHOWN:]:
            lines.append(f"  {number}. seat {seat}: {action}")
    return list(map(escaped, lines))
