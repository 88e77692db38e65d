"""The lobby's one door: it hands each request to the part that answers it, and contains faults."""

from collections.abc import Callable
from typing import Any, TypeAlias

import structlog
from argon2 import PasswordHasher

from parlour_engine.config import Limits
from parlour_engine.lobby.caretaker import Caretaker
from parlour_engine.lobby.directory import Directory
from parlour_engine.lobby.hall import Hall
from parlour_engine.lobby.hints import Hints
from parlour_engine.lobby.logins import Logins
from parlour_engine.lobby.offers import Offers
from parlour_engine.lobby.play import Play
from parlour_engine.lobby.profiles import Profiles
from parlour_engine.lobby.rematches import Rematches
from parlour_engine.lobby.roll import Roll
from parlour_engine.lobby.seating import Seating
from parlour_engine.lobby.umpire import Umpire
from parlour_engine.lobby.visitor import Chore, Mail, Visitor
from parlour_engine.store import Store, StoreError
from parlour_protocol import requests
from parlour_protocol.errors import Refusal
from parlour_protocol.names import HOUSE
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok, Reply, RequestId
from parlour_protocol.requests import Request

log = structlog.get_logger()

Answer: TypeAlias = Ok | Chore[Any] | None
"""The reply, or the work that must be done first, or None if the reply will be posted later."""

INTERNAL = Error("internal", "Something went wrong in the server. It has been logged.")


class Lobby:
    def __init__(
        self,
        store: Store,
        registry: GameRegistry,
        limits: Limits,
        now: float,
        hasher: PasswordHasher | None = None,
    ) -> None:
        self.hall = hall = Hall(store, registry, limits, now)
        self._roll = roll = Roll(hall)
        self._umpire = umpire = Umpire(hall, roll)
        self._logins = logins = Logins(hall, roll, hasher or PasswordHasher())
        self._hints = hints = Hints(hall, roll)
        offers = Offers(hall, roll)
        seating = Seating(hall, roll, offers, umpire)
        play = Play(hall, umpire)
        directory = Directory(hall, roll, offers)
        profiles = Profiles(hall, roll)
        self._caretaker = Caretaker(hall, umpire, [roll.creations, logins.guesses, play.talk])
        self._handlers: dict[type[Request[Ok]], Callable[[Visitor, Any], Answer]] = {
            requests.Login: logins.login,
            requests.Info: directory.info,
            requests.Games: directory.games,
            requests.Tables: directory.tables,
            requests.Who: directory.who,
            requests.Offer: offers.offer,
            requests.Create: seating.create,
            requests.Join: seating.join,
            requests.Invite: seating.invite,
            requests.Watch: seating.watch,
            requests.Leave: seating.leave,
            requests.Again: Rematches(hall, offers, seating).again,
            requests.Act: play.act,
            requests.Resign: play.resign,
            requests.View: play.view,
            requests.Say: play.say,
            requests.GetRecord: play.record,
            requests.Hint: hints.hint,
            requests.Advise: hints.advise,
            requests.Configure: profiles.settings,
            requests.Stats: profiles.stats,
            requests.Ping: lambda visitor, request: Ok(),
            requests.Quit: self._quit,
        }

    def handle(
        self, visitor: Visitor, id: RequestId, request: Request[Ok], now: float
    ) -> list[Mail]:
        """For a visitor that has no `chore` and no `errands`."""
        visitor.request_id = id
        return self._reply(
            visitor, self._guard(now, self._handlers[type(request)], visitor, request)
        )

    def finish_chore(
        self, visitor: Visitor, outcome: Callable[[], object], now: float
    ) -> list[Mail]:
        """`outcome` returns what the chore's work returned, or raises what it raised."""
        chore, visitor.chore = visitor.chore, None
        if chore is None or visitor.gone:
            return []
        return self._reply(visitor, self._guard(now, lambda: chore.then(outcome())))

    def run_errand(self, visitor: Visitor, now: float) -> list[Mail]:
        self._guard(now, visitor.errands.pop())
        return self._take_mail()

    def depart(self, visitor: Visitor, now: float) -> list[Mail]:
        self._guard(now, self._roll.depart, visitor)
        return self._take_mail()

    def tick(self, now: float) -> list[Mail]:
        """Does whatever has come due."""
        self.hall.now = now
        for table, seat in self.hall.clocks.run_out(now):
            self._guard(now, self._umpire.time_out, table, seat)
        for ticket in self._hints.timers.due(now):
            self._hints.give_up(ticket)
        for job in self._caretaker.jobs():
            self._guard(now, job)
        return self._take_mail()

    def mail_was_sent(self, now: float) -> None:
        self.hall.clocks.start(now)

    @property
    def next_tick(self) -> float:
        return min(self.hall.clocks.earliest(), self._hints.timers.earliest(), self._caretaker.due)

    def new_house_tokens(self) -> dict[str, str]:
        return self._logins.new_house_tokens()

    @property
    def house_is_up(self) -> bool:
        return all(map(self._roll.house, HOUSE))

    def _quit(self, visitor: Visitor, request: requests.Quit) -> Ok:
        self._roll.depart(visitor)
        return Ok()

    def _guard(self, now: float, work: Callable[..., Any], *arguments: object) -> Answer | Error:
        """A bug harms nothing beyond the work in hand. Only a failed disk gets past."""
        self.hall.now = now
        try:
            answer: Answer = work(*arguments)
        except Refusal as refusal:
            return Error(refusal.code, refusal.message)
        except StoreError:
            raise
        except Exception:
            log.exception("fault in the lobby")
            return INTERNAL
        finally:
            self.hall.tidy()
        return answer

    def _reply(self, visitor: Visitor, answer: Answer | Error) -> list[Mail]:
        if isinstance(answer, Chore):
            visitor.chore = answer
        elif answer is not None:
            self.hall.outbox.insert(0, ((visitor,), Reply(visitor.request_id, answer)))
        return self._take_mail()

    def _take_mail(self) -> list[Mail]:
        mail, self.hall.outbox = self.hall.outbox, []
        return mail
