"""A queue in which nobody can crowd the others out."""

from collections import OrderedDict, deque
from typing import Generic, TypeVar

import trio

T = TypeVar("T")


class Rotation(Generic[T]):
    """Each person who is waiting gets one turn, before anybody gets a second. It has one taker."""

    def __init__(self) -> None:
        self._queues: OrderedDict[str, deque[T]] = OrderedDict()
        self._arrival = trio.Event()

    def put(self, person: str, item: T) -> None:
        self._queues.setdefault(person, deque()).append(item)
        self._arrival.set()

    async def take(self) -> T:
        """Lets other tasks run only if there is nothing to take."""
        while not self._queues:
            self._arrival = trio.Event()
            await self._arrival.wait()
        person, queue = self._queues.popitem(last=False)
        if len(queue) > 1:
            self._queues[person] = queue
        return queue.popleft()
