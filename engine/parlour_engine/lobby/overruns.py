"""Keeps a game whose rules loop from stalling the server again and again.

The watchdog stops each loop, but everybody waits until it does. So, for the next minute:

- a request that overran is refused if its sender repeats it;
- a sender whose requests overran five times cannot use that game;
- a game that overran ten times, for whatever reason, is paused for everybody.
"""

from collections import deque
from collections.abc import Hashable

from attrs import frozen

from parlour_engine.game_faults import OVERRUNS_A_MINUTE
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Transaction
from parlour_protocol.errors import Refusal

_SECONDS_REMEMBERED = 60
_MOST_FOR_A_SENDER = OVERRUNS_A_MINUTE // 2


@frozen
class _Overrun:
    time: float
    game: str
    sender: Hashable
    request: object


class Overruns:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self.recent = deque[_Overrun]()
        """Nearly always empty, and then there is no need to call `check`."""

    def add(self, game: str, session: Session | None, request: object) -> None:
        self.recent.append(_Overrun(self._transaction.now, game, _sender(session), request))

    def is_paused(self, game: str) -> bool:
        return len(self._in(game)) >= OVERRUNS_A_MINUTE

    def check(self, game: str, session: Session | None = None, request: object = None) -> None:
        """Raises a Refusal if the game's rules must not be run now."""
        if self.is_paused(game):
            message = f"The rules of {game} keep getting stuck, so it is paused for a minute."
            raise Refusal("unavailable", message)
        sender = _sender(session)
        own = [each.request for each in self._in(game) if sender and each.sender == sender]
        if request in own:
            raise Refusal("internal", f"The rules of {game} got stuck on that. Try something else.")
        if len(own) >= _MOST_FOR_A_SENDER:
            message = f"The rules of {game} keep getting stuck on your requests. Wait a minute."
            raise Refusal("limit", message)

    def _in(self, game: str) -> list[_Overrun]:
        while self.recent and self.recent[0].time <= self._transaction.now - _SECONDS_REMEMBERED:
            self.recent.popleft()
        return [each for each in self.recent if each.game == game]


def _sender(session: Session | None) -> Hashable:
    """Nobody is blamed for the house's moves. A loopback address is shared by many players."""
    if session is None or not session.capabilities.answers_for_its_requests:
        return None
    return (session.player_id or session) if session.is_local else session.address
