"""Gambler: the wheel or the game that it stopped at, and everybody's money below."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

from parlour_clients.screen.animation import Animation, Pause, WaitForKey
from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.games.gambler import animations
from parlour_clients.screen.games.gambler.wheel import draw_wheel
from parlour_clients.screen.games.game_screen import (
    GameScreen,
    OpenPosition,
    ScreenContext,
    replaced,
    split_columns,
)
from parlour_clients.screen.menu import Menu, Row
from parlour_clients.screen.page import Legend
from parlour_protocol.events import Event
from parlour_protocol.games.gambler import (
    BetTaken,
    CashChanged,
    DiceRolled,
    FortuneTold,
    GamblerView,
    RaceRun,
    Standings,
    TicketsBought,
    TurnBegun,
    WheelSpun,
    dollars,
)
from parlour_protocol.games.gambler_wheel import (
    BETS,
    DESCRIPTIONS,
    DIE_LETTERS,
    HORSES,
    TICKET_PRICE,
    WHEEL,
)
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.wording import counted, listed

_SECONDS_A_HOP = 0.15
# While it waits for a spin, the pointer hops by each of these numbers of slots in turn.
_HOPS = 7, 11, -5, 13, -8, 16, 3
# The pause before each click of the pointer, as the wheel runs down.
_CLICKS = *[0.1] * 12, 0.15, 0.15, 0.2, 0.3, 0.4, 0.6, 0.9
_BET_KEYS = dict(zip(BETS, "ABCDEF1234PS", strict=True))
_IOUS_FOR = {"loan": 1, "repayment": -1}


class GamblerScreen(GameScreen[GamblerView]):
    keys = """\
Any key    stop the pointer, which spins the wheel; so does a click
1 to 3     first buy that many lottery tickets
Arrows     in a sweepstakes or even steven, move; Enter or a click chooses,
           and so does the key that stands beside a bet or a stake
I          the instructions for the game that the wheel last stopped at"""
    extra_help = "\n\n".join(
        "\n".join(wrap(f"{game.upper()}. {page.instructions}", 80))
        for game, page in DESCRIPTIONS.items()
    )

    hint_room = 26, 14

    def __init__(self, context: ScreenContext, view: GamblerView) -> None:
        super().__init__(context, view)
        self._slot = 0
        self._settled = False
        self._draw_animation: Callable[[Canvas], None] | None = None
        """Draws the dice, the race or the fortune in place of the wheel."""
        self._game = {"bet": "sweepstakes", "stake": "even steven"}.get(view.phase, "")
        self._calls: list[str] = []
        """The results of the dice rolls since the last spin."""
        self._changes = [0] * len(view.cash)
        """What each seat has gained in this turn."""
        self._hops = 0
        self._menu = Menu(self._choices)

    @classmethod
    def describe(cls, event: Event, scene: Scene) -> list[str] | None:
        match event:
            case WheelSpun(_, game):
                return [f"{game.capitalize()}! {DESCRIPTIONS[game].announcement}"]
            case FortuneTold(_, message):
                return [f'"{message}"']
            case DiceRolled(None, _, _, call):
                return [f"{call[:1].upper()}{call[1:]}."]
            case DiceRolled(int(seat), _, _, call):
                return [f"{scene.does(seat, 'roll')} {call}."]
            case RaceRun(_, winner) if winner < len(scene.players):
                return [f"{scene.owner(winner)} {HORSES[winner]} wins!"]
            case RaceRun(_, winner):
                return [f"{HORSES[winner]} wins! Nobody owns it."]
        return None

    def animate(self, event: Event, sentences: Sequence[str]) -> Animation:
        match event:
            case WheelSpun():
                yield from self._spin(event)
            case DiceRolled():
                yield from self._roll(event)
                self._calls += sentences
            case RaceRun():
                yield from self._race(event)
            case FortuneTold(_, message, game):
                for told in range(0, len(message) + 2, 2):
                    self._draw_animation = partial(
                        animations.draw_fortune, message=message, told=told
                    )
                    yield Pause(2 if "... " in message[told - 4 : told + 1] else 0.15)
                self._game = game or self._game
            case Standings(cash, ious, tickets):
                self.update_view(cash=cash, ious=ious, tickets=tickets, bets={})
                yield WaitForKey() if self.client.settings.step else Pause(3)
            case _:
                self._apply_event(event)
        yield from sentences
        if sentences:
            yield Pause(3 if isinstance(event, WheelSpun | FortuneTold | DiceRolled) else 1)

    def _apply_event(self, event: Event) -> None:
        view = self.view
        match event:
            case TurnBegun(seat):
                self._draw_animation, self._settled, self._changes = (
                    None,
                    False,
                    [0] * len(view.cash),
                )
                self.update_view(current=seat, phase="turn")
            case CashChanged(seat, change, why, cash):
                self._changes[seat] += change
                ious = replaced(view.ious, seat, view.ious[seat] + _IOUS_FOR.get(why, 0))
                self.update_view(cash=replaced(view.cash, seat, cash), ious=ious)
            case TicketsBought(seat, tickets):
                self.update_view(
                    tickets=replaced(view.tickets, seat, (*view.tickets[seat], *tickets))
                )
            case BetTaken(seat, bet):
                self.update_view(bets={**view.bets, bet: seat})

    def _spin(self, event: WheelSpun) -> Animation:
        for clicks, beats in enumerate(_CLICKS, -len(_CLICKS)):
            self._slot = (event.slot + clicks) % len(WHEEL)
            yield Pause(beats)
        self._slot, self._settled, self._game, self._calls = event.slot, True, event.game, []

    def _roll(self, event: DiceRolled) -> Animation:
        for tumble in range(4, 0, -1):
            dice = [(die + tumble * (place + 1)) % 6 + 1 for place, die in enumerate(event.dice)]
            self._draw_animation = partial(self._draw_roll, dice=dice)
            yield Pause(0.25)
        self._draw_animation = partial(self._draw_roll, dice=event.dice)

    def _race(self, event: RaceRun) -> Animation:
        progress = [0] * len(HORSES)
        owners = [self.name(seat, 10) for seat in range(len(self.view.cash))]
        self._draw_animation = partial(animations.draw_race, progress=progress, owners=owners)
        for horse in event.steps:
            yield Pause(0.1)
            progress[horse] += 1

    def prepare(self, prompt: Prompt[GamblerView]) -> Animation:
        yield from super().prepare(prompt)
        self._menu = Menu(self._choices)

    def show_open(self, position: OpenPosition[GamblerView]) -> None:
        """Shows where the last move's spin ended, and what each seat gained by that move."""
        super().show_open(position)
        for event in position.events:
            if isinstance(event, WheelSpun):
                self._slot, self._settled = event.slot, True
            elif isinstance(event, CashChanged):
                self._changes[event.seat] += event.change

    @property
    def _awaiting_spin(self) -> bool:
        return "spin" in self.legal

    def tick(self) -> float:
        if not self._awaiting_spin:
            return math.inf
        hops = int(time.monotonic() / _SECONDS_A_HOP)
        if hops != self._hops:
            self._hops, self._slot = hops, (self._slot + _HOPS[hops % len(_HOPS)]) % len(WHEEL)
        return (hops + 1) * _SECONDS_A_HOP

    def _choices(self) -> list[Row[str]]:
        rows: list[Row[str]] = []
        for action in self.legal:
            verb, _, what = action.partition(" ")
            choose = partial(str, action)
            if verb == "stake":
                rows.append(Row(f"Stake ${what}", choose=choose, key=what[0]))
            elif verb == "bet":
                name = f"die {listed(what, 'or')}" if what.isupper() else f"a {what}"
                label = f"{name:12}{dollars(BETS[what].prize)}"
                rows.append(Row(label, choose=choose, key=_BET_KEYS[what], note=BETS[what].wins_if))
        return rows

    def press(self, key: str) -> str | None:
        if key == "i":
            page = next((page for game, page in DESCRIPTIONS.items() if game == self._game), None)
            self.client.show_notice(
                page.instructions if page else "Press ? for all nineteen games."
            )
            return None
        if self._awaiting_spin:
            return f"buy {key}" if key in ("1", "2", "3") else "spin"
        return self._menu.press(key)

    def show_hint(self, action: str) -> None:
        super().show_hint(action)
        self._menu.point_at(lambda row: row.choose is not None and row.choose() == action)

    def question(self, prompt: Prompt[GamblerView]) -> str:
        if row := self._menu.current:
            return f"Take a bet. It wins if {row.note}." if row.note else "Choose your stake."
        on_sale = listed(range(1, len(prompt.legal)), "or")
        offer = f", or {on_sale} for ${TICKET_PRICE} lottery tickets" if on_sale else ""
        return f"Press a key to spin{offer}."

    def legend(self) -> Legend:
        instructions = "I", "instructions"
        if self._menu.current:
            return ("Enter", "choose"), instructions
        if not self._awaiting_spin:
            return ("Space", "skip"), instructions
        buys = [(action[-1], "") for action in self.legal if action.startswith("buy")]
        return ("Space", "spin"), *buys[:-1], *[(key, "buy") for key, _ in buys[-1:]], instructions

    def draw(self, canvas: Canvas) -> None:
        above = canvas.height - len(self.view.cash) - 1
        table, side = split_columns(canvas.part(0, 0, height=above), 54)
        table.fill("felt")
        if choices := self._choices():
            self._menu.draw(table.middle(30, len(choices) + 2).panel(self._game.capitalize()))
        elif self._draw_animation:
            table.centre(0, self._game.upper(), "gold")
            self._draw_animation(table.part(0, 1))
        else:
            draw_wheel(table, self._slot, self._settled)
        self.messages.draw(side)
        self._draw_standings(canvas.part(0, above))

    def _draw_roll(self, canvas: Canvas, dice: Sequence[int]) -> None:
        tray = canvas.middle(canvas.width, 12)
        animations.draw_dice(tray, dice, DIE_LETTERS if self._game == "sweepstakes" else "")
        lines = wrap("\n".join(self._calls), tray.width - 2)[-5:]
        for y, line in enumerate(lines, 7):
            tray.centre(y, line, "strong")

    def _draw_standings(self, canvas: Canvas) -> None:
        view, goal = self.view, self.view.options.goal
        bar = canvas.width - 66
        for x, heading in (21, "cash"), (34, f"goal {dollars(goal)}"), (bar + 37, "tickets"):
            canvas.put(x, 0, heading, "soft")
        for seat, cash in enumerate(view.cash):
            line, change = canvas.part(0, seat + 1), self._changes[seat]
            line.put(
                0,
                0,
                " ▸ " if seat == view.current else "   ",
                "strong",
                animations.SEAT_COLOURS[seat],
            )
            line.put(4, 0, self.name(seat, 12), "gold" if seat == view.current else "plain")
            line.put(17, 0, f"{dollars(cash):>8}", "strong")
            line.put(26, 0, f"{change:+}" if change else "", "green" if change > 0 else "red")
            line.put(34, 0, ("█" * min(bar, bar * cash // goal)).ljust(bar, "·"), "green")
            line.put(bar + 37, 0, " ".join(f"{a}-{b}" for a, b in view.tickets[seat]), "blue")
            line.put(bar + 49, 0, counted(view.ious[seat], "IOU") if view.ious[seat] else "", "red")
            line.put(
                bar + 57, 0, "".join(bet for bet, by in view.bets.items() if by == seat), "gold"
            )
