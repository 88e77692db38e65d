"""Playing one game, with no server.

A bot that forfeits loses the game, and `beginner` plays its seats to the end. So the others get a
whole game, and nobody escapes a bad score by crashing.
"""

from collections.abc import Sequence

from attrs import evolve

from parlour.arena.contestants import Contestants, Foul, private_copy
from parlour.arena.plan import Fixture
from parlour.arena.results import Forfeit, Move, Played, Step, Thinking
from parlour_engine.running_game import RunningGame
from parlour_protocol.codec import dumps, encode, plain
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event, PrivateEvent, Resigned, Start
from parlour_protocol.pushes import Prompt
from parlour_protocol.records import Entry, Record
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import quoted

STAND_IN = "beginner"


class Referee:
    def __init__(self, fixture: Fixture, contestants: Contestants) -> None:
        self._fixture = fixture
        self._contestants = contestants
        self._table = RunningGame(fixture.id, contestants.registry, fixture.terms)
        self._players = [contestants.field.label(bot) for bot in fixture.lineup]
        self._seats = seats_by_bot(fixture.lineup)
        """Of those bots that have not forfeited."""
        self._untold: list[Event] = [Start(tuple(self._players)), *self._table.opening]
        self._log: list[Entry] = []
        self._times: list[list[float]] = [[] for _ in fixture.lineup]
        self._forfeits: list[Forfeit] = []

    def play(self) -> Played:
        fixture, table = self._fixture, self._table
        for step in fixture.steps:
            self._take(step)
        for forfeit in self._contestants.prepare(fixture, self._seats):
            self._note(forfeit)
        listeners = [bot for bot in self._seats if self._contestants[bot].listens]
        self._tell(listeners)
        while table.turns:
            if fixture.stop_after is not None and len(self._log) >= fixture.stop_after:
                self._enter(Entry("abandon"))
            else:
                self._note(self._decide(min(table.turns)))
                self._tell(listeners)
        return self._result()

    def _decide(self, seat: int) -> Step:
        bot, prompt = self._fixture.lineup[seat], self._prompt(seat)
        if bot not in self._seats:
            return Move(seat, stand_in(prompt, self._contestants.registry))
        contestant = self._contestants[bot]
        try:
            answer, seconds = contestant.decide(prompt)
            if answer in prompt.legal:
                # The game's own string, since the bot's may be an enum's member or numpy's.
                return Move(seat, prompt.legal[prompt.legal.index(answer)], seconds)
            return Move(seat, self._table.game.read_action(seat, answer), seconds)
        except Refusal as refusal:
            return illegal(bot, answer, refusal)
        except Foul as foul:
            return foul.forfeit

    def _prompt(self, seat: int) -> Prompt[object]:
        fixture, table, clock = self._fixture, self._table, self._contestants.field.clock
        view, legal = private_copy(table.game.view(seat)), tuple(table.game.legal(seat))
        return Prompt(fixture.id, fixture.terms.game, seat, table.turns[seat], view, legal, clock)

    def _tell(self, listeners: Sequence[int]) -> None:
        events, self._untold = self._untold, []
        for bot in listeners:
            try:
                for event in events if bot in self._seats else ():
                    if not isinstance(event, PrivateEvent) or event.seat in self._seats[bot]:
                        self._contestants[bot].tell(self._fixture.id, event)
            except Foul as foul:
                self._note(foul.forfeit)

    def _note(self, step: Step) -> None:
        self._contestants.trail.append(step)
        self._take(step)

    def _take(self, step: Step) -> None:
        if isinstance(step, Move):
            self._enter(Entry("act", step.seat, step.action))
            if step.seconds is not None:
                self._times[step.seat].append(step.seconds)
        elif step.bot in self._seats:
            self._forfeit(step)

    def _forfeit(self, forfeit: Forfeit) -> None:
        seats, turns = self._seats.pop(forfeit.bot), self._table.turns
        if turns and min(turns) in seats:
            forfeit = with_prompt(forfeit, self._prompt(min(turns)))
        self._forfeits.append(forfeit)
        self._contestants.dismiss(forfeit)
        for seat in seats if turns else ():
            self._enter(Entry("hand_over", seat))
            self._untold.append(Resigned(seat, STAND_IN))

    def _enter(self, entry: Entry) -> None:
        self._log.append(entry)
        self._untold += self._table.enter(entry)

    def _result(self) -> Played:
        fixture, game, outcome = self._fixture, self._table.game, self._table.outcome
        assert outcome
        winners = outcome.winners
        if self._forfeits:  # One made on hearing of the last move came too late for the table.
            winners = game.leaders(sorted(s for seats in self._seats.values() for s in seats))
        record = None
        if self._contestants.field.keeps_records:
            record = Record(
                table=fixture.id,
                game=fixture.terms.game,
                rules=game.version,
                options=plain(game.options),
                setup=fixture.terms.setup,
                players=self._players,
                commit=None,
                seed=fixture.terms.seed,
                salts=game.chance.salts,
                log=self._log,
                result=outcome,
            )
        thinking = [Thinking.of(times) for times in self._times]
        text = dumps(record).decode() if record else None
        return Played(
            fixture.id, fixture.lineup, outcome.scores, winners, thinking, self._forfeits, text
        )


def seats_by_bot(lineup: Sequence[int]) -> dict[int, list[int]]:
    return {bot: [seat for seat, other in enumerate(lineup) if other == bot] for bot in lineup}


def stand_in(prompt: Prompt[object], registry: GameRegistry) -> str:
    action: str = registry[prompt.game].bot(STAND_IN).decide(prompt)
    return action


def illegal(bot: int, answer: str, refusal: Refusal) -> Forfeit:
    return Forfeit(bot, "illegal", f"It answered {quoted(answer)}. {refusal.message}")


def with_prompt(forfeit: Forfeit, prompt: Prompt[object]) -> Forfeit:
    return evolve(forfeit, prompt=encode(prompt).decode().rstrip())
