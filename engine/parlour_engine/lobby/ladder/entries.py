"""Puts bots on the ladder, and keeps the number of its entrants within the limits."""

from parlour_engine.config import HOUR, Limits
from parlour_engine.ladder.matches import entrants_in_a_match
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.rating_model import HOUSE_PLAYERS
from parlour_engine.rollback import UndoableSet
from parlour_engine.store import Store
from parlour_engine.store.entrants import Entrant
from parlour_protocol.errors import Refusal
from parlour_protocol.names import GUEST_PREFIX
from parlour_protocol.registry import GameRegistry
from parlour_protocol.requests import Offer
from parlour_protocol.wording import counted


class Entries:
    def __init__(
        self,
        transaction: Transaction,
        store: Store,
        registry: GameRegistry,
        limits: Limits,
        sessions: Sessions,
    ) -> None:
        self._transaction = transaction
        self._entrants = store.entrants
        self._registry = registry
        self._limits = limits
        self._sessions = sessions
        self._entered = UndoableSet[Session](transaction.undo)
        """Some may have gone since, or made another offer."""
        self._new_versions = transaction.new_rate_limit(
            limits.new_ladder_versions_per_hour,
            HOUR,
            "Too many new versions have come to the ladder from your address. Try again later.",
        )

    def enter(self, session: Session, offer: Offer) -> None:
        """For an offer with `ladder`, whose games are known."""
        player, now, version = self._check(session, offer), self._transaction.now, offer.version
        new = [game for game in offer.games if not self._entrants.has(game, player, version or "")]
        if new and not session.is_local:
            self._new_versions.spend(session.address, now)
        for game in offer.games:
            if game in new:
                self._make_room(game, player)
            found = self._registry[game]
            self._entrants.open(game, entrants_in_a_match(found.spec), found.rules.lowest_wins)
            for level in HOUSE_PLAYERS:
                self._entrants.enter(game, level, "", now)
            self._entrants.enter(game, player, version or "", now)
        self._entered.add(session)

    def bots(self) -> list[Session]:
        """Those that are on the ladder now."""
        for gone in [each for each in self._entered if not (each.offer and each.offer.ladder)]:
            self._entered.discard(gone)
        return list(self._entered)

    def session_of(self, entrant: Entrant, game: str) -> Session | None:
        """None unless this very version is here, and ready to play."""
        session = self._sessions.of(entrant.player)
        if not (session and (offer := session.offer) and game in offer.games):
            return None
        is_entered = offer.ladder and (offer.version or "") == entrant.version
        return session if is_entered or entrant.player in HOUSE_PLAYERS else None

    def _check(self, session: Session, offer: Offer) -> int:
        """Returns the player's id."""
        limits, player = self._limits, session.player
        if not limits.ladder_games_per_second:
            raise Refusal("not_allowed", "This server's ladder is turned off.")
        if player is None or player.house or player.key.startswith(GUEST_PREFIX):
            raise Refusal("not_allowed", "A bot needs a name to be on the ladder. Log in with one.")
        if offer.clock > limits.ladder_clock_seconds:
            clock = f"{limits.ladder_clock_seconds:g} s"
            raise Refusal("not_allowed", f"The ladder's clock is {clock}, less than your `clock`.")
        others = sum(bot.address == session.address for bot in self.bots() if bot is not session)
        if others >= limits.ladder_bots_per_address and not session.is_local:
            raise Refusal("limit", f"Your address has {counted(others, 'bot')} on the ladder.")
        return player.id

    def _make_room(self, game: str, player: int) -> None:
        """Removes the player's oldest version, or else the absent entrant with the fewest games."""
        bots = [each for each in self._entrants.of_game(game) if each.player not in HOUSE_PLAYERS]
        own = [each for each in bots if each.player == player]
        if len(own) >= self._limits.ladder_versions_per_bot:
            self._entrants.remove(game, own[0].id)
        elif len(bots) >= self._limits.ladder_versions:
            absent = [each for each in bots if each in own or not self.session_of(each, game)]
            if not absent:
                raise Refusal("limit", f"The ladder of {game} is full. Try again later.")
            self._entrants.remove(game, min(absent, key=lambda each: each.games).id)
