"""Playing one game on a server, where some of the seats are players on offer there.

The table is given the fixture's seed, so it has the deals that it would have had here.
"""

import time
from collections.abc import Sequence

import trio

from parlour.arena.contestants import Contestants, Foul, too_slow
from parlour.arena.plan import PLAYER, Fixture
from parlour.arena.referee import illegal, seats_by_bot, stand_in, with_prompt
from parlour.arena.results import Forfeit, Played, Thinking
from parlour.failure import Failure
from parlour_clients.connection import Connection, Disconnected, connect
from parlour_protocol.codec import dumps
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event, PrivateEvent, Resigned, TimedOut
from parlour_protocol.pushes import Prompt, Result, TableEvent
from parlour_protocol.records import Record
from parlour_protocol.requests import Act, Create, GetRecord
from parlour_protocol.wording import printable

# A player may be reconnecting, or the server restarting. Its limits by the minute pass too.
_SECONDS_OF_PATIENCE = 70
_SECONDS_BETWEEN_TRIES = 1


class Visitor:
    """A worker's dealings with the server."""

    def __init__(self, contestants: Contestants) -> None:
        self._contestants = contestants
        self._has_played = False

    def play(self, fixture: Fixture) -> Played:
        """Raises a Failure if the server will not hold the game."""
        deadline = time.monotonic() + _SECONDS_OF_PATIENCE
        while True:
            try:
                played = trio.run(_RemoteGame(fixture, self._contestants).play)
            except (Disconnected, Refusal) as error:
                # Trouble in the very first game is a mistake in the command, and will not pass.
                if not self._has_played or time.monotonic() > deadline:
                    raise Failure(printable(str(error))) from None
                time.sleep(_SECONDS_BETWEEN_TRIES)
            else:
                self._has_played = True
                return played


class _RemoteGame:
    def __init__(self, fixture: Fixture, contestants: Contestants) -> None:
        self._fixture = fixture
        self._contestants = contestants
        self._field = contestants.field
        self._registry = contestants.registry
        self._times: list[list[float]] = [[] for _ in fixture.lineup]
        # A game whose worker died is played again from the start, with the culprit out of it.
        self._forfeits = {step.bot: step for step in fixture.steps if isinstance(step, Forfeit)}
        for forfeit in contestants.prepare(fixture, self._local_seats()):
            self._forfeit(forfeit)

    async def play(self) -> Played:
        field, terms = self._field, self._fixture.terms
        assert field.server
        seats = [
            field.bots[bot].removeprefix(PLAYER) if field.is_remote(bot) else "me"
            for bot in self._fixture.lineup
        ]
        create = Create(terms.game, terms.options, seats, field.clock or 0, True, terms.seed)
        async with connect(*field.server, self._registry) as connection:
            table = (await connection.request(create)).table
            await self._follow(connection)
            return self._result((await connection.request(GetRecord(table))).record)

    async def _follow(self, connection: Connection) -> None:
        """Bots are called in a thread, because an async one starts a trio of its own."""
        async for push in connection:
            match push:
                case Prompt():
                    await self._answer(connection, push)
                case TableEvent(table=table, event=event):
                    self._notice(event)
                    if any(self._contestants[bot].listens for bot in self._local_seats()):
                        await trio.to_thread.run_sync(self._tell, table, event)
                case Result():
                    return

    async def _answer(self, connection: Connection, prompt: Prompt[object]) -> None:
        bot = self._fixture.lineup[prompt.seat]
        while True:
            action = await trio.to_thread.run_sync(self._decide, bot, prompt)
            try:
                await connection.request(Act(prompt.table, prompt.turn, action))
            except Refusal as refusal:
                if refusal.code == "illegal_action" and bot not in self._forfeits:
                    self._forfeit(with_prompt(illegal(bot, action, refusal), prompt))
                    continue
                if refusal.code not in ("stale_turn", "not_seated"):
                    raise
            return

    def _decide(self, bot: int, prompt: Prompt[object]) -> str:
        if bot not in self._forfeits:
            try:
                answer, seconds = self._contestants[bot].decide(prompt)
            except Foul as foul:
                self._forfeit(with_prompt(foul.forfeit, prompt))
            else:
                self._times[prompt.seat].append(seconds)
                return answer
        return stand_in(prompt, self._registry)

    def _notice(self, event: Event) -> None:
        if isinstance(event, TimedOut):
            self._forfeit(too_slow(self._fixture.lineup[event.seat], self._field.clock))
        elif isinstance(event, Resigned):
            self._forfeit(Forfeit(self._fixture.lineup[event.seat], "resign", "It resigned."))

    def _tell(self, table: str, event: Event) -> None:
        for bot, seats in self._local_seats().items():
            if not isinstance(event, PrivateEvent) or event.seat in seats:
                try:
                    self._contestants[bot].tell(table, event)
                except Foul as foul:
                    self._forfeit(foul.forfeit)

    def _forfeit(self, forfeit: Forfeit) -> None:
        self._forfeits.setdefault(forfeit.bot, forfeit)
        self._contestants.dismiss(forfeit)

    def _local_seats(self) -> dict[int, list[int]]:
        """Of this worker's bots that have not forfeited."""
        return {
            bot: seats
            for bot, seats in seats_by_bot(self._fixture.lineup).items()
            if not self._field.is_remote(bot) and bot not in self._forfeits
        }

    def _result(self, record: Record) -> Played:
        fixture, scores = self._fixture, record.result.scores
        return Played(
            fixture.id,
            fixture.lineup,
            scores,
            self._best_of_the_rest(scores) if self._forfeits else record.result.winners,
            [Thinking.of(times) for times in self._times],
            list(self._forfeits.values()),
            dumps(record).decode() if self._field.keeps_records else None,
        )

    def _best_of_the_rest(self, scores: Sequence[int]) -> list[int]:
        rest = [seat for seat, bot in enumerate(self._fixture.lineup) if bot not in self._forfeits]
        pick = min if self._registry[self._fixture.terms.game].rules.lowest_wins else max
        best = pick((scores[seat] for seat in rest), default=None)
        return [seat for seat in rest if scores[seat] == best]
