"""`offer`, and finding a player who is on offer."""

import attrs
from attrs import frozen

from parlour_engine.lobby.held_tables import HeldTables
from parlour_engine.lobby.ladder.entries import Entries
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.session import InPieces, Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.store import Store
from parlour_protocol.errors import Refusal
from parlour_protocol.names import HOUSE, name_key
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Ok
from parlour_protocol.requests import Offer
from parlour_protocol.wording import counted, quoted

# Some characters take a long time to normalise.
_NAMES_AT_ONCE = 25


@frozen
class Offers:
    _store: Store
    _registry: GameRegistry
    _sessions: Sessions
    _presence: Presence
    _held: HeldTables
    _ladder: Entries

    def offer(self, session: Session, request: Offer) -> InPieces[Ok]:
        games = [self._registry.find(game).name for game in dict.fromkeys(request.games)]
        to = None
        if request.to is not None:
            to = []
            for name in request.to:
                to.append(name_key(name))
                if len(to) % _NAMES_AT_ONCE == 0:
                    yield
        if games and session.player is None:
            self._presence.player_or_guest(session)
        session.offer = attrs.evolve(request, games=games, to=to) if games else None
        if session.offer and session.offer.ladder:
            self._presence.count_request(session)
            self._ladder.enter(session, session.offer)
        return Ok()

    def find(self, asker: Session, name: str, game: str, clock: float, is_seated: bool) -> Session:
        """The session of a player whom the asker may seat. `is_seated`: at this table already."""
        player = self._store.players.named(name)
        session = self._sessions.of(player.id) if player else None
        if name_key(name) in HOUSE and not (session and session.offer):
            raise Refusal(
                "unavailable", f"The house is not running, so {name_key(name)} cannot play."
            )
        if not (player and session and session.offer and game in session.games_offered_to(asker)):
            raise Refusal("unknown_player", f"Nobody called {quoted(name)} offers to play {game}.")
        if session.capabilities.takes_any_seat:
            return session
        offer, tables = session.offer, self._store.tables
        if 0 < clock < offer.clock:
            raise Refusal(
                "not_allowed", f"{player.name} needs a clock of {offer.clock:g} s or more."
            )
        at_once = tables.count_seated_by(asker.player.id, player.id) if asker.player else 0
        at_once -= self._held.count_seated_by(asker.player.id, player.id) if asker.player else 0
        if at_once >= offer.most and not is_seated:
            most = counted(offer.most, "table")
            raise Refusal("limit", f"{player.name} plays at no more than {most} of yours at once.")
        return session
