"""The nineteen games on the wheel.

Each game is a generator that changes the seats' cash as it yields its events. Sweepstakes and even
steven need decisions, so they are called only when the bets or the stake are known.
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
from parlour_protocol.games.gambler_wheel import BETS, HORSES, RACE_STEPS, WheelGame
from parlour_protocol.wording import listed

Events: TypeAlias = Iterator[Event]

ENTRY_FEES: Mapping[WheelGame, int] = {
    "sweepstakes": 10, "horse race": 20, "high roller": 20, "poker party": 20,
}  # fmt: skip
PRIZE = 100


@frozen
class Spin:
    """What one game on the wheel needs: the spinner, the accounts and a stream of chance."""

    game: WheelGame
    spinner: int
    accounts: Accounts
    stream: Stream

    @property
    def opponents(self) -> list[int]:
        return [seat for seat in self.accounts.seats if seat != self.spinner]

    def amount(self, least: int, most: int) -> int:
        """A random multiple of $10 in the range."""
        return self.stream.choice(range(least, most + 1, 10))

    def roll(self, count: int) -> Dice:
        return tuple(self.stream.choice(FACES) for _ in range(count))

    def dice_event(self, seat: int | None, dice: Dice, call: object) -> Event:
        return DiceRolled(seat, dice, self.game, str(call))

    def award(self, seat: int, amount: int) -> Event:
        return self.accounts.gain(seat, amount, self.game)

    def collect(self, amount: int, payers: Sequence[int] = ()) -> Events:
        """The spinner gains `amount` from each payer, or else from the bank. It may be negative."""
        yield self.award(self.spinner, amount * (len(payers) or 1))
        for seat in payers:
            yield self.award(seat, -amount)


def sweepstakes(spin: Spin, bets: Mapping[str, int]) -> Events:
    dice = spin.roll(6)
    winning = [bet for bet in BETS if bet_wins(bet, dice)]
    unclaimed = ", but nobody took them" if bets.keys().isdisjoint(winning) else ""
    yield spin.dice_event(None, dice, f"{listed(winning)} win{unclaimed}")
    for bet, seat in bets.items():
        if bet in winning:
            yield spin.award(seat, BETS[bet].prize)


def even_steven(spin: Spin, stake: int) -> Events:
    dice = spin.roll(2)
    odd = sum(dice) % 2
    yield spin.dice_event(spin.spinner, dice, f"{sum(dice)}, which is {'odd' if odd else 'even'}")
    yield from spin.collect(-stake if odd else 2 * stake)


def fortune_teller(spin: Spin) -> Events:
    """If the fortune is a sweepstakes or a lottery, the caller must start that game."""
    stream, spinner = spin.stream, spin.spinner
    percentile = stream.below(100)
    if percentile < 20:
        yield FortuneTold(spinner, stream.choice(fortunes.SWEEPSTAKES), "sweepstakes")
    elif percentile < 20 + 16:
        yield FortuneTold(spinner, stream.choice(fortunes.LOTTERY), "lottery")
    else:
        collects = stream.choice((False, True))
        amount = spin.amount(60, 100)
        party = stream.choice(get_args(fortunes.Party))
        others = [stream.choice(spin.opponents)] if party == "one" else spin.opponents
        message = stream.choice((fortunes.COLLECTS if collects else fortunes.PAYS)[party])
        yield FortuneTold(spinner, message.format(dollars(amount)), None)
        yield from spin.collect(amount if collects else -amount, () if party == "bank" else others)


def lottery(spin: Spin) -> Events:
    dice, held = spin.roll(6), spin.accounts.tickets
    winning = [[ticket for ticket in tickets if ticket_wins(ticket, dice)] for tickets in held]
    names = [f"{low}-{high}" for tickets in winning for low, high in tickets]
    verb = "win" if len(names) > 1 else "wins"
    yield spin.dice_event(None, dice, f"{listed(names) or 'no ticket'} {verb}")
    for seat, tickets in enumerate(winning):
        held[seat] = ()
        if tickets:
            yield spin.award(seat, PRIZE * len(tickets))


def horse_race(spin: Spin) -> Events:
    steps, progress = [], [0] * len(HORSES)
    while max(progress) < RACE_STEPS:
        horse = spin.stream.below(len(HORSES))
        progress[horse] += 1
        steps.append(horse)
    yield RaceRun(tuple(steps), winner=horse)
    if horse in spin.accounts.seats:
        yield spin.award(horse, PRIZE)


def _contest(
    spin: Spin, dice_each: int, rank_of: Callable[[Dice], int | tuple[int, int]]
) -> Events:
    """The seats roll in turn from the spinner, round after round, until one alone is best."""
    everybody = [*spin.accounts.seats[spin.spinner :], *range(spin.spinner)]
    rollers = everybody
    while True:
        rolls = {seat: spin.roll(dice_each) for seat in rollers}
        for seat, dice in rolls.items():
            yield spin.dice_event(seat, dice, rank_of(dice))
        best = rank_of(max(rolls.values(), key=rank_of))
        leaders = [seat for seat, dice in rolls.items() if rank_of(dice) == best]
        if len(leaders) == 1:
            yield spin.award(leaders[0], PRIZE)
            return
        rollers = everybody if spin.game == "poker party" else leaders
        yield Tied(tuple(rollers))


def _roll_for(spin: Spin, count: int, payout: Callable[[int], int]) -> Events:
    """The spinner rolls alone, and gains the payout for the total."""
    dice = spin.roll(count)
    yield spin.dice_event(spin.spinner, dice, sum(dice))
    yield from spin.collect(payout(sum(dice)))


def love_thy_neighbor(spin: Spin) -> Events:
    return spin.collect(-spin.amount(60, 100), [spin.stream.choice(spin.opponents)])


WITHOUT_A_DECISION: Mapping[WheelGame, Callable[[Spin], Events]] = {
    "fortune teller": fortune_teller,
    "lottery": lottery,
    "horse race": horse_race,
    "high roller": lambda spin: _contest(spin, 2, sum),
    "poker party": lambda spin: _contest(spin, 3, poker_hand),
    "jackpot": lambda spin: spin.collect(spin.amount(60, 100)),
    "lose a turn": lambda spin: iter(()),
    "love thy neighbor": love_thy_neighbor,
    "easy come easy go": lambda spin: _roll_for(spin, 2, lambda total: 10 * total),
    "win a few": lambda spin: _roll_for(spin, 1, lambda total: 10 * total),
    "lose a few": lambda spin: _roll_for(spin, 1, lambda total: -10 * total),
    "unlucky seven": lambda spin: _roll_for(spin, 2, lambda total: -100 if total == 7 else 100),
    "pot luck": lambda spin: spin.collect(-spin.amount(20, 60)),
    "bonus": lambda spin: spin.collect(100),
    "tax time": lambda spin: spin.collect(-100),
    "bonanza": lambda spin: spin.collect(spin.amount(10, 50), spin.opponents),
    "mad money": lambda spin: spin.collect(-spin.amount(10, 50), spin.opponents),
}
