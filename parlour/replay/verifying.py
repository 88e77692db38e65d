"""Whether a record is true: its commitment, each entry of its log, and its result."""

import json

from attrs import evolve

from parlour_engine.chance import commitment
from parlour_engine.running_game import TIMEOUTS_TO_RESIGN, GameConfig, RunningGame
from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.records import Entry, Outcome, Record
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import listed, quoted


class Untrue(Exception):
    """The message says exactly what does not hold."""


def verify(record: Record, registry: GameRegistry, promised: str | None = None) -> Record:
    """The record, with its actions in canonical spelling. Raises Untrue.

    `promised` is the commitment as a player saw it before the game.
    """
    _check_commitment(record, promised)
    if never_started(record):
        _check_result(record.result, Outcome("abandoned", [0] * len(record.players), [], [], {}))
        return record
    if None in record.players:
        raise Untrue(f"Seat {record.players.index(None)} is open, so no game can have been played.")
    table, log = opening_table(record, registry), []
    for index, entry in enumerate(record.log):
        try:
            log.append(_checked(entry, table))
        except Untrue as error:
            raise Untrue(f"`log[{index}]` is wrong. {error}") from None
        table.enter(log[-1])
    if table.outcome is None:
        raise Untrue(f"The log stops before the game is over: it is {_whose_turn(table)}.")
    _check_result(record.result, table.outcome)
    return evolve(record, log=log)


def never_started(record: Record) -> bool:
    untouched = record.result.detail == {} and not any(record.result.scores)
    return list(record.log) == [Entry("abandon")] and (untouched or None in record.players)


def opening_table(record: Record, registry: GameRegistry) -> RunningGame:
    """The game before its first move. Raises Untrue."""
    seats = len(record.players)
    if len(record.salts) != seats:
        raise Untrue(f"`salts` must have one entry for each of the {seats} in `players`.")
    try:
        terms = GameConfig(record.game, seats, record.seed, record.options, record.setup)
        table = RunningGame(record.table, registry, terms, record.salts)
    except Refusal as refusal:
        raise Untrue(refusal.message) from None
    if record.rules != table.game.version:
        raise Untrue(
            f"It was played under version {record.rules} of the rules, "
            f"and this Parlour has version {table.game.version}."
        )
    return table


def _check_commitment(record: Record, promised: str | None) -> None:
    commit = record.commit and record.commit.lower()
    if promised is not None and promised.strip().lower() != commit:
        raise Untrue("`commit` is not the commitment that was given before the game.")
    if commit is None:
        return
    if commit != commitment(record.seed):
        raise Untrue(f"The SHA-256 of `seed` is {commitment(record.seed)}, which is not `commit`.")
    if record.setup:
        raise Untrue("It has a commitment to a fair deal, but `setup` stacks the game.")


def _checked(entry: Entry, table: RunningGame) -> Entry:
    cause, seat, action = entry.cause, entry.seat, entry.action
    if table.outcome:
        raise Untrue("The game was already over.")
    if (seat is None) != (cause == "abandon"):
        raise Untrue(f"`{cause}` must have {'a' if seat is None else 'no'} `seat`.")
    if (action is None) == (cause in ("act", "timeout")):
        raise Untrue(f"`{cause}` must have {'an' if action is None else 'no'} `action`.")
    if seat is None:
        return entry
    if not 0 <= seat < table.game.seats:
        raise Untrue(f"There is no seat {seat}.")
    if action is not None:
        return evolve(entry, action=_checked_move(seat, action, cause == "timeout", table))
    if seat in table.resigned:
        raise Untrue(f"Seat {seat} had already resigned.")
    return entry


def _checked_move(seat: int, action: str, timed_out: bool, table: RunningGame) -> str:
    if seat not in table.turns:
        raise Untrue(f"Seat {seat} moves, but it is {_whose_turn(table)}.")
    try:
        action = table.game.read_action(seat, action)
    except Refusal as refusal:
        raise Untrue(f"Seat {seat} cannot answer {quoted(action)}: {refusal.message}") from None
    if timed_out and action != (first := table.game.legal(seat)[0]):
        raise Untrue(f"A timeout plays the first legal action, '{first}', not '{action}'.")
    if timed_out and table.timeouts[seat] + 1 == TIMEOUTS_TO_RESIGN:
        raise Untrue(f"A third timeout in a row would have resigned seat {seat}.")
    return action


def _whose_turn(table: RunningGame) -> str:
    return f"the turn of seat{'s' if len(table.turns) > 1 else ''} {listed(sorted(table.turns))}"


def _check_result(claimed: Outcome, actual: Outcome) -> None:
    _compare("result", plain(claimed), plain(actual))


def _compare(path: str, claimed: object, actual: object) -> None:
    """Fields that this version does not know are ignored, as they are in any message."""
    if isinstance(claimed, dict) and isinstance(actual, dict) and path.count(".") < 2:
        for key, value in actual.items():
            _compare(f"{path}.{key}", claimed.get(key), value)
        return
    said, found = (json.dumps(value, sort_keys=True) for value in (claimed, actual))
    if said != found:
        raise Untrue(f"`{path}` is {said}, but the log gives {found}.")
