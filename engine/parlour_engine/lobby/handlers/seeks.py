"""`seek`, `unseek`, `seeks` and `fill_seek`: finding opponents."""

from collections.abc import Sequence
from itertools import chain, islice
from random import SystemRandom

from attrs import evolve, frozen

from parlour_engine.lobby.handlers.listings import PAGE
from parlour_engine.lobby.handlers.seating import DEFAULT_OPPONENT, SeatAssignment, Seating
from parlour_engine.lobby.presence import Presence
from parlour_engine.lobby.seek_pool import OpenSeek, SeekPool, Stage, is_worth_seating
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.sessions import Sessions
from parlour_engine.lobby.transaction import Transaction
from parlour_engine.store import Store
from parlour_protocol.errors import Refusal
from parlour_protocol.names import HOUSE
from parlour_protocol.pushes import HouseOffer
from parlour_protocol.ratings import YOU_NEED_A_PASSWORD
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Created, Ok, SeekInfo, Seeking, SeekList
from parlour_protocol.requests import Create, FillSeek, Seek, Seeks, Unseek
from parlour_protocol.wording import listed


@frozen
class Matchmaking:
    _transaction: Transaction
    _store: Store
    _registry: GameRegistry
    _sessions: Sessions
    _presence: Presence
    _seating: Seating
    _pool: SeekPool

    def seek(self, session: Session, request: Seek) -> Seeking:
        spec = self._registry.find(request.game).spec
        if spec.seats[1] < 2:
            raise Refusal("not_allowed", f"{spec.title} is for one, so there is nobody to seek.")
        self._seating.check_table_limit(session, request.rated)
        player = self._presence.player_or_guest(session)
        self._presence.count_request(session)
        if request.rated and not self._store.players.password_hash(player.id):
            raise Refusal("not_allowed", YOU_NEED_A_PASSWORD)
        known = self._store.ratings.of(player.id, spec.name)
        terms, rating = evolve(request, game=spec.name), known.rating if known else None
        seek = OpenSeek(session, terms, rating, self._transaction.now)
        self._pool.add(seek)
        return Seeking(self._try_to_seat(seek), self._seats(seek))

    def unseek(self, session: Session, request: Unseek) -> Ok:
        self._presence.count_request(session)
        game = None if request.game is None else self._registry.find(request.game).name
        self._pool.end(session, game)
        return Ok()

    def seeks(self, session: Session, request: Seeks) -> SeekList:
        self._presence.count_request(session)
        others = (s for s in self._pool if not (s.session is session or session.avoids(s.session)))
        found = list(islice(chain(self._pool.of(session), others), PAGE + 1))
        return SeekList(list(map(self._describe, found[:PAGE])), more=len(found) > PAGE)

    def fill(self, session: Session, request: FillSeek) -> Created:
        self._presence.count_request(session)
        game = self._registry.find(request.game).name
        if request.level not in HOUSE:
            raise Refusal("bad_request", f"`level` must be {listed(HOUSE, 'or')}.")
        for seek in self._pool.of(session, game):
            return self._seat(self._pool.company(seek, self._seats(seek)), request.level)
        raise Refusal("not_allowed", f"You are not seeking a game of {game}.")

    def reach(self, seek: OpenSeek, stage: Stage) -> None:
        """Called when a seek has waited for as long as the stage takes."""
        if self._try_to_seat(seek) or stage != "offer_the_house":
            return
        if self._sessions.house(DEFAULT_OPPONENT):
            seats = self._seats(seek)
            empty = seats - len(self._pool.company(seek, seats))
            self._transaction.send(seek.session, HouseOffer(seek.terms.game, empty))

    def _try_to_seat(self, seek: OpenSeek) -> str | None:
        """Returns the new table, if there are enough players for one."""
        company = self._pool.company(seek, self._seats(seek))
        if len(company) == self._seats(seek) and is_worth_seating(company, self._transaction.now):
            return self._seat(company).table
        return None

    def _seat(self, company: Sequence[OpenSeek], level: str = DEFAULT_OPPONENT) -> Created:
        """The first of the company creates the table. The house takes any seats that are left."""
        first, terms, seekers = company[0], company[0].terms, [seek.session for seek in company]
        seats = ["open"] * len(company) + [level] * (self._seats(first) - len(company))
        # In some games it pays to have the first seat.
        for each in (seats, seekers):
            SystemRandom().shuffle(each)
        for session in seekers:
            self._pool.end(session, terms.game)
        request = Create(terms.game, seats=seats, clock=terms.clock, rated=terms.rated)
        numbers = [number for number, seat in enumerate(seats) if seat == "open"]
        sought = [SeatAssignment(*each, sought=True) for each in zip(numbers, seekers, strict=True)]
        table, assignments = self._seating.new_table(first.session, request, sought)
        self._seating.seat(table, assignments)
        return Created(table.id, table.details.commit)

    def _seats(self, seek: OpenSeek) -> int:
        return max(2, self._registry[seek.terms.game].spec.seats[0])

    def _describe(self, seek: OpenSeek) -> SeekInfo:
        assert seek.session.player, "a seek ends when its player signs out"
        waited = int(self._transaction.now - seek.since)
        name, terms = seek.session.player.name, seek.terms
        return SeekInfo(name, terms.game, terms.rated, terms.clock, seek.rating, waited)
