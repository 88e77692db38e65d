"""The process of a Python bot. It imports the bot, and calls it as the runner asks.

Its arguments are the descriptors of two pipes. On the first comes the pickled BotSpec, and then the
calls of `call_codec`. Replies go back as lines of JSON, which is safe to read whoever wrote it.
Each is `[NUMBER, RESULT, SECONDS, WORDS]`. A RESULT is an action, or `[FAULT, MESSAGE, TRACEBACK]`.
"""

import gc
import os
import pickle
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from inspect import iscoroutinefunction
from typing import Any

import orjson

from parlour.bot_runner.call_codec import Call, read_calls, read_frame
from parlour.bot_runner.python_file import import_bot
from parlour.bot_runner.shared_random import GlobalGenerators
from parlour.installed_games import installed_games
from parlour_clients.bot.callbacks import Callbacks
from parlour_clients.bot.faults import BotFault, checked_answer, fault_from
from parlour_protocol.pushes import TableEvent


class _Host:
    def __init__(self, requests: int, replies: int) -> None:
        for descriptor in requests, replies:
            os.set_inheritable(descriptor, False)
        file = os.fdopen(requests, "rb")
        self._spec = pickle.loads(read_frame(file))
        self._calls = read_calls(file, installed_games())
        self._replies = replies
        self._generators = GlobalGenerators()

    def run(self) -> None:
        try:
            bot = import_bot(self._spec)
        except BotFault as fault:
            self._send(0, _described(fault), 0.0, None)
            return
        gc.freeze()  # Otherwise some decision would be charged for collecting all that was loaded.
        is_async = any(map(iscoroutinefunction, (bot.decide, bot.on_event)))
        self._send(0, {"listens": bool(bot.on_event), "async": is_async}, 0.0, None)
        if is_async:
            import trio  # Imported late, so that other bots start sooner.

            trio.run(self._answer_at_once, bot)
        else:
            self._answer_in_turn(bot)

    def _answer_in_turn(self, bot: Callbacks) -> None:
        for call in self._calls:
            function, arguments = self._begin(bot, call)
            began = time.process_time()
            try:
                result = function(*arguments)
                if hasattr(result, "__await__"):
                    import trio

                    result = trio.run(_wait_for, result)
                result = checked_answer(result) if function is bot.decide else ""
            except BaseException as error:
                result = _described(error)
            self._finish(call, result, began)

    async def _answer_at_once(self, bot: Callbacks) -> None:
        """While an async bot waits at one table, it can be called for others."""
        import trio

        one_thread = trio.CapacityLimiter(1)

        async def answer(call: Call) -> None:
            function, arguments = self._begin(bot, call)
            began = time.process_time()
            try:
                if iscoroutinefunction(function):
                    result = await function(*arguments)
                else:
                    [result] = await trio.to_thread.run_sync(
                        lambda: [function(*arguments)], abandon_on_cancel=True, limiter=one_thread
                    )
                    result = await result if hasattr(result, "__await__") else result
                result = checked_answer(result) if function is bot.decide else ""
            except (Exception, SystemExit) as error:
                result = _described(error)
            self._finish(call, result, began)

        async with trio.open_nursery() as nursery:
            while call := await trio.to_thread.run_sync(next, self._calls, None):
                nursery.start_soon(answer, call)
            nursery.cancel_scope.cancel()

    def _begin(self, bot: Callbacks, call: Call) -> tuple[Callable[..., Any], list[object]]:
        _, seed, words, push = call
        if seed is not None:
            self._generators.seed(seed, is_shared=bool(words))
        if words:
            self._generators.skip_to(words)
        if isinstance(push, TableEvent) and bot.on_event:
            return bot.on_event, [push.table, push.event]
        return bot.decide, [push]

    def _finish(self, call: Call, result: object, began: float) -> None:
        seconds, (number, _, words, _) = time.process_time() - began, call
        if words:
            self._generators.count(words)
        self._send(number, result, seconds, words)

    def _send(self, *reply: object) -> None:
        unsent = orjson.dumps(reply, option=orjson.OPT_APPEND_NEWLINE)
        while unsent:
            unsent = unsent[os.write(self._replies, unsent) :]


def _described(error: BaseException) -> list[str]:
    fault = fault_from(error)
    return [fault.fault, fault.message, fault.traceback]


async def _wait_for(awaitable: Awaitable[object]) -> object:
    return await awaitable


def main() -> None:
    # The runner sends this to a bot that is busy when it is closed, so that it can clean up.
    signal.signal(signal.SIGINT, lambda *_: sys.exit())
    with suppress(BrokenPipeError):
        _Host(*map(int, sys.argv[1:])).run()
