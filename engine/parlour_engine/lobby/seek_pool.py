"""The players who are waiting for opponents, and the choice of who plays whom."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from attrs import frozen

from parlour_engine.lobby.session import Session
from parlour_engine.rollback import K, UndoableDict, UndoLog
from parlour_engine.timers import UndoableTimers

# Players whose ratings are further apart than this wait a little, in case somebody nearer comes.
NEAR_RATINGS = 200
SECONDS_FOR_A_NEAR_RATING = 5
SECONDS_TO_OFFER_THE_HOUSE = 30

Stage = Literal["any_rating", "offer_the_house"]
_STAGES: dict[Stage, float] = {
    "any_rating": SECONDS_FOR_A_NEAR_RATING,
    "offer_the_house": SECONDS_TO_OFFER_THE_HOUSE,
}


@frozen(eq=False)
class OpenSeek:
    session: Session
    game: str
    clock: float
    rated: bool | None
    """None if either will do."""
    can_be_rated: bool
    rating: float
    since: float

    def suits(self, other: "OpenSeek") -> bool:
        """For two seeks of the same game and clock."""
        return not (self._refuses(other) or other._refuses(self))

    def _refuses(self, other: "OpenSeek") -> bool:
        is_unrated = other.rated is False or not other.can_be_rated
        return bool(self.rated and is_unrated) or self.session.ignores(other.session)


class SeekPool:
    """A session has at most one seek of each game."""

    def __init__(self, undo: UndoLog) -> None:
        self._by_session = UndoableDict[Session, Sequence[OpenSeek]](undo)
        self._by_terms = UndoableDict[tuple[str, float], Sequence[OpenSeek]](undo)
        self.stages = UndoableTimers[tuple[OpenSeek, Stage]](undo)

    def __iter__(self) -> Iterator[OpenSeek]:
        """Those who began to seek first come first."""
        return chain.from_iterable(self._by_session.values())

    def of(self, session: Session, game: str | None = None) -> list[OpenSeek]:
        return [seek for seek in self._by_session.get(session, ()) if game in (None, seek.game)]

    def add(self, seek: OpenSeek) -> None:
        self.end(seek.session, seek.game)
        terms = seek.game, seek.clock
        self._by_session[seek.session] = [*self.of(seek.session), seek]
        self._by_terms[terms] = [*self._by_terms.get(terms, ()), seek]
        for stage, seconds in _STAGES.items():
            self.stages.set((seek, stage), seek.since + seconds)

    def end(self, session: Session, game: str | None = None) -> None:
        """Ends the session's seek of this game, or all of its seeks."""
        for seek in self.of(session, game):
            _take_out(self._by_session, session, seek)
            _take_out(self._by_terms, (seek.game, seek.clock), seek)
            for stage in _STAGES:
                self.stages.cancel((seek, stage))

    def company(self, seek: OpenSeek, seats: int) -> list[OpenSeek]:
        """The seek, and those nearest to its rating who suit it and each other: `seats` at most."""
        others = [each for each in self._by_terms[seek.game, seek.clock] if each is not seek]
        company = [seek]
        for other in sorted(others, key=lambda other: abs(other.rating - seek.rating)):
            if len(company) < seats and all(map(other.suits, company)):
                company.append(other)
        return company


def is_worth_seating(company: Sequence[OpenSeek], now: float) -> bool:
    ratings = [seek.rating for seek in company]
    has_waited = any(seek.since + SECONDS_FOR_A_NEAR_RATING <= now for seek in company)
    return has_waited or max(ratings) - min(ratings) <= NEAR_RATINGS


def _take_out(index: UndoableDict[K, Sequence[OpenSeek]], key: K, seek: OpenSeek) -> None:
    if others := [each for each in index[key] if each is not seek]:
        index[key] = others
    else:
        index.discard(key)
