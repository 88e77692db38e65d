"""`offer`, and the finding of a player who is on offer."""

import attrs

from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.roll import Roll
from parlour_engine.lobby.visitor import Visitor
from parlour_protocol.errors import Refusal
from parlour_protocol.games import find_game
from parlour_protocol.names import HOUSE, name_key
from parlour_protocol.replies import Ok
from parlour_protocol.requests import Offer
from parlour_protocol.wording import counted, quoted


class Offers:
    def __init__(self, hall: Hall, roll: Roll) -> None:
        self._hall = hall
        self._roll = roll

    def offer(self, visitor: Visitor, request: Offer) -> Ok:
        games = [find_game(game).name for game in dict.fromkeys(request.games)]
        to = None if request.to is None else [name_key(name) for name in request.to]
        if games and visitor.player is None:
            self._roll.identify(visitor)
        visitor.offer = attrs.evolve(request, games=games, to=to) if games else None
        return Ok()

    def games_offered(self, by: Visitor, to: Visitor) -> list[str]:
        if by.offer is None:
            return []
        name = to.player.key if to.player else None
        return list(by.offer.games) if by.offer.to is None or name in by.offer.to else []

    def find(self, asker: Visitor, name: str, game: str, clock: float, again: bool) -> Visitor:
        """The player whom the asker may seat. `again`: they already sit at this table."""
        player = self._hall.store.players.named(name)
        visitor = self._hall.online.get(player.id) if player else None
        if name_key(name) in HOUSE and not (visitor and visitor.offer):
            raise Refusal(
                "unavailable", f"The house is not running, so {name_key(name)} cannot play."
            )
        if not (
            player and visitor and visitor.offer and game in self.games_offered(visitor, asker)
        ):
            raise Refusal("unknown_player", f"Nobody called {quoted(name)} offers to play {game}.")
        if player.house:
            return visitor
        offer, tables = visitor.offer, self._hall.store.tables
        if 0 < clock < offer.clock:
            raise Refusal(
                "not_allowed", f"{player.name} needs a clock of {offer.clock:g} s or more."
            )
        at_once = tables.count_seated_by(asker.player.id, player.id) if asker.player else 0
        if at_once >= offer.most and not again:
            most = counted(offer.most, "table")
            raise Refusal("limit", f"{player.name} plays at no more than {most} of yours at once.")
        return visitor
