"""A client's model of one table, and the text that is the same for every game.

The text dialect and the full-screen client both use it.
"""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import Any

import attrs

from parlour_protocol import events
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import HOUSE, name_key
from parlour_protocol.pushes import Prompt, Result, Seated, Series
from parlour_protocol.replies import OptionInfo, TableInfo, TableView
from parlour_protocol.requests import StepAway
from parlour_protocol.settings import Settings
from parlour_protocol.text.arguments import format_terms
from parlour_protocol.text.layout import wrapped
from parlour_protocol.text.rating_wording import change_sentence
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.wording import counted, listed, printable

OPEN_SEAT = "(open)"
# Enough beats of narration for the three shows of an ordinary deal of cribbage.
_NEWS_KEPT = 40


def told_apart(players: Sequence[str | None]) -> list[str]:
    """The names at a table, with a number added to any that is repeated, or that is `you`."""
    uses = Counter(["you", *(name_key(name) for name in players if name)])
    names = []
    for name in players:
        if name and uses[name_key(name)] > 1:
            stem = f"{name}#" if name[-1].isdigit() else name
            name = next(f"{stem}{n}" for n in count(1) if name_key(f"{stem}{n}") not in uses)
            uses[name_key(name)] = 1
        names.append(name or OPEN_SEAT)
    return names


def listed_terms(info: TableInfo, usual: Mapping[str, OptionInfo]) -> str:
    """What somebody should know of a listed table before sitting down."""
    terms = format_terms(info.options or {}, usual, info.clock)
    marks = " rated" * info.rated + " assisted" * info.assisted
    return f"{terms}{' fixed deals' * (info.commit is None)}{marks}".strip()


class TableState:
    def __init__(
        self,
        table: str,
        spec: GameSpec,
        players: Sequence[str | None],
        renderer: type[Renderer[Any]],
    ) -> None:
        self.table = table
        self.spec = spec
        self.players = list(players)
        self.mine: list[int] = []
        self.played_here = False
        """Whether the user has had a seat here, even one that they have since resigned."""
        self.fixed = False
        self.rated = False
        self._resigners: dict[int, str] = {}
        """What to call the players whose seats the house has taken over."""
        self.creator: str | None = None
        self.clock: float = 0
        self.options: Mapping[str, object] = {}
        self.series: Series | None = None
        self.news: deque[str] = deque(maxlen=_NEWS_KEPT)
        """The narration since the user last chose a move."""
        self._is_away = False
        """Whether the other people were told that the user has stepped away."""
        self._last_look = ""
        """A finished table as it was left, to be shown if its result has no picture."""
        self.prompts: dict[int, Prompt[Any]] = {}
        """The open prompts of the seats at this keyboard."""
        self.prompted_at: dict[int, float] = {}
        """When each of those prompts arrived."""
        self.house: Collection[int] = ()
        self.gone: Collection[int] = ()
        """The seats whose players are not connected."""
        self.waiting: Sequence[int] | None = None
        """The seats that must act, or None if an event has come since the server last said."""
        self.over = False
        self.revealed_prompt: Prompt[Any] | None = None
        """The prompt of the seat whose cards `look` or `hint` has put on the screen."""
        self._situation_shown_for: Prompt[Any] | None = None
        self._differences_shown = False
        """Whether the user has been shown the table's unusual options, and that it is fixed."""
        scene = Scene(told_apart(players), (), Settings())
        self.renderer = renderer(scene)

    @property
    def scene(self) -> Scene:
        return self.renderer.scene

    @property
    def running(self) -> bool:
        return not self.over and None not in self.players

    @property
    def prompt(self) -> Prompt[Any] | None:
        """The prompt to answer now. People at one keyboard take theirs in the order of seats."""
        return self.prompts[min(self.prompts)] if self.prompts else None

    @property
    def hides_hands(self) -> bool:
        """Whether people share the keyboard in a game with secrets, so each must ask for a hand."""
        secrets = (issubclass(event, events.PrivateEvent) for event in self.spec.events)
        return len(self.mine) > 1 and any(secrets)

    @property
    def has_company(self) -> bool:
        """Whether a seat is taken by somebody who is neither at this keyboard nor the house."""
        seated = {seat for seat, name in enumerate(self.players) if name and name not in HOUSE}
        return bool(seated - {*self.mine, *self.house})

    @property
    def viewpoint(self) -> int | None:
        """The seat whose cards are shown."""
        return min(self.prompts or self.mine, default=None)

    @property
    def awaited(self) -> Sequence[int] | None:
        """The seats of the other people who must act, or None if that is not known.

        It is meaningful only while this connection has no open prompt.
        """
        if not self.running or len({*self.mine, *self.house}) == len(self.players):
            return ()
        if self.waiting is None:
            return None
        return tuple(seat for seat in self.waiting if seat not in self.house)

    @property
    def missed(self) -> str:
        """The names of those who have gone, and for whom the user is waiting."""
        awaited = () if self.prompts or not self.mine else self.awaited or ()
        return listed(self.scene.players[seat] for seat in awaited if seat in self.gone)

    @property
    def house_to_move(self) -> bool:
        return self.running and not self.prompts and self.awaited == ()

    def forced_move(self, prompt: Prompt[Any], settings: Settings) -> str | None:
        """An action to make without asking the user."""
        if settings.forced and len(prompt.legal) == 1:
            return prompt.legal[0]
        return self.renderer.forced_move(prompt)

    def step_away(self, away: bool) -> StepAway | None:
        """The request that tells the others that the user has left the table, or is back at it."""
        if away == self._is_away or self.over or not (self.mine and self.has_company):
            return None
        self._is_away = away
        return StepAway(self.table, back=not away)

    def update_scene(self, settings: Settings | None = None) -> None:
        """Gives the renderer the latest names, seats and settings."""
        settings = settings or self.scene.settings
        self.renderer.scene = Scene(told_apart(self.players), tuple(self.mine), settings)

    def reset_renderer(self, settings: Settings) -> None:
        """Starts with a new renderer, since the old one may have missed events."""
        self.renderer = type(self.renderer)(self.scene)
        self.update_scene(settings)

    def apply_seated(self, push: Seated, settings: Settings | None = None) -> None:
        self.players, self.fixed, self.creator = list(push.players), push.fixed, push.creator
        self.mine, self.played_here = sorted({*self.mine, push.seat}), True
        self.rated = push.rated
        self.update_scene(settings)

    def apply_view(self, seen: TableView) -> None:
        self.house, self.waiting, self.clock = seen.house, seen.waiting, seen.clock
        self.options, self.series, self.gone = seen.options or {}, seen.series, seen.gone
        self.rated = seen.rated
        if self.players != list(seen.players):
            self.players = list(seen.players)
            self.update_scene()

    def apply_result(self, result: Result) -> None:
        self.over, self.series = True, result.series
        self.prompts.clear()

    def apply_event(self, event: events.Event) -> None:
        """Keeps track of who sits where, and of which prompts are open."""
        if not isinstance(event, events.Said):
            self.waiting = None
        match event:
            case events.Joined(seat, player):
                self.players[seat] = player
            case events.Left(seat):
                self.players[seat] = None
            case events.Start(players):
                self.players = list(players)
            case events.Resigned(seat, successor) if successor:
                self._resigners[seat] = self._whose(seat)
                self.prompts.pop(seat, None)
                self.players[seat] = successor
                self.mine = [own for own in self.mine if own != seat]
                self.house = {*self.house, seat}
            case events.StoodIn(seat):
                self.rated = False
                self.house = {*self.house, seat}
            case events.Back(seat):
                self.gone = set(self.gone) - {seat}
                self.house = set(self.house) - {seat}
            case events.TimedOut(seat):
                self.prompts.pop(seat, None)
                return
            case _:
                return
        self.update_scene()

    def narrate(self, event: events.Event) -> list[Beat]:
        """Applies the event, and returns its narration."""
        before, hand_is_visible = self.scene, self.revealed_prompt and self.hides_hands
        self.apply_event(event)
        beats = []
        if hand_is_visible and self.revealed_prompt is not self.prompt:
            self.revealed_prompt = None
            beats.append(Beat("", wipes=True))
        if not isinstance(event, events.TABLE_EVENTS):
            beats += self.renderer.narrate(event)
        elif text := self._describe_table_event(event, before):
            beats.append(Beat(text))
        self.news += [beat.text for beat in beats if not (beat.fleeting or beat.wipes)]
        return beats

    def _describe_table_event(self, event: events.Event, before: Scene) -> str:
        scene = self.scene
        match event:
            case events.Joined(seat, player) if seat not in self.mine:
                return f"{player} sits down."
            case events.Left(seat):
                return f"{before.does(seat, 'give')} up the seat."
            case events.Start():
                return f"\n{self.heading()}"
            case events.Said(seat, text):
                talk = f"{scene.does(seat, 'say')}: {printable(text)}"
                return scene.paint("\n".join(wrapped(talk, "    ")), "yellow")
            case events.TimedOut(seat):
                return f"{scene.does(seat, 'run')} out of time."
            case events.Resigned(seat, successor, on_time):
                replacement = f", and {scene.name(seat)} takes the seat" if successor else ""
                if on_time:
                    loses = before.does(seat, "lose")
                    return f"{loses} on time, after three timeouts in a row{replacement}."
                return f"{before.does(seat, 'resign')}{replacement}."
            case events.Away(seat) if seat not in self.mine:
                return f"{scene.name(seat)} is away. The seat is kept."
            case events.StoodIn(seat, player):
                return f"{player} plays for {scene.whom(seat)} meanwhile. The game is not rated."
            case events.Back(seat) if seat not in self.mine:
                return f"{scene.name(seat)} is back."
        return ""

    def heading(self) -> str:
        names = listed(map(self.scene.whom, range(len(self.players))))
        company = "" if self.scene.is_you(0) and len(self.players) == 1 else f": {names}"
        heading = self.scene.paint(f"{self.spec.title} at table {self.table}{company}.", "bold")
        if absent := [self.scene.players[seat] for seat in self.gone if seat in self.house]:
            heading += f"\nThe house is standing in for {listed(absent)}."
        if self.fixed and not self._differences_shown:
            heading += "\nThis game is fixed by a seed or a setup, and counts in no statistics."
        if self.rated and not self._differences_shown:
            heading += "\nThis game is rated, so it has no hints."
        return heading

    def summary(self) -> str:
        """A few words for a list of saved games."""
        if not self.running:
            return "waiting for players"
        others = [name for seat, name in enumerate(self.scene.players) if seat not in self.mine]
        notes = [f"with {listed(others)}" if others else "", "your move" if self.prompts else ""]
        return "; ".join(filter(None, notes))

    def waiting_room(self) -> str:
        seats = counted(self.players.count(None), "open seat")
        lines = [
            f"{self.spec.title} at table {self.table} has {seats}.",
            f"A friend who connects to this server sits down with: join {self.table}",
        ]
        if here := [self.scene.players[seat] for seat, name in enumerate(self.players) if name]:
            lines.insert(1, f"Seated so far: {listed(here)}.")
        if terms := self.terms(self.options):
            lines.insert(1, terms)
        return "\n".join(lines)

    def render_finished(self, seen: TableView) -> str:
        """The heading of a game that is over. Its result follows, and draws the table."""
        self._last_look = self.renderer.table(seen.view, None)
        return f"{self.heading()}\n{self._options(seen.view)}".rstrip()

    def render_table(self, seen: TableView, asked_for: bool = False) -> str:
        """The whole table. It includes all that `situation` would say, so that is then skipped."""
        if seen.view is None:
            return self.waiting_room()
        if self.hides_hands and not (asked_for and self.prompt):
            seat = self._situation_shown_for = None
        else:
            seat = self.viewpoint
            self._situation_shown_for = self.revealed_prompt = self.prompt
        table = self.renderer.table(seen.view, seat)
        return f"{self.heading()}\n{self._options(seen.view)}\n{table}"

    def situation(self) -> str:
        """What goes before the question, the first time that it is asked."""
        prompt = self.prompt
        if prompt is None or prompt is self._situation_shown_for or self.hides_hands:
            return ""
        options = "" if self._differences_shown else self._options(prompt.view)
        self._situation_shown_for = prompt
        situation = self.renderer.situation(prompt)
        if self.rated:
            situation = situation.replace("also type hint, rules", "also type rules")
        return f"{options}{situation}".removesuffix("\n")

    def _options(self, view: Any) -> str:
        self._differences_shown = True
        terms = self.terms(attrs.asdict(view.options))
        return f"{terms}\n" if terms else ""

    def terms(self, options: Mapping[str, object]) -> str:
        """A line with the clock and the options that are not the defaults, if there are any."""
        terms = format_terms(options, self.spec.info().options, self.clock)
        if self.rated and None in self.players:
            terms = f"{terms} rated".strip()
        return f"Options: {terms}" if terms else ""

    def question(self) -> str:
        if prompt := self.prompt:
            is_hidden = self.hides_hands and prompt is not self._situation_shown_for
            question = "Press Enter for your hand" if is_hidden else self.renderer.question(prompt)
            name = self.scene.players[prompt.seat]
            return f"{name}: {question}" if len(self.mine) > 1 else question
        if not self.running:
            return "Waiting for players"
        awaited = listed(map(self.scene.whom, self.awaited or ())) or "the house"
        return f"Waiting for {awaited}"

    def seconds_left(self, now: float) -> float | None:
        prompt = self.prompt
        if prompt is None or prompt.time is None:
            return None
        return max(0, prompt.time - (now - self.prompted_at[prompt.seat]))

    def render_result(self, result: Result) -> str:
        ending = self.renderer.ending(result.detail, result.scores) if result.detail else ""
        ending = ending or self._last_look
        verdict = f"Game over{self.verdict(result)}\n{self.running_score()}".rstrip()
        verdict = "\n".join([verdict, *self.rating_changes(result)])
        return f"\n{ending}\n\n{verdict}" if ending else f"\n{verdict}"

    def verdict(self, result: Result) -> str:
        """Who won, to follow words such as `Game over`."""
        return self._who_won(result) + " (Assisted by hints.)" * result.assisted

    def _who_won(self, result: Result) -> str:
        if result.reason == "abandoned":
            return ": the table was abandoned."
        names = listed(map(self.scene.whom, result.winners))
        if len(result.winners) > 1:
            return f": {names} share the win."
        if not result.winners:
            return "."
        return f": {names} {'win!' if self.scene.is_you(result.winners[0]) else 'wins.'}"

    def rating_changes(self, result: Result) -> list[str]:
        return [
            change_sentence(self._resigners.get(seat) or self._whose(seat), change)
            for seat, change in enumerate(result.ratings or ())
            if change
        ]

    def _whose(self, seat: int) -> str:
        if seat in self.house:  # Its player resigned before the user came.
            return "The resigner's"
        return "Your" if self.scene.is_you(seat) else f"{self.scene.players[seat]}'s"

    def running_score(self) -> str:
        """The games that each seat has won, at a rematch."""
        if self.series is None:
            return ""
        games, wins = counted(self.series.games, "game"), self.series.wins
        if len(wins) == 1:
            return f"Running score: {wins[0]} won, out of {games}."
        each = ", ".join(f"{self.scene.whom(seat)} {won}" for seat, won in enumerate(wins))
        return f"Running score, after {games}: {each}."
