"""Plays one game inside a worker, with no server.

A bot that forfeits loses the game, and `beginner` plays its seats to the end, so that the other
bots get a whole game.
"""

from collections.abc import Iterable, Sequence

from attrs import evolve

from parlour.arena.guarded_bots import GuardedBots
from parlour.arena.plan import ScheduledGame
from parlour.arena.results import Forfeit, GameResult, Move, ThinkingTime
from parlour.bot_runner.house_bot import as_a_client_sees_it
from parlour_engine.running_game import RunningGame
from parlour_protocol.codec import dumps, encode, plain
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event, Resigned, Start
from parlour_protocol.pushes import Prompt
from parlour_protocol.records import Entry, Record
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import quoted

STAND_IN = "beginner"


class LocalGame:
    def __init__(self, scheduled: ScheduledGame, bots: GuardedBots) -> None:
        self._scheduled = scheduled
        self._bots = bots
        self._running = RunningGame(scheduled.id, bots.registry, scheduled.config)
        self._players = [bots.worker_config.label(bot) for bot in scheduled.lineup]
        self._seats = seats_by_bot(scheduled.lineup)
        """The seats of each bot that has not forfeited."""
        # An entrant is not told who the others are, so that it cannot go easy on a friend.
        unnamed = [f"seat-{seat}" for seat in range(len(self._players))]
        names = unnamed if bots.worker_config.is_contest else self._players
        self._pending_events: list[Event] = [Start(tuple(names)), *self._running.opening]
        self._log: list[Entry] = []
        self._times: list[list[float]] = [[] for _ in scheduled.lineup]
        self._forfeits: list[Forfeit] = []

    def play(self) -> GameResult:
        scheduled, running = self._scheduled, self._running
        for move in scheduled.moves:
            self._move(move)
        self._forfeit(self._bots.prepare(scheduled, range(len(scheduled.lineup))))
        self._send_events()
        while running.turns:
            if scheduled.stop_after is not None and len(self._log) >= scheduled.stop_after:
                self._enter(Entry("abandon"))
                break
            step = self._decide(min(running.turns))
            if isinstance(step, Move):
                self._move(step)
            else:
                self._forfeit([step])
            self._send_events()
        self._forfeit(self._bots.check_memory())
        return self._result()

    def _decide(self, seat: int) -> Move | Forfeit:
        bot, prompt = self._scheduled.lineup[seat], self._prompt(seat)
        if bot not in self._seats:
            return Move(seat, stand_in_action(prompt, self._bots.registry))
        reply = self._bots.decide(prompt)
        if isinstance(reply, Forfeit):
            return reply
        answer, seconds = reply
        if answer not in prompt.legal:
            try:
                answer = self._running.game.read_action(seat, answer)
            except Refusal as refusal:
                return illegal_move_forfeit(bot, answer, refusal)
        return Move(seat, answer, seconds)

    def _prompt(self, seat: int) -> Prompt[object]:
        scheduled, running, clock = self._scheduled, self._running, self._bots.worker_config.clock
        view, legal = running.game.view(seat), tuple(running.game.legal(seat))
        return Prompt(
            scheduled.id, scheduled.config.game, seat, running.turns[seat], view, legal, clock
        )

    def _send_events(self) -> None:
        events, self._pending_events = self._pending_events, []
        if self._bots.has_listeners:
            self._forfeit(self._bots.send_events(self._scheduled.id, events))

    def _move(self, move: Move) -> None:
        self._enter(Entry("act", move.seat, move.action))
        if move.seconds is not None:
            self._times[move.seat].append(move.seconds)

    def _forfeit(self, forfeits: Iterable[Forfeit]) -> None:
        for forfeit in forfeits:
            seats, turns = self._seats.pop(forfeit.bot, None), self._running.turns
            if seats is None:
                continue  # Its process in another seat has just forfeited too.
            is_its_turn = turns and min(turns) in seats
            self._forfeits.append(
                with_prompt(forfeit, self._prompt(min(turns))) if is_its_turn else forfeit
            )
            self._bots.remove_from_game(forfeit.bot)
            for seat in seats if turns else ():
                self._enter(Entry("hand_over", seat))
                self._pending_events.append(Resigned(seat, STAND_IN))

    def _enter(self, entry: Entry) -> None:
        self._log.append(entry)
        self._pending_events += self._running.enter(entry)

    def _result(self) -> GameResult:
        scheduled, game, outcome = self._scheduled, self._running.game, self._running.outcome
        assert outcome
        winners = outcome.winners
        # A bot can forfeit in `on_event` after the last move, when the outcome is already fixed.
        if self._forfeits:
            winners = game.leaders(sorted(s for seats in self._seats.values() for s in seats))
        record = None
        if self._bots.worker_config.keeps_records:
            record = Record(
                table=scheduled.id,
                game=scheduled.config.game,
                rules=game.version,
                options=plain(game.options),
                setup=scheduled.config.setup,
                players=self._players,
                commit=None,
                seed=scheduled.config.seed,
                salts=game.chance.salts,
                log=self._log,
                result=outcome,
                fingerprint=self._bots.registry[scheduled.config.game].fingerprint,
            )
        thinking = [ThinkingTime.of(times) for times in self._times]
        text = dumps(record).decode() if record else None
        return GameResult(
            scheduled.id, scheduled.lineup, outcome.scores, winners, thinking, self._forfeits, text
        )


def seats_by_bot(lineup: Sequence[int]) -> dict[int, list[int]]:
    return {bot: [seat for seat, other in enumerate(lineup) if other == bot] for bot in lineup}


def stand_in_action(prompt: Prompt[object], registry: GameRegistry) -> str:
    """The action to play for a bot that has forfeited."""
    action: str = registry[prompt.game].bot(STAND_IN).decide(as_a_client_sees_it(prompt))
    return action


def illegal_move_forfeit(bot: int, answer: str, refusal: Refusal) -> Forfeit:
    return Forfeit(bot, "illegal", f"It answered {quoted(answer)}. {refusal.message}")


def with_prompt(forfeit: Forfeit, prompt: Prompt[object]) -> Forfeit:
    return evolve(forfeit, prompt=encode(prompt).decode().rstrip())
