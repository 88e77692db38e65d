"""Starts the ladder's games, and ends those that would never end by themselves.

Nobody is given another game while one of the ladder's tables is waiting for their move. So a slow
bot has one game at a time, its opponents play on elsewhere, and a house that is busy with people
is given no more work.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from attrs import evolve

from parlour_engine.config import Limits
from parlour_engine.ladder.matches import CREATOR, entrants_in_a_match
from parlour_engine.ladder.pairing import choose_lineup
from parlour_engine.lobby.game_runner import GameRunner
from parlour_engine.lobby.handlers.seating import SeatAssignment, Seating
from parlour_engine.lobby.ladder.entries import Entries
from parlour_engine.lobby.live_tables import LiveTables
from parlour_engine.lobby.overruns import Overruns
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.random_ids import new_seed, new_table_id
from parlour_engine.rating_model import HOUSE_PLAYERS
from parlour_engine.running_game import GameConfig
from parlour_engine.store import Store
from parlour_engine.table_details import TableDetails
from parlour_protocol.codec import plain
from parlour_protocol.registry import GameDefinition, GameRegistry

_MOST_TABLES_FOR_A_BOT = 4
# Two bots can keep some games going for ever.
_MOST_TURNS = 20_000
# The house has no clock, and an added game's rules may fail at its move.
_MOST_SECONDS_PAST_THE_CLOCK = 300


class Matchmaker:
    def __init__(
        self,
        transaction: Transaction,
        store: Store,
        registry: GameRegistry,
        limits: Limits,
        tables: LiveTables,
        seating: Seating,
        runner: GameRunner,
        overruns: Overruns,
        entries: Entries,
    ) -> None:
        self._transaction = transaction
        self._store = store
        self._registry = registry
        self._clock = limits.ladder_clock_seconds
        self._tables = tables
        self._seating = seating
        self._runner = runner
        self._overruns = overruns
        self._entries = entries
        self._random = Random()
        self._playing: dict[str, tuple[int, float]] = {}
        """For each table, its latest turn, and when that was first seen. Some may be over."""

    def end_endless_games(self) -> None:
        now, patience = self._transaction.now, self._clock + _MOST_SECONDS_PAST_THE_CLOCK
        for id, (turn, since) in list(self._playing.items()):
            # A table is taken off the list first, so that one that cannot end is not tried again.
            del self._playing[id]
            if table := self._tables.live.get(id):
                latest = table.loaded_game.latest_turn if table.loaded_game else turn
                since = since if latest == turn else now
                if latest > _MOST_TURNS or now - since > patience:
                    self._runner.abandon(id)
                else:
                    self._playing[id] = latest, since

    def start_match(self) -> None:
        """Starts one, if enough players are free. Games with more bots get more of the matches."""
        busy = self._busy_players()
        bots = [bot for bot in self._entries.bots() if bot.player_id not in busy]
        games = [game for bot in bots if bot.offer for game in bot.offer.games]
        self._random.shuffle(games)
        for game in dict.fromkeys(games):
            if not self._overruns.is_paused(game) and (lineup := self._lineup(game, busy)):
                self._start(self._registry[game], lineup)
                return

    def _busy_players(self) -> set[int]:
        busy, tables = set[int](), Counter[int]()
        for table in filter(None, map(self._tables.live.get, self._playing)):
            turns = table.loaded_game.turns if table.loaded_game else ()
            busy.update(table.details.occupant(seat).player for seat in turns)
            tables.update(table.details.people)
        for bot in self._entries.bots():
            assert bot.player, "a bot on the ladder has a name"
            assert bot.offer, "and is on offer"
            if tables[bot.player.id] >= min(bot.offer.most or 1, _MOST_TABLES_FOR_A_BOT):
                busy.add(bot.player.id)
        return busy

    def _lineup(self, game: str, busy: set[int]) -> list[Session] | None:
        entrants = [each for each in self._store.entrants.of_game(game) if each.player not in busy]
        free = {each.id: at for each in entrants if (at := self._entries.session_of(each, game))}
        lineup = choose_lineup(
            [id for id, session in free.items() if session.player_id not in HOUSE_PLAYERS],
            [id for id, session in free.items() if session.player_id in HOUSE_PLAYERS],
            entrants_in_a_match(self._registry[game].spec),
            {each.id: each.estimate for each in entrants if each.estimate},
            self._random,
        )
        return [free[id] for id in lineup] if lineup else None

    def _start(self, game: GameDefinition, lineup: Sequence[Session]) -> None:
        """A private table is in nobody else's listings."""
        tables = [[each] for each in lineup] if game.spec.seats[1] == 1 else [lineup]
        ids = [new_table_id(private=True, is_used=self._store.has_used_id) for _ in tables]
        config = GameConfig(game.name, 0, new_seed(), plain(game.spec.read_options(None)))
        for id, sessions in zip(ids, tables, strict=True):
            details = TableDetails(
                id=id,
                config=evolve(config, seats=len(sessions)),
                rules=game.rules.version,
                fingerprint=game.fingerprint,
                creator=CREATOR,
                creator_name="the ladder",
                seats=[None] * len(sessions),
                clock=self._clock,
                private=True,
                ladder=True,
                twin=next((other for other in ids if other != id), None),
            )
            assignments = [_assignment(*each) for each in enumerate(sessions)]
            self._seating.seat(self._tables.add(details), assignments)
            self._playing[id] = 0, self._transaction.now


def _assignment(number: int, bot: Session) -> SeatAssignment:
    version = bot.offer.version if bot.offer else None
    return SeatAssignment(number, bot, invited=True, version=version)
