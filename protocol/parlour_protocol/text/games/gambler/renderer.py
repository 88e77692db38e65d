"""Narrates gambler, draws the standings, and reads typed moves."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import ClassVar

from parlour_protocol.events import Event
from parlour_protocol.games.gambler import (
    BetTaken,
    CashChanged,
    DiceRolled,
    FortuneTold,
    GamblerStats,
    GamblerView,
    RaceRun,
    Staked,
    Standings,
    Ticket,
    TicketsBought,
    Tied,
    TurnBegun,
    WheelSpun,
    dollars,
    spell_bet,
)
from parlour_protocol.games.gambler_wheel import BETS, DESCRIPTIONS, TICKET_PRICE, WHEEL
from parlour_protocol.games.spec import words_of
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.games.gambler import animations
from parlour_protocol.text.layout import clipped, columns
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.wording import counted, listed

_BAR_LENGTH = 20
_NUMBER = re.compile(r"\$?[0-9]+")


def _wheel_page() -> str:
    games = columns(
        (WHEEL.count(game), game, description.announcement)
        for game, description in DESCRIPTIONS.items()
    )
    return (
        f"The wheel has {len(WHEEL)} slots. Each game has this many:\n{games}\n"
        "For more on one, type its name: rules poker party"
    )


class GamblerRenderer(Renderer[GamblerView]):
    how_to_move = """\
Type s to spin, or first buy lottery tickets: buy 3, or just 3.
In a sweepstakes, type a bet: a, ac, pair. In even steven, type a stake: 50.
Type rules wheel for the nineteen games, or name one: rules horse race."""
    topics: ClassVar[Mapping[str, str]] = {
        "wheel": _wheel_page(),
        **{
            game: f"{game.capitalize()}. {page.instructions}" for game, page in DESCRIPTIONS.items()
        },
    }
    house_always_sits = True
    has_cards = False

    def narrate(self, event: Event) -> Iterator[Beat]:
        scene = self.scene
        match event:
            case TurnBegun(seat):
                turn = f"{scene.owner(seat)} turn"
                yield Beat(f"\n{scene.paint(f'== {turn} ==', 'bold')}", wait=2, words=f"{turn}.")
            case WheelSpun(_, _, slot):
                yield from animations.wheel(scene, slot)
            case FortuneTold(_, message, game):
                yield from animations.fortune(scene, message)
                if game:
                    yield Beat(DESCRIPTIONS[game].announcement, wait=2)
            case DiceRolled():
                yield from animations.dice(scene, event)
            case RaceRun():
                yield from animations.race(scene, event)
            case Standings():
                yield Beat(f"\n{self._standings(event)}", wait=2, step=True, words="")
            case _ if news := self._news(event):
                yield Beat(news, wait=1)

    def _news(self, event: Event) -> str | None:
        does = self.scene.does
        match event:
            case CashChanged(seat, change, "loan"):
                return f"{does(seat, 'borrow')} {dollars(change)}, for an IOU."
            case CashChanged(seat, change, "repayment"):
                return f"{does(seat, 'pay')} back an IOU, at {dollars(-change)}."
            # The price of tickets is told with their numbers, and an entry fee with its game.
            case CashChanged(seat, change, why) if why not in ("tickets", "entry"):
                amount = self.scene.paint(dollars(abs(change)), "green" if change > 0 else "red")
                return f"{does(seat, 'collect' if change > 0 else 'pay')} {amount}."
            case TicketsBought(seat, tickets):
                bought = f"{counted(len(tickets), 'ticket')} for ${TICKET_PRICE * len(tickets)}"
                return f"{does(seat, 'buy')} {bought}: {_numbers(tickets)}."
            case BetTaken(seat, bet):
                return f"{does(seat, 'bet')} on {bet}."
            case Staked(seat, stake):
                return f"{does(seat, 'stake')} {dollars(stake)}."
            case Tied(seats):
                return f"A tie, so {listed(map(self.scene.whom, seats))} roll again."
        return None

    def _standings(self, standings: Standings) -> str:
        rows = []
        for seat, cash in enumerate(standings.cash):
            filled = "#" * min(_BAR_LENGTH * cash // standings.goal, _BAR_LENGTH)
            ious, tickets = standings.ious[seat], standings.tickets[seat]
            holdings = [f"tickets {_numbers(tickets)}"] if tickets else []
            holdings += [counted(ious, "IOU")] if ious else []
            name = clipped(self.scene.name(seat), animations.WIDEST_NAME)
            rows.append((name, dollars(cash), f"[{filled:.<{_BAR_LENGTH}}]", ", ".join(holdings)))
        return columns(rows, "<>")

    def score(self, view: GamblerView) -> str:
        return self._standings(Standings(view.cash, view.ious, view.tickets, view.options.goal))

    def table(self, view: GamblerView, seat: int | None) -> str:
        goal, standings = view.options.goal, self.score(view)
        if view.phase == "over":
            return standings
        playing = {"bet": ": a sweepstakes", "stake": ": even steven"}.get(view.phase, "")
        lines = [
            f"The richest wins with more than {dollars(goal)}.",
            standings,
            f"It is {self.scene.whose(view.current)} turn{playing}.",
            *(f"{self.scene.does(taker, 'bet')} on {bet}." for bet, taker in view.bets.items()),
        ]
        if view.phase == "bet":
            lines.append(_bets_on_offer(view))
        return "\n".join(lines)

    def situation(self, prompt: Prompt[GamblerView]) -> str:
        view = prompt.view
        if view.phase == "bet":
            return _bets_on_offer(view)
        first_turn_here = view.phase == "turn" and view.spins == min(self.scene.mine, default=0)
        if first_turn_here and not view.tickets[prompt.seat]:
            return (
                f"You have {dollars(view.cash[prompt.seat])}, and the first past "
                f"{dollars(view.options.goal)} wins.\n"
                "A $10 ticket may win $100 in a lottery. You can type hint, rules wheel or help."
            )
        return ""

    def question(self, prompt: Prompt[GamblerView]) -> str:
        if prompt.view.phase == "bet":
            return "Take a bet"
        if prompt.view.phase == "stake":
            return "Stake 10, 20 ... 90"
        on_sale = range(1, len(prompt.legal))
        return f"Spin (s), or buy tickets ({listed(on_sale, 'or')})" if on_sale else "Spin (s)"

    def read_move(self, line: str, prompt: Prompt[GamblerView] | None) -> str | None:
        verb, words = words_of(line)
        if verb == "buy" and words[-1:] and words[-1].lower() in ("ticket", "tickets"):
            words.pop()
        if verb in ("spin", "buy", "bet", "stake"):
            if verb == "buy" and not words:
                raise ValueError("Buy how many tickets? For example: buy 1")
            return " ".join([verb, *words])
        if bet := spell_bet([verb, *words]):
            return f"bet {bet}"
        if _NUMBER.fullmatch(verb) and not words:
            phase = prompt.view.phase if prompt else "turn"
            return f"{'buy' if phase == 'turn' else phase} {verb}"
        return "spin" if verb == "s" and not words else None

    def statistics(self, stats: GamblerStats) -> str:
        ious = counted(stats.ious_taken, "IOU")
        return f"Biggest single win: {dollars(stats.biggest_win)}. {ious} taken."


def _numbers(tickets: Iterable[Ticket]) -> str:
    return " ".join(f"{low}-{high}" for low, high in tickets)


def _bets_on_offer(view: GamblerView) -> str:
    free = (bet for bet in BETS if bet not in view.bets)
    return columns(
        (" ".join(bets), dollars(terms.prize), f"if {terms.wins_if}")
        for terms, bets in groupby(free, BETS.__getitem__)
    )
