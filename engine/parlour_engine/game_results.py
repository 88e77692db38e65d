"""A finished game's result: the facts from which ratings, records and the ladder are derived."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from parlour_engine.table_details import TableDetails
from parlour_protocol.records import Outcome


class Placing(NamedTuple):
    """How one seat did. `player` is the one who began in it."""

    player: int
    version: str | None
    """A bot's, on the ladder."""
    rank: int
    """1 more than the number of seats that finished ahead."""
    score: int
    won: bool
    resigned: bool


@frozen
class GameResult:
    table: str
    game: str
    rules: int
    ended: float
    fixed: bool
    rated: bool
    ladder: bool
    played_out: bool
    """False if a resignation ended it."""
    had_stand_in: bool
    """Whether the house played for somebody who was away."""
    placings: Sequence[Placing]
    """One for each seat."""
    number: int = 0
    """Once it is stored, its place in the order of results."""


def no_scores(seats: int) -> Outcome:
    """The outcome of a table that was abandoned before its start, or without its rules."""
    return Outcome("abandoned", [0] * seats, (), (), {})


def result_of(details: TableDetails, lowest_wins: bool | None, ended: float) -> GameResult | None:
    """None for an abandoned game. `lowest_wins` is None if the server no longer has the game."""
    outcome = details.outcome
    if outcome is None or outcome.reason == "abandoned":
        return None
    by_seat = ranks(outcome, lowest_wins, [seat for seat, _ in details.resigners])
    placings = [
        Placing(
            seat.player,
            seat.version,
            by_seat[number],
            outcome.scores[number],
            won=number in outcome.winners,
            resigned=number in outcome.resigned,
        )
        for number, seat in enumerate(details.original_seats)
        if seat
    ]
    return GameResult(
        details.id,
        details.config.game,
        details.rules,
        ended,
        fixed=details.fixed,
        rated=details.rated,
        ladder=details.ladder,
        played_out=outcome.reason == "finished",
        had_stand_in=bool(details.stand_ins),
        placings=placings,
    )


def ranks(outcome: Outcome, lowest_wins: bool | None, handed_over: Sequence[int]) -> list[int]:
    """Winners, then the others by score, and then resigners, with the first to resign last."""
    sign = {True: 1, False: -1, None: 0}[lowest_wins]

    def standing(seat: int, score: int) -> tuple[int, int]:
        if seat in handed_over:
            return 3, -handed_over.index(seat)
        if seat in outcome.resigned:
            return 2, 0
        return (0, 0) if seat in outcome.winners else (1, sign * score)

    standings = [standing(seat, score) for seat, score in enumerate(outcome.scores)]
    return [1 + sum(other < own for other in standings) for own in standings]
