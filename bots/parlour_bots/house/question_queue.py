"""The prompts and hints that wait for the house, and the order in which it takes them.

Players who are at their tables go first, then tables that are only watched, and then tables with
nobody at them. Reviews come last. Within each of these, addresses take turns, and so do the players
at one address. So more tables, guests or connections give an address no more of the house's time.
"""

from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import trio
from attrs import Factory, define

from parlour_protocol.pushes import Prompt
from parlour_protocol.replies import Advice
from parlour_protocol.reviews import Appraisal

SEATED, WATCHED, UNATTENDED, REVIEWED = range(4)

Place: TypeAlias = tuple[int, str, str]
"""How urgent a table is, and the address and the player who wait there."""
NOBODY: Place = (UNATTENDED, "", "")

# About 100 MB of prompts. A queue of this length is minutes behind.
_FULL = 10_000
# A person has no more than this waiting, and is never turned away from a full queue.
_ROOM_FOR_EACH = 8


def place_of(share: Sequence[str], seated: bool) -> Place:
    return (SEATED if seated else WATCHED, share[0], share[1]) if share else NOBODY


@define(eq=False)
class Question:
    prompt: Prompt[Any]
    place: Place
    reply: Callable[[Advice], None]
    """Is given the action, and for a hint the reason and the values."""
    fixed: bool = False
    is_hint: bool = False
    about: str | None = None
    """The action that a hint asks about."""
    asked: float = Factory(trio.current_time)

    @property
    def waited(self) -> float:
        return trio.current_time() - self.asked


@define(eq=False)
class MoveToAppraise:
    """One piece of a review."""

    prompt: Prompt[Any]
    place: Place
    reply: Callable[[Appraisal | None], None]
    action: str
    effort: float = 1


Work: TypeAlias = Question | MoveToAppraise


class _Turns:
    """A tree whose branches take turns. A path through it ends in a question."""

    def __init__(self) -> None:
        self._branches = OrderedDict[Any, "_Turns"]()
        self.size = 0

    def add(self, path: Sequence[object]) -> None:
        self.size += 1
        if path:
            self._branches.setdefault(path[0], _Turns()).add(path[1:])

    def remove(self, path: Sequence[object]) -> None:
        self.size -= 1
        if path:
            self._branches[path[0]].remove(path[1:])
            if not self._branches[path[0]].size:
                del self._branches[path[0]]

    def next(self) -> Any:
        """The last step of the path whose turn it is. That path then goes to the back."""
        key, branch = next(iter(self._branches.items()))
        self._branches.move_to_end(key)
        return branch.next() if branch._branches else key


class QuestionQueue:
    def __init__(self, held_games: Sequence[str] = ()) -> None:
        """Questions of the `held_games` are kept, but not given out until `release`."""
        self.held_games = set(held_games)
        self._by_urgency = [_Turns() for _ in (SEATED, WATCHED, UNATTENDED, REVIEWED)]
        self._by_table: dict[str, list[Work]] = {}
        self._by_place = Counter[Place]()
        self._size = 0
        self._takers = trio.lowlevel.ParkingLot()

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Work]:
        return (question for questions in self._by_table.values() for question in questions)

    def backlog(self, urgency: int = UNATTENDED) -> int:
        """How many questions could be taken now, of those that are at least this urgent."""
        return sum(turns.size for turns in self._by_urgency[: urgency + 1])

    def has_room_for(self, place: Place) -> bool:
        return self._size < _FULL or self._by_place[place] < _ROOM_FOR_EACH

    def put(self, question: Work) -> None:
        self._by_table.setdefault(question.prompt.table, []).append(question)
        self._by_place[question.place] += 1
        self._size += 1
        if question.prompt.game not in self.held_games:
            self._line_up(question)

    async def take(self) -> Work:
        """Lets other tasks run only if there is nothing to take."""
        while not self.backlog(REVIEWED):
            await self._takers.park()
        question: Work = next(turns for turns in self._by_urgency if turns.size).next()
        self._remove(question)
        return question

    def take_all(self) -> list[Work]:
        everything = list(self)
        for question in everything:
            self._remove(question)
        return everything

    def release(self, game: str) -> None:
        self.held_games.remove(game)
        for question in self:
            if question.prompt.game == game:
                self._line_up(question)

    def move(self, table: str, place: Place) -> None:
        """A hint stays where it is, since it is waited for by the one who asked."""
        for question in list(self._by_table.get(table, ())):
            if isinstance(question, Question) and not question.is_hint:
                self._remove(question)
                question.place = place
                self.put(question)

    def drop(self, table: str) -> None:
        for question in list(self._by_table.get(table, ())):
            self._remove(question)

    def _line_up(self, question: Work) -> None:
        urgency, *share = question.place
        self._by_urgency[urgency].add([*share, question])
        self._takers.unpark()

    def _remove(self, question: Work) -> None:
        table, (urgency, *share) = question.prompt.table, question.place
        self._by_table[table].remove(question)
        if not self._by_table[table]:
            del self._by_table[table]
        self._by_place[question.place] -= 1
        if not self._by_place[question.place]:
            del self._by_place[question.place]
        self._size -= 1
        if question.prompt.game not in self.held_games:
            self._by_urgency[urgency].remove([*share, question])
