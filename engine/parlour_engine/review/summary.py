"""Makes a review of a game's appraised moves: the decisions, the grades, the par and the luck."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import Self

from attrs import evolve, frozen

from parlour_engine.review.moves import Move
from parlour_engine.running_game import RunningGame
from parlour_protocol.codec import plain
from parlour_protocol.reviews import (
    Appraisal,
    Decision,
    Grade,
    Letter,
    Luck,
    Review,
    SeatReview,
    costliest_mistakes,
)

# The least accuracy for each letter. docs/reviews.md says what the house's levels get.
_LETTERS: dict[Letter, float] = {"A": 0.9, "B": 0.75, "C": 0.5, "D": 0.25}
_PLACES = 6
# This keeps the review of even a long game of hearts under ten seconds.
_LONG_GAME, _EFFORT_IN_A_LONG_GAME = 500, 0.6


@frozen
class PlayedGame:
    """All that a review needs to know of a game, apart from what its moves were worth."""

    table: str
    game: str
    players: Sequence[str]
    moves: Sequence[Move]
    scores: Sequence[int]
    winners: Sequence[int] = ()
    lowest_wins: bool = False
    is_whole: bool = False
    """Whether the moves go from the start of the game to its natural end."""

    @classmethod
    def of(
        cls,
        name: str,
        running: RunningGame,
        players: Sequence[str],
        moves: Sequence[Move],
        inherited: int,
    ) -> Self:
        """For a game that has been replayed to its end."""
        outcome, game = running.outcome, running.game
        assert outcome, "the game is known to be over"
        return cls(
            table=running.id,
            game=name,
            players=players,
            moves=moves,
            scores=outcome.scores,
            winners=game.winners() if outcome.reason == "finished" else outcome.winners,
            lowest_wins=game.lowest_wins,
            is_whole=outcome.reason == "finished" and not inherited,
        )

    @property
    def choices(self) -> list[Move]:
        """The moves to appraise. Those of a clock or a stand-in are needed to tell the luck."""
        return [move for move in self.moves if move.is_choice]

    @cached_property
    def effort(self) -> float:
        """The share of a review's usual search that each move gets."""
        return _EFFORT_IN_A_LONG_GAME if len(self.choices) > _LONG_GAME else 1


def summarise(game: PlayedGame, appraisals: Mapping[int, Appraisal]) -> Review:
    """`appraisals` are by index. If any choice has none, it is left out, and so is the luck."""
    moves = {move.index: move for move in game.choices if move.index in appraisals}
    decisions = {
        index: _decision(move, appraisals[index])
        for index, move in moves.items()
        if move.made_by == "player"
    }
    first = appraisals[min(moves)] if moves else None
    is_solitaire = len(game.players) == 1
    par = first.par if first and is_solitaire else None
    costs = [0.0] * len(game.players)
    for index, move in moves.items():
        costs[move.prompt.seat] += appraisals[index].cost
    has_luck = game.is_whole and len(moves) == len(game.choices)
    has_luck = has_luck and not (is_solitaire and par is None)
    seats = []
    for seat in range(len(game.players)):
        own = [each for each in decisions.values() if each.seat == seat]
        for each in costliest_mistakes(own, [seat]):
            decisions[each.index] = evolve(each, view=plain(moves[each.index].prompt.view))
        luck = _luck(game, seat, first.measure, par, costs) if first and has_luck else None
        seats.append(_seat_review(game, seat, own, appraisals, luck))
    unit = first.unit if first else ""
    return Review(
        game.table, game.game, game.players, game.scores, unit, par, seats, [*decisions.values()]
    )


def _decision(move: Move, appraisal: Appraisal) -> Decision:
    return Decision(
        index=move.index,
        seat=move.prompt.seat,
        kind=appraisal.kind,
        action=move.action,
        best=appraisal.best,
        cost=round(appraisal.cost, _PLACES),
        mistake=appraisal.mistake,
        why=appraisal.why,
    )


def _seat_review(
    game: PlayedGame,
    seat: int,
    decisions: Sequence[Decision],
    appraisals: Mapping[int, Appraisal],
    luck: Luck | None,
) -> SeatReview:
    by_kind = defaultdict[str, list[Decision]](list)
    for each in decisions:
        by_kind[each.kind].append(each)
    return SeatReview(
        seat=seat,
        decisions=len(decisions),
        mistakes=sum(each.mistake for each in decisions),
        cost=round(sum(each.cost for each in decisions), _PLACES),
        grades=[_grade(kind, of_kind, appraisals) for kind, of_kind in by_kind.items()],
        timeouts=sum(move.made_by == "clock" for move in game.moves if move.prompt.seat == seat),
        luck=luck,
    )


def _grade(kind: str, decisions: Sequence[Decision], appraisals: Mapping[int, Appraisal]) -> Grade:
    lost = [each.cost for each in decisions if each.mistake]
    at_random = sum(appraisals[each.index].random_cost for each in decisions)
    accuracy = 1 - sum(lost) / max(at_random, sum(lost)) if lost else 1
    return Grade(
        kind=kind,
        decisions=len(decisions),
        mistakes=len(lost),
        cost=round(sum(each.cost for each in decisions), _PLACES),
        accuracy=round(accuracy, 3),
        letter=next((letter for letter, least in _LETTERS.items() if accuracy >= least), "F"),
    )


def _luck(
    game: PlayedGame, seat: int, measure: str, par: float | None, costs: Sequence[float]
) -> Luck:
    """What a seat loses by a move, the others share. What no move explains was the cards."""
    seats = len(game.players)
    if measure == "chance":
        wins = 100 / len(game.winners) if seat in game.winners else 0
        result = wins - (100 / seats if par is None else par)
    else:
        result = game.scores[seat] - (fmean(game.scores) if par is None else par)
        result = -result if game.lowest_wins else result
    own, others = -costs[seat], (sum(costs) - costs[seat]) / max(1, seats - 1)
    return Luck(*(round(part, _PLACES) for part in (result, result - own - others, own, others)))
