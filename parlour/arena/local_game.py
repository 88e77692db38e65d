"""Plays one game inside a worker, with no server.

A bot that forfeits loses the game, and `beginner` plays its seats to the end. So the other bots get
a whole game, and a bot cannot avoid a bad score by crashing.
"""

from collections.abc import Sequence

from attrs import evolve

from parlour.arena.guarded_bots import BotForfeited, GuardedBots, private_copy
from parlour.arena.plan import ScheduledGame
from parlour.arena.results import Forfeit, GameResult, Move, Step, ThinkingTime
from parlour_engine.running_game import RunningGame
from parlour_protocol.codec import dumps, encode, plain
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event, PrivateEvent, Resigned, Start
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
        self._pending_events: list[Event] = [Start(tuple(self._players)), *self._running.opening]
        self._log: list[Entry] = []
        self._times: list[list[float]] = [[] for _ in scheduled.lineup]
        self._forfeits: list[Forfeit] = []

    def play(self) -> GameResult:
        scheduled, running = self._scheduled, self._running
        for step in scheduled.steps:
            self._apply_step(step)
        for forfeit in self._bots.prepare(scheduled, self._seats):
            self._save_and_apply(forfeit)
        listeners = [bot for bot in self._seats if self._bots[bot].wants_events]
        self._send_events(listeners)
        while running.turns:
            if scheduled.stop_after is not None and len(self._log) >= scheduled.stop_after:
                self._enter(Entry("abandon"))
            else:
                self._save_and_apply(self._decide(min(running.turns)))
                self._send_events(listeners)
        return self._result()

    def _decide(self, seat: int) -> Step:
        bot, prompt = self._scheduled.lineup[seat], self._prompt(seat)
        if bot not in self._seats:
            return Move(seat, stand_in_action(prompt, self._bots.registry))
        guarded_bot = self._bots[bot]
        try:
            answer, seconds = guarded_bot.decide(prompt)
            if answer in prompt.legal:
                # Use the game's string, since the bot's may be an enum member or a numpy string.
                return Move(seat, prompt.legal[prompt.legal.index(answer)], seconds)
            return Move(seat, self._running.game.read_action(seat, answer), seconds)
        except Refusal as refusal:
            return illegal_move_forfeit(bot, answer, refusal)
        except BotForfeited as forfeited:
            return forfeited.forfeit

    def _prompt(self, seat: int) -> Prompt[object]:
        scheduled, running, clock = self._scheduled, self._running, self._bots.worker_config.clock
        view, legal = private_copy(running.game.view(seat)), tuple(running.game.legal(seat))
        return Prompt(
            scheduled.id, scheduled.config.game, seat, running.turns[seat], view, legal, clock
        )

    def _send_events(self, listeners: Sequence[int]) -> None:
        """Gives the pending events to the bots that have an `on_event`."""
        events, self._pending_events = self._pending_events, []
        for bot in listeners:
            try:
                for event in events if bot in self._seats else ():
                    if not isinstance(event, PrivateEvent) or event.seat in self._seats[bot]:
                        self._bots[bot].send_event(self._scheduled.id, event)
            except BotForfeited as forfeited:
                self._save_and_apply(forfeited.forfeit)

    def _save_and_apply(self, step: Step) -> None:
        """Saves the step where the parent process can recover it, and then applies it."""
        self._bots.worker_state.append(step)
        self._apply_step(step)

    def _apply_step(self, step: Step) -> None:
        if isinstance(step, Move):
            self._enter(Entry("act", step.seat, step.action))
            if step.seconds is not None:
                self._times[step.seat].append(step.seconds)
        elif step.bot in self._seats:
            self._forfeit(step)

    def _forfeit(self, forfeit: Forfeit) -> None:
        seats, turns = self._seats.pop(forfeit.bot), self._running.turns
        if turns and min(turns) in seats:
            forfeit = with_prompt(forfeit, self._prompt(min(turns)))
        self._forfeits.append(forfeit)
        self._bots.reset_after_forfeit(forfeit)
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
    action: str = registry[prompt.game].bot(STAND_IN).decide(prompt)
    return action


def illegal_move_forfeit(bot: int, answer: str, refusal: Refusal) -> Forfeit:
    return Forfeit(bot, "illegal", f"It answered {quoted(answer)}. {refusal.message}")


def with_prompt(forfeit: Forfeit, prompt: Prompt[object]) -> Forfeit:
    return evolve(forfeit, prompt=encode(prompt).decode().rstrip())
