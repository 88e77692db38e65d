"""A finished game: its review and its positions, fetched from the server as they are needed."""

from collections.abc import Callable, Iterable, Mapping

from parlour_clients.screen.client import Client
from parlour_protocol.pushes import Push, Result, ReviewProgress
from parlour_protocol.replies import Error, GameReview, Position, Positions
from parlour_protocol.requests import GetReview, Replay, Retry, Watch
from parlour_protocol.reviews import Decision

_POSITIONS_AT_ONCE = 100


class FinishedGame:
    def __init__(self, client: Client, table: str, game: str, go_to: Callable[[str], None]) -> None:
        """`go_to` opens the table that a retry makes."""
        self._client = client
        self._go_to = go_to
        self.table = table
        self.game = game
        self.result: Result | None = None
        self.progress: ReviewProgress | None = None
        self.reviewed: GameReview | None = None
        self.why_not_reviewed = ""
        self.decisions: Mapping[int, Decision] = {}
        """By their place in the log."""
        self.replayed: Positions | None = None
        """Any reply to `replay`, for what they all have in common."""
        self.why_not_replayed = ""
        self.positions: dict[int, Position] = {}
        self._asked_for: set[int] = set()

    def ask_again(self) -> None:
        """Asks for whatever has not come: at first, and after a reconnection."""
        self._asked_for = set()
        if self.result is None:
            self._client.send(Watch(self.table), on_error=lambda _: None)  # It sends the result.
        if self.reviewed is None:
            self.why_not_reviewed = ""
            self._client.send(GetReview(self.table), self._on_review, self._on_no_review)

    def handle_push(self, push: Push) -> bool:
        if isinstance(push, ReviewProgress) and push.table == self.table:
            self.progress = push
        elif isinstance(push, Result) and push.table == self.table:
            self.result = push
        else:
            return False
        return True

    def fetch(self, indexes: Iterable[int]) -> None:
        """Asks for those of these positions that have not come, and are not on their way."""
        missing = (index for index in indexes if index not in self.positions)
        for start in {index - index % _POSITIONS_AT_ONCE for index in missing} - self._asked_for:
            self._asked_for.add(start)
            replay = Replay(self.table, start=start, count=_POSITIONS_AT_ONCE)
            self._client.send(replay, self._on_positions, self._on_no_positions)

    def retry(self, index: int) -> None:
        self._client.send(Retry(self.table, index), lambda created: self._go_to(created.table))

    def _on_review(self, reply: GameReview) -> None:
        self.reviewed = reply
        self.decisions = {each.index: each for each in reply.review.decisions}

    def _on_no_review(self, error: Error) -> None:
        self.why_not_reviewed = error.message

    def _on_positions(self, reply: Positions) -> None:
        self.replayed = reply
        self.positions |= {position.index: position for position in reply.frames}

    def _on_no_positions(self, error: Error) -> None:
        self.why_not_replayed = error.message
