"""Putting prompts and events to the author's functions, and seeing that every answer arrives.

A table's pushes are handled one at a time and in order, so `decide` is called after `on_event` has
heard all that came before. Tables do not wait for each other, but plain functions are called one
at a time, in a thread: they need no locks, and cannot stall the connection.

A Player outlasts its connections. After a login the server sends the open prompts again, and one
that was answered already gets the same answer, with no second call to `decide`.
"""

import reprlib
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from inspect import isawaitable, iscoroutinefunction

import trio
from attrs import define, evolve, frozen

from parlour_clients.bot.functions import Decide, OnEvent, OnResult
from parlour_clients.bot.reports import Faults, note
from parlour_clients.bot.threads import call_in_thread
from parlour_clients.connection import Connection
from parlour_protocol.events import Resigned, TimedOut
from parlour_protocol.pushes import Prompt, Push, Result, Seated, TableEvent
from parlour_protocol.replies import Error, Ok
from parlour_protocol.requests import Act
from parlour_protocol.wording import printable, quoted

# After these the prompt is still open, and the same move may be accepted a little later.
_PASSING_TROUBLES = ("unavailable", "limit", "internal")
_SECONDS_TO_RETRY = 1
# Far longer than any action, and far shorter than a line may be.
_LONGEST_ACTION = 200


@frozen
class Mind:
    """The author's functions, each plain or async. `on_result` is also given the bot's seats."""

    decide: Decide
    on_event: OnEvent | None = None
    on_result: OnResult | None = None


@define
class _Question:
    prompt: Prompt[object]
    asked: float
    answer: str | None = None


class Player:
    def __init__(self, mind: Mind, nursery: trio.Nursery) -> None:
        self.connection: Connection | None = None
        self.faults = Faults()
        self.seats: dict[str, set[int]] = {}
        """At each unfinished table."""
        self._mind = mind
        self._nursery = nursery
        self._one_thread = trio.CapacityLimiter(1)
        self._questions: dict[tuple[str, int], _Question] = {}
        self._backlogs: dict[str, deque[Callable[[], Awaitable[None]]]] = {}

    def take(self, push: Push) -> None:
        match push:
            case Seated():
                self.seats.setdefault(push.table, set()).add(push.seat)
            case Prompt():
                self.seats.setdefault(push.table, set()).add(push.seat)
                self._take_prompt(push)
            case TableEvent(event=event):
                if isinstance(event, TimedOut | Resigned):
                    self._questions.pop((push.table, event.seat), None)
                if self._mind.on_event:
                    self._in_turn(push.table, partial(self._hear, self._mind.on_event, push))
            case Result() if push.table in self.seats:
                seats = self.forget(push.table)
                if on_result := self._mind.on_result:
                    self._in_turn(push.table, partial(self._conclude, on_result, push, seats))

    def forget(self, table: str) -> list[int]:
        """Returns the seats that the bot had there."""
        seats = sorted(self.seats.pop(table, ()))
        for seat in seats:
            self._questions.pop((table, seat), None)
        return seats

    def _take_prompt(self, prompt: Prompt[object]) -> None:
        question = self._questions.get((prompt.table, prompt.seat))
        if question and question.prompt.turn == prompt.turn:
            self._send(question)
        else:
            question = _Question(prompt, trio.current_time())
            self._questions[prompt.table, prompt.seat] = question
            self._in_turn(prompt.table, partial(self._answer, question))

    def _in_turn(self, table: str, job: Callable[[], Awaitable[None]]) -> None:
        if table not in self._backlogs:
            self._backlogs[table] = deque()
            self._nursery.start_soon(self._work_through, table)
        self._backlogs[table].append(job)

    async def _work_through(self, table: str) -> None:
        while backlog := self._backlogs[table]:
            await backlog.popleft()()
        del self._backlogs[table]

    def _turn_of(self, function: Callable[..., object]) -> AbstractAsyncContextManager[object]:
        return nullcontext() if iscoroutinefunction(function) else self._one_thread

    async def _conclude(self, on_result: OnResult, result: Result, seats: list[int]) -> None:
        async with self._turn_of(on_result):
            await _call(on_result, result, seats)

    async def _hear(self, on_event: OnEvent, push: TableEvent) -> None:
        try:
            async with self._turn_of(on_event):
                await _call(on_event, push.table, push.event)
        except Exception as error:
            self.faults.raised(error, push)

    async def _answer(self, question: _Question) -> None:
        prompt = question.prompt
        try:
            async with self._turn_of(self._mind.decide):
                # The prompt may have closed, or its clock run down, while it waited.
                if not self._is_open(question):
                    return
                answer = await _call(self._mind.decide, _as_of_now(question))
        except Exception as error:
            self.faults.raised(error, prompt)
            answer = prompt.legal[0]
        if not isinstance(answer, str) or len(answer) > _LONGEST_ACTION:
            complaint = f"decide must return one of prompt.legal, not {reprlib.repr(answer)}."
            self.faults.complain(complaint, prompt, kind=type(answer))
            answer = prompt.legal[0]
        question.answer = printable(str(answer))
        self._send(question)

    def _is_open(self, question: _Question) -> bool:
        return self._questions.get((question.prompt.table, question.prompt.seat)) is question

    def _send(self, question: _Question) -> None:
        if self.connection and question.answer is not None and self._is_open(question):
            act = Act(question.prompt.table, question.prompt.turn, question.answer)
            self.connection.send(act, partial(self._check, question))

    def _check(self, question: _Question, reply: Ok | Error) -> None:
        prompt = question.prompt
        if not isinstance(reply, Error) or not self._is_open(question):
            return
        if reply.code in _PASSING_TROUBLES:
            self._nursery.start_soon(self._send_later, question)
        elif reply.code == "illegal_action" and question.answer != prompt.legal[0]:
            complaint = f"{quoted(question.answer or '')} is illegal. {printable(reply.message)}"
            self.faults.complain(complaint, prompt, kind=(reply.code, prompt.game))
            question.answer = prompt.legal[0]
            self._send(question)
        else:
            note(printable(f"A move at table {prompt.table} was refused: {reply.message}"))

    async def _send_later(self, question: _Question) -> None:
        await trio.sleep(_SECONDS_TO_RETRY)
        self._send(question)


async def _call(function: Callable[..., object], *arguments: object) -> object:
    if iscoroutinefunction(function):
        return await function(*arguments)
    result = await call_in_thread(partial(function, *arguments))
    return await result if isawaitable(result) else result


def _as_of_now(question: _Question) -> Prompt[object]:
    prompt = question.prompt
    if prompt.time is None:
        return prompt
    return evolve(prompt, time=max(0, prompt.time - (trio.current_time() - question.asked)))
