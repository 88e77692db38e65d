"""The reviews that are being made, and who waits for each.

The house keeps nothing of a review. It is sent a move or two at a time, and appraises them when it
has nothing else to do. So if it dies, only those moves need to be sent again. A review goes on when
its askers leave, and is stored for their return.
"""

from collections.abc import Iterator

from attrs import define, field, frozen

from parlour_engine.config import Limits
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.review.moves import Move
from parlour_engine.review.summary import PlayedGame, summarise
from parlour_engine.rollback import UndoableDict, UndoLog, undoable
from parlour_engine.store import Store
from parlour_engine.timers import UndoableTimers
from parlour_protocol.errors import Refusal
from parlour_protocol.names import HINT_LEVEL
from parlour_protocol.pushes import Appraise, ReviewProgress
from parlour_protocol.replies import Error, GameReview, Ok, Reply, RequestId
from parlour_protocol.requests import Appraised, GetReview
from parlour_protocol.reviews import Appraisal, narrowed
from parlour_protocol.wording import counted

# While a worker appraises one move, the answer to another is on its way.
_MOVES_AT_ONCE = 2
# How often a review that has stopped looks for a new house.
_SECONDS_BETWEEN_CHECKS = 2
# Long enough for the house to start again, and to compile a game on a busy machine.
_SECONDS_WITHOUT_PROGRESS = 120
_PROGRESS_REPORTS = 20
# All are answered in one transaction.
_MOST_WAITERS = 10


@frozen
class Waiter:
    session: Session
    id: RequestId
    request: GetReview
    mine: list[int]


@define(eq=False, on_setattr=undoable)
class _Job:
    undo: UndoLog
    game: PlayedGame
    choices: list[Move]
    share: tuple[str, str]
    """The address and the player that started it."""
    advanced_at: float
    house: Session | None = None
    """The session that was sent the moves that are `out`."""
    sent: int = 0
    out: tuple[Move, ...] = ()
    waiters: tuple[Waiter, ...] = ()
    appraisals: UndoableDict[int, Appraisal] = field()

    @appraisals.default
    def _none_yet(self) -> UndoableDict[int, Appraisal]:
        return UndoableDict(self.undo)

    @property
    def progress(self) -> ReviewProgress:
        return ReviewProgress(self.game.table, len(self.appraisals), len(self.choices))


class ReviewJobs:
    def __init__(
        self, transaction: Transaction, store: Store, limits: Limits, sessions: Sessions
    ) -> None:
        self._transaction = transaction
        self._store = store
        self._limits = limits
        self._sessions = sessions
        self._jobs = UndoableDict[str, _Job](transaction.undo)
        self.checks = UndoableTimers[str](transaction.undo)
        """By table: when to call `check`."""

    def __contains__(self, table: str) -> bool:
        return table in self._jobs

    def check_room(self, session: Session) -> None:
        """Raises a Refusal if the session cannot start a review now."""
        limits, shares = self._limits, [job.share for job in self._jobs.values()]
        if self._sessions.house(HINT_LEVEL) is None:
            raise Refusal("unavailable", "The house is not running, so it cannot make a review.")
        if shares.count(session.share) >= limits.open_reviews_per_player:
            reviews = counted(limits.open_reviews_per_player, "review")
            raise Refusal("limit", f"The house is making {reviews} for you already.")
        from_address = sum(address == session.address for address, _ in shares)
        if from_address >= limits.open_reviews_per_address and not session.is_local:
            raise Refusal("limit", "The house is making too many reviews for your address.")
        if len(shares) >= limits.open_reviews:
            raise Refusal("limit", "The house is making too many reviews. Ask again in a minute.")
        self._store.require_space()

    def start(self, session: Session, game: PlayedGame) -> None:
        """For a game that has choices to appraise."""
        self.check_room(session)
        undo, now = self._transaction.undo, self._transaction.now
        job = self._jobs[game.table] = _Job(undo, game, game.choices, session.share, now)
        self._send_moves(job)

    def wait(self, waiter: Waiter) -> None:
        job = self._jobs[waiter.request.table]
        others = [each for each in job.waiters if not each.session.ended]
        if len(others) >= _MOST_WAITERS:
            raise Refusal("limit", "Too many wait for this review. Ask again in a moment.")
        job.waiters = (*others, waiter)
        waiter.session.open_reviews += 1
        self._transaction.send(waiter.session, job.progress)

    def appraised(self, session: Session, request: Appraised) -> Ok:
        if not session.capabilities.gives_advice:
            raise Refusal("not_allowed", f"Only the house's {HINT_LEVEL} appraises moves.")
        job = self._jobs.get(request.table)
        if job is None or all(move.index != request.index for move in job.out):
            return Ok()
        if request.appraisal is None:
            cause = f"The expert failed at `log[{request.index}]`, so there is no review."
            self._fail(job, Error("internal", f"{cause} The server's log says why."))
            return Ok()
        job.appraisals[request.index] = request.appraisal
        job.out = tuple(move for move in job.out if move.index != request.index)
        job.advanced_at = self._transaction.now
        if len(job.appraisals) == len(job.choices):
            self._finish(job)
        else:
            self._report_progress(job)
            self._send_moves(job)
        return Ok()

    def check(self, table: str) -> None:
        job = self._jobs[table]
        if self._transaction.now < job.advanced_at + _SECONDS_WITHOUT_PROGRESS:
            self._send_moves(job)
        else:
            self._fail(job, Error("unavailable", "The house has no time for a review. Ask later."))

    def _send_moves(self, job: _Job) -> None:
        table, house = job.game.table, self._sessions.house(HINT_LEVEL)
        self.checks.set(table, self._transaction.now + _SECONDS_BETWEEN_CHECKS)
        if house is None:
            return
        new = job.choices[job.sent : job.sent + _MOVES_AT_ONCE - len(job.out)]
        lost = () if house is job.house else job.out
        for move in (*lost, *new):
            asked = Appraise(move.index, move.prompt, move.action, job.game.effort, job.share)
            self._transaction.send(house, asked)
        job.house, job.sent, job.out = house, job.sent + len(new), (*job.out, *new)

    def _report_progress(self, job: _Job) -> None:
        done, total = len(job.appraisals), len(job.choices)
        if done * _PROGRESS_REPORTS // total > (done - 1) * _PROGRESS_REPORTS // total:
            sessions = dict.fromkeys(waiter.session for waiter in job.waiters)
            self._transaction.send_to_all(list(sessions), job.progress)

    def _finish(self, job: _Job) -> None:
        review = summarise(job.game, job.appraisals)
        if self._store.has_space:
            self._store.reviews.save(review)
        for waiter in self._end(job):
            part = narrowed(review, waiter.request.seat, waiter.request.brief)
            self._transaction.send(waiter.session, Reply(waiter.id, GameReview(part, waiter.mine)))

    def _fail(self, job: _Job, error: Error) -> None:
        for waiter in self._end(job):
            self._transaction.send(waiter.session, Reply(waiter.id, error))

    def _end(self, job: _Job) -> Iterator[Waiter]:
        self._jobs.discard(job.game.table)
        self.checks.cancel(job.game.table)
        for waiter in job.waiters:
            waiter.session.open_reviews -= 1
            yield waiter
