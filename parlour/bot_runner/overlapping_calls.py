"""Calls an async Python bot for many tables at once, and gives each reply to its caller."""

from typing import TYPE_CHECKING

import trio

from parlour_clients.bot.faults import BotFault
from parlour_protocol.events import Event
from parlour_protocol.pushes import Prompt, TableEvent

if TYPE_CHECKING:
    from parlour.bot_runner.python_bot import PythonBot, Reply


class OverlappingCalls:
    def __init__(self, bot: "PythonBot") -> None:
        self._bot = bot
        self._replies: dict[int, Reply | None] = {}
        self._reading: trio.Event | None = None
        """While one caller reads the next reply, the others wait for this."""

    async def decide(self, prompt: Prompt[object]) -> str:
        return await self._call(prompt)

    async def on_event(self, table: str, event: Event) -> None:
        await self._call(self._bot.event_push(table, event))

    async def _call(self, push: Prompt[object] | TableEvent) -> str:
        self._bot.load()
        number = self._bot.send(push)
        self._replies[number] = None
        while (reply := self._replies[number]) is None:
            await (self._read() if self._reading is None else self._reading.wait())
        del self._replies[number]
        if isinstance(reply, BotFault):
            raise reply
        return reply[0]

    async def _read(self) -> None:
        self._reading = reading = trio.Event()
        try:
            if received := await trio.to_thread.run_sync(self._bot.receive, abandon_on_cancel=True):
                self._replies[received[0]] = received[1]
        except BotFault as fault:  # Its process has ended, and every open call with it.
            self._replies = {number: reply or fault for number, reply in self._replies.items()}
        finally:
            self._reading = None
            reading.set()
