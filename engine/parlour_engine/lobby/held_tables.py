"""The unfinished tables whose rules this server lacks, because a game was changed or removed.

Such a table is *held*. It is left as it is in the store, and plays on when a server has its rules
again. Meanwhile it refuses every request, never expires, and counts toward nobody's limits.
"""

from collections import defaultdict

import structlog
from attrs import evolve

from parlour_engine.game_faults import FAULTS
from parlour_engine.game_results import no_scores
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.stored_games import game_at_start
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.store import Store, StoreError
from parlour_engine.table_details import TableDetails
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import TableNotice
from parlour_protocol.records import Entry
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Ok
from parlour_protocol.wording import listed

log = structlog.get_logger()

_TABLES_NAMED_TO_A_PLAYER = 5


class HeldTables:
    def __init__(self, transaction: Transaction, store: Store, registry: GameRegistry) -> None:
        self._transaction = transaction
        self._store = store
        self._registry = registry
        self._held: dict[str, TableDetails] = {}
        self._of_player = defaultdict[int, list[str]](list)
        built_in = [name for name, game in registry.items() if not game.origin]
        for details in store.tables.unfinished_except(built_in, self._lacks):
            self._held[details.id] = details
            for player in {details.creator, *details.people}:
                self._of_player[player].append(details.id)

    def __contains__(self, id: str) -> bool:
        return id in self._held

    def _lacks(self, game: str, version: int, fingerprint: str | None) -> bool:
        return self._registry.name_of(game, version, fingerprint) is None

    def name_of_rules(self, details: TableDetails) -> str | None:
        """What the registry calls the rules that the table began under, if it has them."""
        return self._registry.name_of(details.config.game, details.rules, details.fingerprint)

    def refusal(self, details: TableDetails) -> Refusal:
        wait = (
            "" if details.outcome else " It is kept until the rules that it began under are back."
        )
        return Refusal(
            "unavailable", f"Table {details.id} cannot open: {self._cause(details)}.{wait}"
        )

    def _cause(self, details: TableDetails) -> str:
        game = details.config.game
        if game in self._registry:
            return f"the rules of {game} have changed"
        return f"this server no longer has {game}"

    def of(self, player: int | None) -> list[TableDetails]:
        """The held tables that the player created or sits at."""
        ids = self._of_player.get(player, ()) if player else ()
        return [self._held[id] for id in ids if id in self._held]

    def count_chosen(self, player: int) -> int:
        """How many of those the player created or joined."""
        return sum(
            player == table.creator
            or not all(table.occupant(seat).invited for seat in table.seats_of(player))
            for table in self.of(player)
        )

    def count_seated_by(self, creator: int, player: int) -> int:
        return sum(
            table.creator == creator and player in table.people for table in self.of(creator)
        )

    def tell(self, session: Session) -> None:
        """Tells a player who has come back which of their tables are held, and why."""
        for cause, ids in self._by_cause(self.of(session.player_id)).items():
            names, others = ids[-_TABLES_NAMED_TO_A_PLAYER:], len(ids) - _TABLES_NAMED_TO_A_PLAYER
            named = listed([*names, f"{others} more"] if others > 0 else names)
            subject = f"Tables {named} are" if len(ids) > 1 else f"Table {named} is"
            text = f"{subject} on hold, because {cause}. No move is lost."
            self._transaction.send(session, TableNotice(ids, text))

    def report(self) -> None:
        """Tells the operator."""
        for cause, ids in self._by_cause(list(self._held.values())).items():
            advice = "Give the game's file as it was, and they play on."
            if self._held[ids[0]].config.game in self._registry:
                advice += " It can be given beside the new one, if that has a higher `version`."
                advice += " Or --accept-changed-rules moves those that fit to the new rules."
            log.warning("tables on hold", cause=cause, tables=" ".join(ids), advice=advice)

    def _by_cause(self, tables: list[TableDetails]) -> dict[str, list[str]]:
        groups = defaultdict[str, list[str]](list)
        for table in tables:
            groups[self._cause(table)].append(table.id)
        return groups

    def give_up(self, session: Session, id: str) -> Ok:
        """Ends a held table as abandoned, unless somebody else may want to finish it."""
        details = self._held[id]
        if (details.people or {details.creator}) != {session.player_id}:
            raise self.refusal(details)
        self.abandon(id)
        return Ok()

    def abandon(self, id: str) -> None:
        details = self._held[id]
        self._store.logs.append(id, Entry("abandon"))
        self._release(evolve(details, outcome=no_scores(len(details.seats))))

    def accept_changed_rules(self) -> None:
        """Moves each held table to its game's present rules, if all its moves are legal there."""
        moved = []
        for details in list(self._held.values()):
            game = self._registry.get(details.config.game)
            if game and self._store.has_space and self._fits(details):
                rules = {"rules": game.rules.version, "fingerprint": game.fingerprint}
                changed = evolve(details, **rules, rules_changed=True)
                self._transaction.run(self._transaction.now, self._release, changed)
                moved.append(details.id)
        if moved:
            log.warning("tables play on under changed rules", tables=" ".join(moved))

    def _fits(self, details: TableDetails) -> bool:
        try:
            running = game_at_start(self._store, self._registry, details, details.config.game)
            for entry in self._store.logs.read(details.id):
                seat, action = entry.seat or 0, entry.action
                if action and not (seat in running.turns and running.game.is_legal(seat, action)):
                    return False
                running.enter(entry)
        except StoreError:
            raise
        except FAULTS:
            return False
        return running.outcome is None

    def _release(self, details: TableDetails) -> None:
        self._store.tables.save(details, self._transaction.now)
        self._transaction.undo.record(self._held.update, {details.id: self._held.pop(details.id)})
