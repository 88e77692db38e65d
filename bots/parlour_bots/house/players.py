"""The house's players: each is one connection, which offers every game and answers every prompt."""

from collections import OrderedDict
from functools import partial
from typing import Any

import trio
from attrs import define

from parlour_bots.house.advice import advise_request
from parlour_bots.house.answerers import Answerers, Resources
from parlour_bots.house.error_log import log
from parlour_bots.house.question_queue import (
    NOBODY,
    REVIEWED,
    MoveToAppraise,
    Place,
    Question,
    place_of,
)
from parlour_clients.connection import Connection
from parlour_protocol.pushes import Appraise, Attendance, Consult, Prompt, Push, Result, Seated
from parlour_protocol.replies import Advice, Error, Ok
from parlour_protocol.requests import Act, Appraised, Login, Offer
from parlour_protocol.reviews import Appraisal
from parlour_protocol.validation import LARGEST_INTEGER

# The server can unload a table without a message, so the least recently used are forgotten. If such
# a table wakes, the server describes it again.
_MAX_TABLES_REMEMBERED = 100_000
# How often a move that the server could not store is sent again. A full disk is not fixed sooner.
_SECONDS_TO_RETRY = 2


@define
class _Table:
    fixed: bool = True
    """Until the server says otherwise, since a fixed table must never get less search. Nor must
    a rated table or one of the ladder's, which count as fixed here."""
    place: Place = NOBODY


class HousePlayer:
    def __init__(self, level: str, connection: Connection, resources: Resources) -> None:
        self._level = level
        self._connection = connection
        self._resources = resources
        self._answerers = Answerers(level, resources)
        self._tables: OrderedDict[str, _Table] = OrderedDict()

    async def play(self, token: str) -> None:
        """Ends only by raising Disconnected, or a Refusal of the token."""
        games = list(self._resources.games)
        await self._connection.request(Login(token=token))
        await self._connection.request(Offer(games, most=LARGEST_INTEGER, clock=0))
        async for push in self._connection:
            self._handle_push(push)

    def _handle_push(self, push: Push) -> None:
        match push:
            case Prompt(legal=[only]):
                self._act(Act(push.table, push.turn, only))
            case Prompt():
                table, reply = self._table(push.table), partial(self._move, push)
                self._answerers.put(Question(push, table.place, reply, table.fixed))
            case Consult():
                place, reply = place_of(push.share, seated=True), partial(self._advise, push)
                question = Question(push.prompt, place, reply, is_hint=True, about=push.action)
                self._answerers.put(question)
            case Appraise(_, prompt, action, effort, (address, player)):
                place, answer = (REVIEWED, address, player), partial(self._appraised, push)
                self._answerers.put(MoveToAppraise(prompt, place, answer, action, effort))
            case Seated():
                self._table(push.table).fixed = push.fixed or push.ladder or push.rated
            case Attendance():
                place = self._table(push.table).place = place_of(push.share, push.seated)
                for queue in self._answerers.queues:
                    queue.move(push.table, place)
            case Result():
                self._tables.pop(push.table, None)
                for queue in self._answerers.queues:
                    queue.drop(push.table)

    def _table(self, id: str) -> _Table:
        table = self._tables.setdefault(id, _Table())
        self._tables.move_to_end(id)
        if len(self._tables) > _MAX_TABLES_REMEMBERED:
            self._tables.popitem(last=False)
        return table

    def _advise(self, consult: Consult, advice: Advice) -> None:
        self._connection.send(advise_request(consult, advice))

    def _appraised(self, asked: Appraise, appraisal: Appraisal | None) -> None:
        self._connection.send(Appraised(asked.prompt.table, asked.index, appraisal))

    def _move(self, prompt: Prompt[Any], advice: Advice) -> None:
        self._act(Act(prompt.table, prompt.turn, advice.action))

    def _act(self, act: Act) -> None:
        self._connection.send(act, partial(self._handle_reply, act))

    def _handle_reply(self, act: Act, reply: Ok | Error) -> None:
        """Since the prompt was sent, somebody may have resigned, or come back to their seat."""
        if not isinstance(reply, Error) or reply.code in ("stale_turn", "not_seated"):
            return
        if reply.code == "unavailable":
            self._resources.nursery.start_soon(self._act_later, act)
        else:
            log("move_refused", bot=self._level, table=act.table, turn=act.turn, code=reply.code)

    async def _act_later(self, act: Act) -> None:
        await trio.sleep(_SECONDS_TO_RETRY)
        self._act(act)
