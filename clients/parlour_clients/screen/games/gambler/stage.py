"""Gambler: the wheel or the game that it stopped at, and everybody's money below."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

from parlour_clients.screen.games.gambler import booths
from parlour_clients.screen.games.gambler.wheel import draw_wheel
from parlour_clients.screen.games.stage import Stage, Surroundings, beside, replaced
from parlour_clients.screen.menu import Menu, Row
from parlour_clients.screen.pacing import Hold, Pause, Script
from parlour_clients.screen.page import Legend
from parlour_clients.screen.picture import Picture, wrap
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
from parlour_protocol.text.scene import Scene
from parlour_protocol.wording import counted, listed

_SECONDS_A_HOP = 0.15
# The pointer dances by hops of these many slots, in turn.
_HOPS = 7, 11, -5, 13, -8, 16, 3
# The pause before each click of the pointer, as the wheel runs down.
_CLICKS = *[0.1] * 12, 0.15, 0.15, 0.2, 0.3, 0.4, 0.6, 0.9
_BET_KEYS = dict(zip(BETS, "ABCDEF1234PS", strict=True))
_IOUS_FOR = {"loan": 1, "repayment": -1}


class GamblerStage(Stage[GamblerView]):
    keys = """\
Any key    stop the pointer, which spins the wheel; so does a click
1 to 3     first buy that many lottery tickets
Arrows     in a sweepstakes or even steven, move; Enter or a click chooses,
           and so does the key that stands beside a bet or a stake
I          the instructions for the game that the wheel last stopped at"""
    appendix = "\n\n".join(
        "\n".join(wrap(f"{game.upper()}. {page.instructions}", 80))
        for game, page in DESCRIPTIONS.items()
    )

    def __init__(self, around: Surroundings, view: GamblerView) -> None:
        super().__init__(around, view)
        self._slot = 0
        self._settled = False
        self._booth: Callable[[Picture], None] | None = None
        """What is drawn in place of the wheel."""
        self._game = {"bet": "sweepstakes", "stake": "even steven"}.get(view.phase, "")
        self._calls: list[str] = []
        """What the dice have come to, in this game."""
        self._changes = [0] * len(view.cash)
        """What each seat has gained in this turn."""
        self._hops = 0
        self._menu = Menu(self._choices)

    @classmethod
    def news(cls, event: Event, scene: Scene) -> list[str] | None:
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

    def show(self, event: Event, news: Sequence[str]) -> Script:
        match event:
            case WheelSpun():
                yield from self._spin(event)
            case DiceRolled():
                yield from self._roll(event)
                self._calls += news
            case RaceRun():
                yield from self._race(event)
            case FortuneTold(_, message, game):
                for told in range(0, len(message) + 2, 2):
                    self._booth = partial(booths.draw_fortune, message=message, told=told)
                    yield Pause(2 if "... " in message[told - 4 : told + 1] else 0.15)
                self._game = game or self._game
            case Standings(cash, ious, tickets):
                self.change(cash=cash, ious=ious, tickets=tickets, bets={})
                yield Hold() if self.client.settings.step else Pause(3)
            case _:
                self._follow(event)
        yield from news
        if news:
            yield Pause(3 if isinstance(event, WheelSpun | FortuneTold | DiceRolled) else 1)

    def _follow(self, event: Event) -> None:
        view = self.view
        match event:
            case TurnBegun(seat):
                self._booth, self._settled, self._changes = None, False, [0] * len(view.cash)
                self.change(current=seat, phase="turn")
            case CashChanged(seat, change, why, cash):
                self._changes[seat] += change
                ious = replaced(view.ious, seat, view.ious[seat] + _IOUS_FOR.get(why, 0))
                self.change(cash=replaced(view.cash, seat, cash), ious=ious)
            case TicketsBought(seat, tickets):
                self.change(tickets=replaced(view.tickets, seat, (*view.tickets[seat], *tickets)))
            case BetTaken(seat, bet):
                self.change(bets={**view.bets, bet: seat})

    def _spin(self, event: WheelSpun) -> Script:
        for clicks, beats in enumerate(_CLICKS, -len(_CLICKS)):
            self._slot = (event.slot + clicks) % len(WHEEL)
            yield Pause(beats)
        self._slot, self._settled, self._game, self._calls = event.slot, True, event.game, []

    def _roll(self, event: DiceRolled) -> Script:
        for tumble in range(4, 0, -1):
            dice = [(die + tumble * (place + 1)) % 6 + 1 for place, die in enumerate(event.dice)]
            self._booth = partial(self._draw_roll, dice=dice)
            yield Pause(0.25)
        self._booth = partial(self._draw_roll, dice=event.dice)

    def _race(self, event: RaceRun) -> Script:
        progress = [0] * len(HORSES)
        owners = [self.name(seat, 10) for seat in range(len(self.view.cash))]
        self._booth = partial(booths.draw_race, progress=progress, owners=owners)
        for horse in event.steps:
            yield Pause(0.1)
            progress[horse] += 1

    def prepare(self, prompt: Prompt[GamblerView]) -> Script:
        yield from super().prepare(prompt)
        self._menu = Menu(self._choices)

    @property
    def _dancing(self) -> bool:
        return "spin" in self.legal

    def idle(self) -> float:
        if not self._dancing:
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
            self.client.remark(page.instructions if page else "Press ? for all nineteen games.")
            return None
        if self._dancing:
            return f"buy {key}" if key in ("1", "2", "3") else "spin"
        return self._menu.press(key)

    def advise(self, action: str) -> None:
        super().advise(action)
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
        if not self._dancing:
            return ("Space", "skip"), instructions
        buys = [(action[-1], "") for action in self.legal if action.startswith("buy")]
        return ("Space", "spin"), *buys[:-1], *[(key, "buy") for key, _ in buys[-1:]], instructions

    def draw(self, picture: Picture) -> None:
        above = picture.height - len(self.view.cash) - 1
        table, side = beside(picture.part(0, 0, height=above), 54)
        table.fill("felt")
        if choices := self._choices():
            self._menu.draw(table.middle(30, len(choices) + 2).panel(self._game.capitalize()))
        elif self._booth:
            table.centre(0, self._game.upper(), "gold")
            self._booth(table.part(0, 1))
        else:
            draw_wheel(table, self._slot, self._settled)
        self.messages.draw(side)
        self._draw_standings(picture.part(0, above))

    def _draw_roll(self, picture: Picture, dice: Sequence[int]) -> None:
        tray = picture.middle(picture.width, 12)
        booths.draw_dice(tray, dice, DIE_LETTERS if self._game == "sweepstakes" else "")
        lines = wrap("\n".join(self._calls), tray.width - 2)[-5:]
        for y, line in enumerate(lines, 7):
            tray.centre(y, line, "strong")

    def _draw_standings(self, picture: Picture) -> None:
        view, goal = self.view, self.view.options.goal
        bar = picture.width - 66
        for x, heading in (21, "cash"), (34, f"goal {dollars(goal)}"), (bar + 37, "tickets"):
            picture.put(x, 0, heading, "soft")
        for seat, cash in enumerate(view.cash):
            line, change = picture.part(0, seat + 1), self._changes[seat]
            line.put(0, 0, " ▸ " if seat == view.current else "   ", "strong", booths.SILKS[seat])
            line.put(4, 0, self.name(seat, 12), "gold" if seat == view.current else "plain")
            line.put(17, 0, f"{dollars(cash):>8}", "strong")
            line.put(26, 0, f"{change:+}" if change else "", "green" if change > 0 else "red")
            line.put(34, 0, ("█" * min(bar, bar * cash // goal)).ljust(bar, "·"), "green")
            line.put(bar + 37, 0, " ".join(f"{a}-{b}" for a, b in view.tickets[seat]), "blue")
            line.put(bar + 49, 0, counted(view.ious[seat], "IOU") if view.ious[seat] else "", "red")
            line.put(
                bar + 57, 0, "".join(bet for bet, by in view.bets.items() if by == seat), "gold"
            )
