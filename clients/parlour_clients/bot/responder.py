"""Passes prompts and events to the author's functions, and sends the answers until they arrive.

A table's pushes are handled one at a time and in order, so `decide` is called only after `on_event`
has received every earlier event. Tables do not wait for each other. Plain (not async) functions are
called one at a time, in a thread, so they need no locks and cannot stall the connection.

A Responder is kept across reconnections. After a login the server sends the open prompts again. One
that was already answered gets the same answer, with no second call to `decide`.
"""

import reprlib
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from inspect import isawaitable, iscoroutinefunction

import trio
from attrs import define, evolve

from parlour_clients.bot.callbacks import Callbacks, OnEvent, OnResult
from parlour_clients.bot.error_reports import FaultReporter, print_notice
from parlour_clients.bot.ladder import LadderEntry
from parlour_clients.bot.threads import call_in_thread
from parlour_clients.connection import Connection
from parlour_protocol.events import Resigned, TimedOut
from parlour_protocol.pushes import LadderStanding, Prompt, Push, Result, Seated, TableEvent
from parlour_protocol.replies import Error, Ok
from parlour_protocol.requests import Act
from parlour_protocol.wording import printable, quoted

# After these errors the prompt is still open, and the same move may be accepted a little later.
_TEMPORARY_ERRORS = ("unavailable", "limit", "internal")
_SECONDS_TO_RETRY = 1
# Far longer than any action, and far shorter than a line may be.
_LONGEST_ACTION = 200


@define
class _OpenPrompt:
    prompt: Prompt[object]
    received_at: float
    answer: str | None = None


class Responder:
    def __init__(
        self, callbacks: Callbacks, nursery: trio.Nursery, ladder: LadderEntry | None = None
    ) -> None:
        self.connection: Connection | None = None
        self.faults = FaultReporter()
        self.seats: dict[str, set[int]] = {}
        """The bot's seats at each unfinished table."""
        self._callbacks = callbacks
        self._nursery = nursery
        self._ladder = ladder
        self._can_play: dict[str, bool] = {}
        """For each game in which it has had a choice, whether `decide` has ever returned."""
        self._one_thread = trio.CapacityLimiter(1)
        self._open_prompts: dict[tuple[str, int], _OpenPrompt] = {}
        self._queues: dict[str, deque[Callable[[], Awaitable[None]]]] = {}

    def handle(self, push: Push) -> None:
        match push:
            case Seated():
                self.seats.setdefault(push.table, set()).add(push.seat)
            case Prompt():
                self.seats.setdefault(push.table, set()).add(push.seat)
                self._handle_prompt(push)
            case TableEvent(event=event):
                if isinstance(event, TimedOut | Resigned):
                    self._open_prompts.pop((push.table, event.seat), None)
                if self._callbacks.on_event:
                    self._enqueue(
                        push.table, partial(self._deliver_event, self._callbacks.on_event, push)
                    )
            case Result() if push.table in self.seats:
                seats = self.forget(push.table)
                if on_result := self._callbacks.on_result:
                    self._enqueue(push.table, partial(self._deliver_result, on_result, push, seats))
            case LadderStanding() if self._ladder and self.connection:
                if not self._can_play.get(push.game, True):
                    self._ladder.leave(push.game, self.connection)
                self._ladder.report(push)

    def forget(self, table: str) -> list[int]:
        """Drops all state for a table, and returns the seats that the bot had there."""
        seats = sorted(self.seats.pop(table, ()))
        for seat in seats:
            self._open_prompts.pop((table, seat), None)
        return seats

    def _handle_prompt(self, prompt: Prompt[object]) -> None:
        pending = self._open_prompts.get((prompt.table, prompt.seat))
        if pending and pending.prompt.turn == prompt.turn:
            self._send(pending)
        else:
            pending = _OpenPrompt(prompt, trio.current_time())
            self._open_prompts[prompt.table, prompt.seat] = pending
            self._enqueue(prompt.table, partial(self._answer, pending))

    def _enqueue(self, table: str, job: Callable[[], Awaitable[None]]) -> None:
        if table not in self._queues:
            self._queues[table] = deque()
            self._nursery.start_soon(self._run_queue, table)
        self._queues[table].append(job)

    async def _run_queue(self, table: str) -> None:
        while queue := self._queues[table]:
            await queue.popleft()()
        del self._queues[table]

    def _lock_for(self, function: Callable[..., object]) -> AbstractAsyncContextManager[object]:
        """Plain functions share one lock. Async ones need none."""
        return nullcontext() if iscoroutinefunction(function) else self._one_thread

    async def _deliver_result(self, on_result: OnResult, result: Result, seats: list[int]) -> None:
        async with self._lock_for(on_result):
            await _call(on_result, result, seats)

    async def _deliver_event(self, on_event: OnEvent, push: TableEvent) -> None:
        try:
            async with self._lock_for(on_event):
                await _call(on_event, push.table, push.event)
        except Exception as error:
            self.faults.report_exception(error, push)

    async def _answer(self, pending: _OpenPrompt) -> None:
        prompt = pending.prompt
        try:
            async with self._lock_for(self._callbacks.decide):
                # The prompt may have closed, or its clock run down, while it waited.
                if not self._is_open(pending):
                    return
                answer = await _call(self._callbacks.decide, _with_remaining_time(pending))
        except Exception as error:
            self.faults.report_exception(error, prompt)
            self._can_play.setdefault(prompt.game, False)
            answer = prompt.legal[0]
        else:
            if len(prompt.legal) > 1:
                self._can_play[prompt.game] = True
        if not isinstance(answer, str) or len(answer) > _LONGEST_ACTION:
            message = f"decide must return one of prompt.legal, not {reprlib.repr(answer)}."
            self.faults.report(message, prompt, kind=type(answer))
            answer = prompt.legal[0]
        pending.answer = printable(str(answer))
        self._send(pending)

    def _is_open(self, pending: _OpenPrompt) -> bool:
        return self._open_prompts.get((pending.prompt.table, pending.prompt.seat)) is pending

    def _send(self, pending: _OpenPrompt) -> None:
        if self.connection and pending.answer is not None and self._is_open(pending):
            act = Act(pending.prompt.table, pending.prompt.turn, pending.answer)
            self.connection.send(act, partial(self._handle_reply, pending))

    def _handle_reply(self, pending: _OpenPrompt, reply: Ok | Error) -> None:
        prompt = pending.prompt
        if not isinstance(reply, Error) or not self._is_open(pending):
            return
        if reply.code in _TEMPORARY_ERRORS:
            self._nursery.start_soon(self._send_later, pending)
        elif reply.code == "illegal_action" and pending.answer != prompt.legal[0]:
            message = f"{quoted(pending.answer or '')} is illegal. {printable(reply.message)}"
            self.faults.report(message, prompt, kind=(reply.code, prompt.game))
            pending.answer = prompt.legal[0]
            self._send(pending)
        else:
            print_notice(printable(f"A move at table {prompt.table} was refused: {reply.message}"))

    async def _send_later(self, pending: _OpenPrompt) -> None:
        await trio.sleep(_SECONDS_TO_RETRY)
        self._send(pending)


async def _call(function: Callable[..., object], *arguments: object) -> object:
    if iscoroutinefunction(function):
        return await function(*arguments)
    result = await call_in_thread(partial(function, *arguments))
    return await result if isawaitable(result) else result


def _with_remaining_time(pending: _OpenPrompt) -> Prompt[object]:
    """The prompt, with the time that it has spent waiting taken off its clock."""
    prompt = pending.prompt
    if prompt.time is None:
        return prompt
    return evolve(prompt, time=max(0, prompt.time - (trio.current_time() - pending.received_at)))
