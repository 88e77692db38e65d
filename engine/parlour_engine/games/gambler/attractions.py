"""The nineteen games on the wheel.

Each is a generator of events, which moves the money as it goes. Sweepstakes and even steven come
here once their bets or stake are known.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias, get_args

from attrs import frozen

from parlour_engine.chance import Stream
from parlour_engine.games.gambler import fortunes
from parlour_engine.games.gambler.accounts import Accounts
from parlour_engine.games.gambler.dice import FACES, Dice, bet_wins, poker_hand, ticket_wins
from parlour_protocol.events import Event
from parlour_protocol.games.gambler import DiceRolled, FortuneTold, RaceRun, Tied, dollars
from parlour_protocol.games.gambler_wheel import BETS, HORSES, RACE_STEPS, Attraction
from parlour_protocol.wording import listed

Events: TypeAlias = Iterator[Event]

ENTRY_FEES: Mapping[Attraction, int] = {
    "sweepstakes": 10, "horse race": 20, "high roller": 20, "poker party": 20,
}  # fmt: skip
PRIZE = 100


@frozen
class Play:
    """One playing of one game: who spun it, whose money is at stake, and its share of chance."""

    game: Attraction
    spinner: int
    accounts: Accounts
    stream: Stream

    @property
    def opponents(self) -> list[int]:
        return [seat for seat in self.accounts.seats if seat != self.spinner]

    def amount(self, least: int, most: int) -> int:
        return self.stream.choice(range(least, most + 1, 10))

    def roll(self, count: int) -> Dice:
        return tuple(self.stream.choice(FACES) for _ in range(count))

    def show(self, seat: int | None, dice: Dice, call: object) -> Event:
        return DiceRolled(seat, dice, self.game, str(call))

    def award(self, seat: int, amount: int) -> Event:
        return self.accounts.gain(seat, amount, self.game)

    def collect(self, amount: int, payers: Sequence[int] = ()) -> Events:
        """The spinner gains `amount`, which may be a loss, from each payer or else the bank."""
        yield self.award(self.spinner, amount * (len(payers) or 1))
        for seat in payers:
            yield self.award(seat, -amount)


def sweepstakes(play: Play, bets: Mapping[str, int]) -> Events:
    dice = play.roll(6)
    winning = [bet for bet in BETS if bet_wins(bet, dice)]
    unclaimed = ", but nobody took them" if bets.keys().isdisjoint(winning) else ""
    yield play.show(None, dice, f"{listed(winning)} win{unclaimed}")
    for bet, seat in bets.items():
        if bet in winning:
            yield play.award(seat, BETS[bet].prize)


def even_steven(play: Play, stake: int) -> Events:
    dice = play.roll(2)
    odd = sum(dice) % 2
    yield play.show(play.spinner, dice, f"{sum(dice)}, which is {'odd' if odd else 'even'}")
    yield from play.collect(-stake if odd else 2 * stake)


def fortune_teller(play: Play) -> Events:
    """A game that she foresees is left for the caller to start."""
    stream, spinner = play.stream, play.spinner
    percentile = stream.below(100)
    if percentile < 20:
        yield FortuneTold(spinner, stream.choice(fortunes.SWEEPSTAKES), "sweepstakes")
    elif percentile < 20 + 16:
        yield FortuneTold(spinner, stream.choice(fortunes.LOTTERY), "lottery")
    else:
        collects = stream.choice((False, True))
        amount = play.amount(60, 100)
        party = stream.choice(get_args(fortunes.Party))
        others = [stream.choice(play.opponents)] if party == "one" else play.opponents
        message = stream.choice((fortunes.COLLECTS if collects else fortunes.PAYS)[party])
        yield FortuneTold(spinner, message.format(dollars(amount)), None)
        yield from play.collect(amount if collects else -amount, () if party == "bank" else others)


def lottery(play: Play) -> Events:
    dice, held = play.roll(6), play.accounts.tickets
    winning = [[ticket for ticket in tickets if ticket_wins(ticket, dice)] for tickets in held]
    names = [f"{low}-{high}" for tickets in winning for low, high in tickets]
    verb = "win" if len(names) > 1 else "wins"
    yield play.show(None, dice, f"{listed(names) or 'no ticket'} {verb}")
    for seat, tickets in enumerate(winning):
        held[seat] = ()
        if tickets:
            yield play.award(seat, PRIZE * len(tickets))


def horse_race(play: Play) -> Events:
    steps, progress = [], [0] * len(HORSES)
    while max(progress) < RACE_STEPS:
        horse = play.stream.below(len(HORSES))
        progress[horse] += 1
        steps.append(horse)
    yield RaceRun(tuple(steps), winner=horse)
    if horse in play.accounts.seats:
        yield play.award(horse, PRIZE)


def _contest(play: Play, dice_each: int, worth: Callable[[Dice], int | tuple[int, int]]) -> Events:
    """Rolls, from the spinner on, until one seat alone has the best."""
    everybody = [*play.accounts.seats[play.spinner :], *range(play.spinner)]
    rollers = everybody
    while True:
        rolls = {seat: play.roll(dice_each) for seat in rollers}
        for seat, dice in rolls.items():
            yield play.show(seat, dice, worth(dice))
        best = worth(max(rolls.values(), key=worth))
        leaders = [seat for seat, dice in rolls.items() if worth(dice) == best]
        if len(leaders) == 1:
            yield play.award(leaders[0], PRIZE)
            return
        rollers = everybody if play.game == "poker party" else leaders
        yield Tied(tuple(rollers))


def _roll_for(play: Play, count: int, payout: Callable[[int], int]) -> Events:
    """The spinner rolls alone, and gains the payout for the total."""
    dice = play.roll(count)
    yield play.show(play.spinner, dice, sum(dice))
    yield from play.collect(payout(sum(dice)))


def love_thy_neighbor(play: Play) -> Events:
    return play.collect(-play.amount(60, 100), [play.stream.choice(play.opponents)])


WITHOUT_A_DECISION: Mapping[Attraction, Callable[[Play], Events]] = {
    "fortune teller": fortune_teller,
    "lottery": lottery,
    "horse race": horse_race,
    "high roller": lambda play: _contest(play, 2, sum),
    "poker party": lambda play: _contest(play, 3, poker_hand),
    "jackpot": lambda play: play.collect(play.amount(60, 100)),
    "lose a turn": lambda play: iter(()),
    "love thy neighbor": love_thy_neighbor,
    "easy come easy go": lambda play: _roll_for(play, 2, lambda total: 10 * total),
    "win a few": lambda play: _roll_for(play, 1, lambda total: 10 * total),
    "lose a few": lambda play: _roll_for(play, 1, lambda total: -10 * total),
    "unlucky seven": lambda play: _roll_for(play, 2, lambda total: -100 if total == 7 else 100),
    "pot luck": lambda play: play.collect(-play.amount(20, 60)),
    "bonus": lambda play: play.collect(100),
    "tax time": lambda play: play.collect(-100),
    "bonanza": lambda play: play.collect(play.amount(10, 50), play.opponents),
    "mad money": lambda play: play.collect(-play.amount(10, 50), play.opponents),
}
