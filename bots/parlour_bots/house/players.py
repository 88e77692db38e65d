"""The house's players: each is one connection, which offers every game and answers every prompt."""

from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Sequence
from functools import partial

import trio

from parlour_bots.house import safe_calls
from parlour_bots.house.error_log import log
from parlour_bots.house.fair_queue import FairQueue
from parlour_bots.house.worker_pool import ExpertWorkers
from parlour_clients.connection import Connection
from parlour_protocol.pushes import Consult, Prompt, Push, Result, Seated
from parlour_protocol.registry import GameRegistry
from parlour_protocol.replies import Error, Ok
from parlour_protocol.requests import Act, Advise, Login, Offer
from parlour_protocol.validation import LARGEST_INTEGER

# The server can unload a table without a message, so the least recently used are forgotten. That
# does no harm: a forgotten table takes its turn in the fair queue as if it were a person.
_MAX_TABLES_REMEMBERED = 20_000
# Moves made in a row share one write, and keep the other players waiting a few milliseconds.
_MOVES_IN_A_ROW = 16
# How often a move that the server could not store is sent again. A full disk is not fixed sooner.
_SECONDS_TO_RETRY = 2
# After this long, the server has told the asker that there is no hint.
_SECONDS_FOR_A_HINT = 10


class HousePlayer(ABC):
    def __init__(
        self, name: str, games: GameRegistry, connection: Connection, nursery: trio.Nursery
    ) -> None:
        self._name = name
        self._games = games
        self._connection = connection
        self._nursery = nursery
        self._creators: OrderedDict[str, str] = OrderedDict()

    async def play(self, token: str) -> None:
        """Ends only by raising Disconnected, or a Refusal of the token."""
        await self._connection.request(Login(token=token))
        await self._connection.request(Offer(list(self._games), most=LARGEST_INTEGER, clock=0))
        self._nursery.start_soon(self._serve)
        async for push in self._connection:
            self._handle_push(push)

    @abstractmethod
    def _queue(self, person: str, prompt: Prompt[object]) -> None:
        """Keeps a prompt, at a table that `person` created, until its turn comes."""

    @abstractmethod
    async def _serve(self) -> None:
        """Answers what has been queued, for ever."""

    def _handle_push(self, push: Push) -> None:
        match push:
            case Prompt(legal=[only]):
                self._act(Act(push.table, push.turn, only))
            case Prompt():
                self._queue(self._creator_of(push.table), push)
            case Seated(creator=str(creator)):
                self._creators[push.table] = creator
                if len(self._creators) > _MAX_TABLES_REMEMBERED:
                    self._creators.popitem(last=False)
            case Result():
                self._creators.pop(push.table, None)

    def _creator_of(self, table: str) -> str:
        if table not in self._creators:
            return table
        self._creators.move_to_end(table)
        return self._creators[table]

    def _act(self, act: Act) -> None:
        self._connection.send(act, partial(self._handle_reply, act))

    def _handle_reply(self, act: Act, reply: Ok | Error) -> None:
        """A `stale_turn` is normal: somebody may have resigned since the prompt was sent."""
        if not isinstance(reply, Error) or reply.code == "stale_turn":
            return
        if reply.code == "unavailable":
            self._nursery.start_soon(self._act_later, act)
        else:
            log("move_refused", bot=self._name, table=act.table, turn=act.turn, code=reply.code)

    async def _act_later(self, act: Act) -> None:
        await trio.sleep(_SECONDS_TO_RETRY)
        self._act(act)


class QuickPlayer(HousePlayer):
    """`beginner` or `tyro`, which decide in the house's own process."""

    def __init__(
        self, name: str, games: GameRegistry, connection: Connection, nursery: trio.Nursery
    ) -> None:
        super().__init__(name, games, connection, nursery)
        self._waiting: FairQueue[Prompt[object]] = FairQueue()

    def _queue(self, person: str, prompt: Prompt[object]) -> None:
        self._waiting.put(person, prompt)

    async def _serve(self) -> None:
        while True:
            for _ in range(_MOVES_IN_A_ROW):
                prompt = await self._waiting.take()
                action = safe_calls.decide(self._games[prompt.game], self._name, prompt)
                self._act(Act(prompt.table, prompt.turn, action))
            await trio.lowlevel.checkpoint()


class ExpertPlayer(HousePlayer):
    """`expert`, which searches in worker processes and also gives the hints."""

    def __init__(
        self,
        name: str,
        games: GameRegistry,
        connection: Connection,
        nursery: trio.Nursery,
        worker_command: Sequence[str],
    ) -> None:
        super().__init__(name, games, connection, nursery)
        self._workers = ExpertWorkers(games, worker_command, nursery)
        self._waiting: FairQueue[tuple[float, Prompt[object] | Consult]] = FairQueue()

    def _handle_push(self, push: Push) -> None:
        super()._handle_push(push)
        if isinstance(push, Consult):
            self._queue(push.player, push)

    def _queue(self, person: str, prompt: Prompt[object] | Consult) -> None:
        game = prompt.prompt.game if isinstance(prompt, Consult) else prompt.game
        asked = trio.current_time()

        async def queue_when_ready() -> None:
            await self._workers.until_ready(game)
            self._waiting.put(person, (asked, prompt))

        if self._workers.is_ready(game):
            self._waiting.put(person, (asked, prompt))
        else:
            self._nursery.start_soon(queue_when_ready)

    async def _serve(self) -> None:
        while True:
            asked, question = await self._waiting.take()
            if isinstance(question, Prompt):
                self._act(Act(question.table, question.turn, await self._workers.decide(question)))
            elif trio.current_time() - asked < _SECONDS_FOR_A_HINT:
                advice = await self._workers.advise(question.prompt)
                self._connection.send(Advise(question.ticket, advice.action, advice.why))
