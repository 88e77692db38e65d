"""`leaderboard`: a page of a game's rated players, or of its ladder."""

from parlour_engine.config import Limits
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.rating_model import anchors
from parlour_engine.store import Store
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Standings
from parlour_protocol.requests import Leaderboard


class Leaderboards:
    def __init__(
        self, transaction: Transaction, store: Store, registry: GameRegistry, limits: Limits
    ) -> None:
        self._transaction = transaction
        self._store = store
        self._registry = registry
        self._pages = transaction.new_rate_limit(
            limits.leaderboards_per_ten_seconds,
            10,
            "You are asking for leaderboards too fast. Wait a few seconds.",
        )

    def leaderboard(self, session: Session, request: Leaderboard) -> Standings:
        spec, player = self._registry.find(request.game).spec, session.player
        if not session.is_local:
            self._pages.spend(session.address, self._transaction.now)
        board = self._store.ladder if request.bots else self._store.ratings
        lines = board.page(spec.name, request.start, request.count + 1)
        page, more = lines[: request.count], len(lines) > request.count
        if request.bots or spec.seats[1] == 1:
            return Standings(page, more, house={})
        own = None
        if player and not request.start:
            own = self._store.ratings.standing(player.id, player.name, spec.name)
        return Standings(page, more, anchors(spec.name), own)
