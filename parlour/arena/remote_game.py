"""Plays one game on a server, for runs in which some bots are `player:NAME`.

The table is created with the scheduled game's seed, so it has the same deals as a local game.
"""

import time
from collections.abc import Sequence

import trio

from parlour.arena.guarded_bots import GuardedBots
from parlour.arena.local_game import (
    illegal_move_forfeit,
    stand_in_action,
    with_prompt,
)
from parlour.arena.plan import ScheduledGame
from parlour.arena.results import Forfeit, GameResult, ThinkingTime
from parlour.bot_runner.bot import late_answer
from parlour.failure import Failure
from parlour_clients.connection import Connection, Disconnected
from parlour_clients.failover import connect_to_serving
from parlour_protocol.codec import dumps
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event, Resigned, TimedOut
from parlour_protocol.pushes import Prompt, Result, TableEvent
from parlour_protocol.records import Record
from parlour_protocol.requests import Act, Create, GetRecord
from parlour_protocol.wording import printable

# Long enough for a player to reconnect, the server to restart, or a per-minute limit to reset.
_SECONDS_TO_KEEP_RETRYING = 70
_SECONDS_BETWEEN_TRIES = 1


class RemoteGameRunner:
    """Plays a worker's games on the server, and retries while the server or a player is away."""

    def __init__(self, bots: GuardedBots) -> None:
        self._bots = bots
        self._has_played = False

    def play(self, scheduled: ScheduledGame) -> GameResult:
        """Raises a Failure if the game cannot be played on the server."""
        deadline = time.monotonic() + _SECONDS_TO_KEEP_RETRYING
        while True:
            try:
                result = trio.run(_RemoteGame(scheduled, self._bots).play)
            except (Disconnected, Refusal) as error:
                # An error in the first game means a mistake in the command, so do not retry.
                if not self._has_played or time.monotonic() > deadline:
                    raise Failure(printable(str(error))) from None
                time.sleep(_SECONDS_BETWEEN_TRIES)
            else:
                self._has_played = True
                return result


class _RemoteGame:
    def __init__(self, scheduled: ScheduledGame, bots: GuardedBots) -> None:
        self._scheduled = scheduled
        self._bots = bots
        self._worker_config = bots.worker_config
        self._registry = bots.registry
        self._times: list[list[float]] = [[] for _ in scheduled.lineup]
        self._forfeits: dict[int, Forfeit] = {}
        is_remote = self._worker_config.is_remote
        local_seats = [seat for seat, bot in enumerate(scheduled.lineup) if not is_remote(bot)]
        for forfeit in bots.prepare(scheduled, local_seats):
            self._forfeit(forfeit)

    async def play(self) -> GameResult:
        worker_config, config = self._worker_config, self._scheduled.config
        seats = [
            worker_config.bots[bot].stem if worker_config.is_remote(bot) else "me"
            for bot in self._scheduled.lineup
        ]
        create = Create(
            config.game, config.options, seats, worker_config.clock or 0, True, config.seed
        )
        async with connect_to_serving(worker_config.servers, self._registry) as connection:
            table = (await connection.request(create)).table
            await self._handle_pushes(connection)
            return self._result((await connection.request(GetRecord(table))).record)

    async def _handle_pushes(self, connection: Connection) -> None:
        """Handles pushes until the game ends. Bots may block, so they are called in a thread."""
        async for push in connection:
            match push:
                case Prompt():
                    await self._answer(connection, push)
                case TableEvent(table=table, event=event):
                    self._check_for_forfeit(event)
                    if self._bots.has_listeners:
                        await trio.to_thread.run_sync(self._send_event, table, event)
                case Result():
                    return

    async def _answer(self, connection: Connection, prompt: Prompt[object]) -> None:
        bot = self._scheduled.lineup[prompt.seat]
        while True:
            action = await trio.to_thread.run_sync(self._decide, bot, prompt)
            try:
                await connection.request(Act(prompt.table, prompt.turn, action))
            except Refusal as refusal:
                if refusal.code == "illegal_action" and bot not in self._forfeits:
                    self._forfeit(with_prompt(illegal_move_forfeit(bot, action, refusal), prompt))
                    continue
                if refusal.code not in ("stale_turn", "not_seated"):
                    raise
            return

    def _decide(self, bot: int, prompt: Prompt[object]) -> str:
        if bot not in self._forfeits:
            reply = self._bots.decide(prompt)
            if not isinstance(reply, Forfeit):
                self._times[prompt.seat].append(reply[1])
                return reply[0]
            self._forfeit(with_prompt(reply, prompt))
        return stand_in_action(prompt, self._registry)

    def _check_for_forfeit(self, event: Event) -> None:
        if isinstance(event, TimedOut):
            fault = late_answer(self._worker_config.clock)
            self._forfeit(Forfeit.of(self._scheduled.lineup[event.seat], fault))
        elif isinstance(event, Resigned):
            self._forfeit(Forfeit(self._scheduled.lineup[event.seat], "resign", "It resigned."))

    def _send_event(self, table: str, event: Event) -> None:
        for forfeit in self._bots.send_events(table, [event]):
            self._forfeit(forfeit)

    def _forfeit(self, forfeit: Forfeit) -> None:
        self._forfeits.setdefault(forfeit.bot, forfeit)
        self._bots.remove_from_game(forfeit.bot)

    def _result(self, record: Record) -> GameResult:
        scheduled, scores = self._scheduled, record.result.scores
        return GameResult(
            scheduled.id,
            scheduled.lineup,
            scores,
            self._winners_after_forfeits(scores) if self._forfeits else record.result.winners,
            [ThinkingTime.of(times) for times in self._times],
            list(self._forfeits.values()),
            dumps(record).decode() if self._worker_config.keeps_records else None,
        )

    def _winners_after_forfeits(self, scores: Sequence[int]) -> list[int]:
        rest = [
            seat for seat, bot in enumerate(self._scheduled.lineup) if bot not in self._forfeits
        ]
        pick = min if self._registry[self._scheduled.config.game].rules.lowest_wins else max
        best = pick((scores[seat] for seat in rest), default=None)
        return [seat for seat in rest if scores[seat] == best]
