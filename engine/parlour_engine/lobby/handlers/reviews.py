"""`review`: what each decision of a finished game cost, from the store or from the house."""

from itertools import islice
from typing import Any

from attrs import evolve, frozen

from parlour_engine.config import Limits
from parlour_engine.lobby.handlers.records import Records
from parlour_engine.lobby.review_jobs import ReviewJobs, Waiter
from parlour_engine.lobby.session import InPieces, Session, in_pieces
from parlour_engine.review.moves import moves_of
from parlour_engine.review.summary import PlayedGame, summarise
from parlour_engine.running_game import RunningGame
from parlour_engine.store import Store
from parlour_engine.table_details import TableDetails
from parlour_protocol.errors import Refusal
from parlour_protocol.replies import GameReview
from parlour_protocol.requests import GetReview
from parlour_protocol.reviews import Decision, Review, narrowed
from parlour_protocol.validation import structure


@frozen
class Reviews:
    _store: Store
    _limits: Limits
    _records: Records
    _jobs: ReviewJobs

    def review(self, session: Session, request: GetReview) -> InPieces[GameReview | None]:
        details = self._records.finished_details(session, request.table, "review")
        table, seats = details.id, len(details.seats)
        if request.seat is not None and request.seat >= seats:
            raise Refusal("bad_request", f"`seat` must be from 0 to {seats - 1} at this table.")
        # Even a stored review needs its rules, since its positions are that game's views.
        name, running = self._records.start_again(details)
        mine = details.original_seats_of(session.player_id)
        stored, game = self._store.reviews.fields(table), None
        if not stored and table not in self._jobs:
            self._jobs.check_room(session)
            game = yield from self._replay(details, name, running)
            # Somebody else may have asked for it meanwhile.
            stored = self._store.reviews.fields(table)
        if stored:
            review = yield from _read(stored | {"game": name})
        elif game and not game.choices:
            review = summarise(game, {})
        else:
            if game and table not in self._jobs:
                self._jobs.start(session, game)
            self._jobs.wait(Waiter(session, session.request_id, request, mine))
            return None
        return GameReview(narrowed(review, request.seat, request.brief), mine)

    def _replay(
        self, details: TableDetails, game: str, running: RunningGame
    ) -> InPieces[PlayedGame]:
        entries = islice(self._store.logs.read(details.id), self._limits.reviewed_moves + 1)
        log = yield from in_pieces(entries)
        if len(log) > self._limits.reviewed_moves:
            most = f"{self._limits.reviewed_moves:,} moves"
            advice = "The command `parlour review` can review its record."
            raise Refusal("limit", f"This server reviews no game of over {most}. {advice}")
        moves = yield from in_pieces(moves_of(running, log, details.inherited, details.stand_ins))
        return PlayedGame.of(game, running, details.original_names, moves, details.inherited)


def _read(stored: dict[str, Any]) -> InPieces[Review]:
    decisions = yield from in_pieces(structure(each, Decision) for each in stored["decisions"])
    return evolve(structure(stored | {"decisions": []}, Review), decisions=decisions)
