"""A round-robin queue, in which one person's many items cannot delay everybody else's."""

from collections import OrderedDict, deque
from typing import Generic, TypeVar

import trio

T = TypeVar("T")


class FairQueue(Generic[T]):
    """Each waiting person gets one turn before anybody gets a second. Only one task may take."""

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
