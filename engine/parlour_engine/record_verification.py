"""Verifies a record: its commitment, each entry of its log, and its result."""

import json
from collections.abc import Iterator

from attrs import evolve

from parlour_engine.chance import commitment
from parlour_engine.game_results import no_scores
from parlour_engine.running_game import TIMEOUTS_TO_RESIGN, GameConfig, RunningGame
from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.records import Entry, Outcome, Record
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import listed, quoted


class InvalidRecord(Exception):
    """The record is inconsistent. The message says exactly where."""


def verify(record: Record, registry: GameRegistry, expected_commit: str | None = None) -> Record:
    """Returns the record with its actions in canonical spelling. Raises InvalidRecord.

    `expected_commit` is the commitment that a player was given before the game.
    """
    _check_commitment(record, expected_commit)
    if never_started(record):
        _check_result(record.result, no_scores(len(record.players)))
        return record
    if None in record.players:
        raise InvalidRecord(
            f"Seat {record.players.index(None)} is open, so no game can have been played."
        )
    running, log = start_game(record, registry), []
    for entry in checked_log(record, running):
        running.enter(entry)
        log.append(entry)
    return evolve(record, log=log)


def checked_log(record: Record, running: RunningGame) -> Iterator[Entry]:
    """Yields each entry in canonical spelling, for the caller to enter. Then checks the result."""
    for index, entry in enumerate(record.log):
        try:
            checked = _check_entry(entry, running)
        except InvalidRecord as error:
            raise InvalidRecord(f"`log[{index}]` is wrong. {error}") from None
        yield checked
    if running.outcome is None:
        raise InvalidRecord(f"The log stops before the game is over: it is {_whose_turn(running)}.")
    if not _was_given_up(record):
        _check_result(record.result, running.outcome)


def _was_given_up(record: Record) -> bool:
    """A table that was abandoned while the server lacked its rules has no scores."""
    nothing = no_scores(len(record.players))
    return list(record.log[-1:]) == [Entry("abandon")] and plain(record.result) == plain(nothing)


def has_changed(record: Record, registry: GameRegistry) -> bool:
    """Whether the game's file has been edited since, as far as can be told."""
    is_here = registry.name_of(record.game, record.rules, record.fingerprint)
    return bool(record.fingerprint and record.game in registry and not is_here)


def rules_of(record: Record, registry: GameRegistry) -> str:
    """The name of the very rules that the record was played under, or else of the nearest."""
    game = registry.find(record.game).name
    older = f"{game}@{record.rules}"
    exact = registry.name_of(game, record.rules, record.fingerprint)
    return exact or (older if older in registry else game)


def never_started(record: Record) -> bool:
    untouched = record.result.detail == {} and not any(record.result.scores)
    return list(record.log) == [Entry("abandon")] and (untouched or None in record.players)


def start_game(record: Record, registry: GameRegistry) -> RunningGame:
    """Returns the record's game before its first move. Raises InvalidRecord."""
    seats = len(record.players)
    if len(record.salts) != seats:
        raise InvalidRecord(f"`salts` must have one entry for each of the {seats} in `players`.")
    try:
        game = rules_of(record, registry)
        config = GameConfig(game, seats, record.seed, record.options, record.setup)
        running = RunningGame(record.table, registry, config, record.salts)
    except Refusal as refusal:
        advice = " Or give its file with --game-file." if refusal.code == "unknown_game" else ""
        raise InvalidRecord(refusal.message + advice) from None
    same_code = record.fingerprint and not has_changed(record, registry)
    if record.rules != running.game.version and not same_code:
        raise InvalidRecord(
            f"It was played under version {record.rules} of the rules, "
            f"and this Parlour has version {running.game.version}."
        )
    return running


def _check_commitment(record: Record, expected_commit: str | None) -> None:
    commit = record.commit and record.commit.lower()
    if expected_commit is not None and expected_commit.strip().lower() != commit:
        raise InvalidRecord("`commit` is not the commitment that was given before the game.")
    if commit is None:
        return
    if commit != commitment(record.seed):
        raise InvalidRecord(
            f"The SHA-256 of `seed` is {commitment(record.seed)}, which is not `commit`."
        )
    if record.setup:
        raise InvalidRecord("It has a commitment to a fair deal, but `setup` stacks the game.")


def _check_entry(entry: Entry, running: RunningGame) -> Entry:
    cause, seat, action = entry.cause, entry.seat, entry.action
    if running.outcome:
        raise InvalidRecord("The game was already over.")
    if (seat is None) != (cause == "abandon"):
        raise InvalidRecord(f"`{cause}` must have {'a' if seat is None else 'no'} `seat`.")
    if (action is None) == (cause in ("act", "timeout")):
        raise InvalidRecord(f"`{cause}` must have {'an' if action is None else 'no'} `action`.")
    if seat is None:
        return entry
    if not 0 <= seat < running.game.seats:
        raise InvalidRecord(f"There is no seat {seat}.")
    if action is not None:
        return evolve(entry, action=_check_move(seat, action, cause == "timeout", running))
    if seat in running.resigned:
        raise InvalidRecord(f"Seat {seat} had already resigned.")
    return entry


def _check_move(seat: int, action: str, timed_out: bool, running: RunningGame) -> str:
    if seat not in running.turns:
        raise InvalidRecord(f"Seat {seat} moves, but it is {_whose_turn(running)}.")
    try:
        action = running.game.read_action(seat, action)
    except Refusal as refusal:
        raise InvalidRecord(
            f"Seat {seat} cannot answer {quoted(action)}: {refusal.message}"
        ) from None
    if timed_out and action != (first := running.game.legal(seat)[0]):
        raise InvalidRecord(f"A timeout plays the first legal action, '{first}', not '{action}'.")
    if timed_out and running.timeouts[seat] + 1 == TIMEOUTS_TO_RESIGN:
        raise InvalidRecord(f"A third timeout in a row would have resigned seat {seat}.")
    return action


def _whose_turn(running: RunningGame) -> str:
    return (
        f"the turn of seat{'s' if len(running.turns) > 1 else ''} {listed(sorted(running.turns))}"
    )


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
        raise InvalidRecord(f"`{path}` is {said}, but the log gives {found}.")
