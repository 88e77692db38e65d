"""The conditions for a table to be rated."""

from attrs import frozen

from parlour_engine.config import Limits
from parlour_engine.store import Store
from parlour_engine.table_details import TableDetails
from parlour_protocol.codec import plain
from parlour_protocol.errors import Refusal
from parlour_protocol.ratings import NEEDS_A_PASSWORD, YOU_NEED_A_PASSWORD
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import counted, listed


@frozen
class RatedTables:
    _store: Store
    _registry: GameRegistry
    _limits: Limits

    def check(self, details: TableDetails) -> None:
        """Raises a Refusal if the table, with those who sit there so far, cannot be rated."""
        if reason := self._fault_in_game(details) or self._fault_in_seats(details):
            raise Refusal("not_allowed", reason)

    def check_room_for(self, player: int) -> None:
        """Raises a Refusal if the player may not choose another rated table.

        Without a limit, a player could finish the games that go well, and let the others wait.
        """
        most = self._limits.rated_tables_per_player
        if self._store.tables.count_rated(player) >= most:
            tables = counted(most, "unfinished rated table")
            raise Refusal("limit", f"You have {tables} already. Finish or resign a game first.")

    def _fault_in_game(self, details: TableDetails) -> str | None:
        if details.config.seats < 2:
            return "A rated game needs an opponent, and this table has only one seat."
        if details.fixed:
            return "A rated game needs a secret seed, so it cannot have a `seed` or a `setup`."
        standard = plain(self._registry.find(details.config.game).spec.read_options(None))
        options = details.config.options or {}
        if changed := [f"`{name}`" for name in options if options[name] != standard.get(name)]:
            return f"A rated game has the standard options, so {listed(changed)} cannot be changed."
        return None

    def _fault_in_seats(self, details: TableDetails) -> str | None:
        for seat in details.seats:
            if seat is None or seat.house:
                continue
            if self._store.players.password_hash(seat.player) is None:
                if seat.invited:
                    return f"{NEEDS_A_PASSWORD}, and {seat.name} has none."
                return YOU_NEED_A_PASSWORD
            if len(details.seats_of(seat.player)) > 1:
                return f"Nobody may have several seats in a rated game, as {seat.name} would."
        if all(details.seats) and not details.people:
            return "A rated game needs a player besides the house, whose ratings are fixed."
        return None
