"""A worker's bots. It readies them for each game, and turns their faults into forfeits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256

from attrs import Factory, define

from parlour.arena.plan import ScheduledGame, WorkerConfig
from parlour.arena.results import Forfeit
from parlour.bot_runner.bot import Bot
from parlour.bot_runner.shared_random import Draws
from parlour.bot_runner.start import new_bot
from parlour_clients.bot.faults import BotFault
from parlour_protocol.events import Event, PrivateEvent
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry


@define
class _Instance:
    """One running copy of a bot. The arena has one for each bot, and a contest one a seat."""

    number: int
    bot: Bot
    seats: list[int] = Factory(list)
    """Its seats in the current game."""
    seeds: set[str] = Factory(set)
    """The deals that its process has seen."""


class GuardedBots:
    """The bots, by their index in the config. Each is loaded when it is first needed."""

    def __init__(self, worker_config: WorkerConfig, registry: GameRegistry) -> None:
        self.worker_config = worker_config
        self.registry = registry
        self._instances: dict[tuple[int, int], _Instance] = {}
        self._at_seat: dict[int, _Instance] = {}
        self._listeners: list[_Instance] = []

    def load(self, bot: int, game: str) -> Forfeit | None:
        """Says why the bot cannot be loaded, if it cannot."""
        try:
            self._instance(bot, 0).bot.load(game)
        except BotFault as fault:
            return Forfeit.of(bot, fault)
        return None

    def prepare(self, scheduled: ScheduledGame, seats: Iterable[int]) -> list[Forfeit]:
        """Readies the bots in these seats. Returns a forfeit for each that cannot be loaded."""
        self._seat(scheduled, seats)
        playing = self._playing()
        in_python = sum(each.bot.spec.kind == "python" for each in playing)
        shared = Draws(_random_seed(scheduled), [0, 0] if in_python > 1 else None)
        forfeits: dict[int, Forfeit] = {}
        for each in playing:
            each.bot.draws = shared
            if self.worker_config.is_contest:
                each.bot.draws = Draws(_random_seed(scheduled, *each.seats), None)
            try:
                if each.number not in forfeits:
                    each.bot.load(scheduled.config.game)
            except BotFault as fault:
                forfeits[each.number] = Forfeit.of(each.number, fault)
        self._listeners = [each for each in playing if each.bot.wants_events]
        return list(forfeits.values())

    def decide(self, prompt: Prompt[object]) -> tuple[str, float] | Forfeit:
        """The answer of the bot in the prompt's seat, legal or not, and its CPU time."""
        instance = self._at_seat[prompt.seat]
        try:
            return instance.bot.decide(prompt)
        except BotFault as fault:
            return Forfeit.of(instance.number, fault)

    @property
    def has_listeners(self) -> bool:
        return bool(self._listeners)

    def send_events(self, table: str, events: Sequence[Event]) -> Iterable[Forfeit]:
        """Gives each bot that has an `on_event` the events that it may see."""
        for each in self._listeners:
            try:
                for event in events:
                    if each.seats and (
                        not isinstance(event, PrivateEvent) or event.seat in each.seats
                    ):
                        each.bot.send_event(table, event, self.worker_config.clock)
            except BotFault as fault:
                yield Forfeit.of(each.number, fault)

    def check_memory(self) -> Iterable[Forfeit]:
        """Call it after a game, which may have been too quick for any measurement."""
        for each in self._playing() if self.worker_config.is_contest else ():
            try:
                each.bot.check_memory()
            except BotFault as fault:
                yield Forfeit.of(each.number, fault)

    def remove_from_game(self, bot: int) -> None:
        """A program is also restarted, since its output may be out of step with its prompts."""
        for each in self._playing():
            if each.number == bot:
                each.seats = []
                if each.bot.spec.kind == "program":
                    each.bot.close()

    def close(self) -> None:
        for instance in self._instances.values():
            instance.bot.close()

    def _seat(self, scheduled: ScheduledGame, seats: Iterable[int]) -> None:
        for instance in self._at_seat.values():
            instance.seats = []
        self._at_seat = {}
        copies: Counter[int] = Counter()
        for seat in seats:
            bot = scheduled.lineup[seat]
            instance = self._at_seat[seat] = self._instance(bot, copies[bot])
            instance.seats.append(seat)
            if self.worker_config.is_contest:
                copies[bot] += 1
                # A process that has seen this deal could remember the cards.
                if scheduled.config.seed in instance.seeds:
                    instance.bot.close()
                    instance.seeds.clear()
                instance.seeds.add(scheduled.config.seed)

    def _playing(self) -> list[_Instance]:
        return [each for seat, each in self._at_seat.items() if each.seats[:1] == [seat]]

    def _instance(self, bot: int, copy: int) -> _Instance:
        if (bot, copy) not in self._instances:
            config = self.worker_config
            started = new_bot(config.bots[bot], self.registry, config.conditions)
            self._instances[bot, copy] = _Instance(bot, started)
        return self._instances[bot, copy]


def _random_seed(scheduled: ScheduledGame, *seats: int) -> int:
    """What seeds a bot's generators, so that it plays the same in any worker."""
    text = " ".join(map(str, (scheduled.id, scheduled.config.seed, *seats)))
    return int.from_bytes(sha256(text.encode()).digest()[:4])
