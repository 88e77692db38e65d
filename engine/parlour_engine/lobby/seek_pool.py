"""The players who are waiting for opponents, and the choice of who plays whom."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal

from attrs import frozen

from parlour_engine.lobby.session import Session
from parlour_engine.rating_model import NEWCOMER
from parlour_engine.rollback import K, UndoableDict, UndoLog
from parlour_engine.timers import UndoableTimers
from parlour_protocol.requests import Seek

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
    terms: Seek
    rating: int | None
    since: float

    @property
    def strength(self) -> float:
        return NEWCOMER.mu if self.rating is None else self.rating


class SeekPool:
    """A session has at most one seek of each game."""

    def __init__(self, undo: UndoLog) -> None:
        self._by_session = UndoableDict[Session, Sequence[OpenSeek]](undo)
        self._by_terms = UndoableDict[Seek, Sequence[OpenSeek]](undo)
        self.stages = UndoableTimers[tuple[OpenSeek, Stage]](undo)

    def __iter__(self) -> Iterator[OpenSeek]:
        """Those who began to seek first come first."""
        return chain.from_iterable(self._by_session.values())

    def of(self, session: Session, game: str | None = None) -> list[OpenSeek]:
        seeks = self._by_session.get(session, ())
        return [seek for seek in seeks if game in (None, seek.terms.game)]

    def add(self, seek: OpenSeek) -> None:
        self.end(seek.session, seek.terms.game)
        self._by_session[seek.session] = [*self.of(seek.session), seek]
        self._by_terms[seek.terms] = [*self._by_terms.get(seek.terms, ()), seek]
        for stage, seconds in _STAGES.items():
            self.stages.set((seek, stage), seek.since + seconds)

    def end(self, session: Session, game: str | None = None) -> None:
        """Ends the session's seek of this game, or all of its seeks."""
        for seek in self.of(session, game):
            _take_out(self._by_session, session, seek)
            _take_out(self._by_terms, seek.terms, seek)
            for stage in _STAGES:
                self.stages.cancel((seek, stage))

    def company(self, seek: OpenSeek, seats: int) -> list[OpenSeek]:
        """The seek, and the nearest in rating who want the same and can play together."""
        others = [each for each in self._by_terms[seek.terms] if each is not seek]
        company = [seek]
        for other in sorted(others, key=lambda other: abs(other.strength - seek.strength)):
            if len(company) == seats:
                break
            if not any(other.session.avoids(each.session) for each in company):
                company.append(other)
        return company


def is_worth_seating(company: Sequence[OpenSeek], now: float) -> bool:
    ratings = [seek.strength for seek in company]
    has_waited = any(seek.since + SECONDS_FOR_A_NEAR_RATING <= now for seek in company)
    return has_waited or max(ratings) - min(ratings) <= NEAR_RATINGS


def _take_out(index: UndoableDict[K, Sequence[OpenSeek]], key: K, seek: OpenSeek) -> None:
    if others := [each for each in index[key] if each is not seek]:
        index[key] = others
    else:
        index.discard(key)
