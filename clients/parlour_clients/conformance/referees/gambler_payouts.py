"""What each game on gambler's wheel can pay, given the dice that the server says it rolled."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from attrs import frozen

from parlour_clients.conformance.checks import Failed
from parlour_clients.conformance.patterns import Message, Satisfying, describe, expect

Changes: TypeAlias = list[int]
"""What a game does to the cash of each seat."""
_Ranking: TypeAlias = Callable[[list[int]], tuple[int, int]]

BETS = {
    **dict.fromkeys("ABCDEF", 300), **dict.fromkeys(("AC", "CE", "BD", "DF"), 150),
    "pair": 200, "straight": 450,
}  # fmt: skip

_FACE = Satisfying("1 to 6", lambda face: type(face) is int and 1 <= face <= 6)


def _tens(least: int, most: int) -> range:
    return range(least, most + 1, 10)


@frozen
class Spin:
    """Who spun, and the `dice` events since the last decision."""

    spinner: int
    seats: int
    rolls: Sequence[Message]

    def dice(self, number: int) -> list[int]:
        """The dice of a game that has a single roll."""
        faces = [face for roll in self.rolls for face in roll["dice"]]
        expect(faces, [_FACE] * number, "the dice rolled")
        return faces

    def gain(self, *amounts: int) -> list[Changes]:
        """One outcome for each of `amounts`, in which the bank pays it to the spinner."""
        seats = range(self.seats)
        return [[amount * (seat == self.spinner) for seat in seats] for amount in amounts]

    def pay(self, payees: Sequence[int], amount: int) -> Changes:
        changes = [amount * (seat in payees) for seat in range(self.seats)]
        changes[self.spinner] = -sum(changes)
        return changes

    def opponents(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat != self.spinner]

    def pay_one(self, *amounts: int) -> list[Changes]:
        return [self.pay([seat], amount) for seat in self.opponents() for amount in amounts]

    def pay_each(self, *amounts: int) -> list[Changes]:
        return [self.pay(self.opponents(), amount) for amount in amounts]

    def prize(self, winner: int | None) -> Changes:
        """All pay $20, and the winner gets $100."""
        return [100 * (seat == winner) - 20 for seat in range(self.seats)]

    def contest(self, dice: int, rank_of: _Ranking, all_again: bool) -> Changes:
        """The seats roll until one is best. After a tie, all roll again, or only those tied."""
        rolls = [[r for r in self.rolls if r.get("seat") == seat] for seat in range(self.seats)]
        rolling = best = list(range(self.seats))
        while len(best) > 1:
            if not all(rolls[seat] for seat in rolling):
                raise Failed(f"Seats {rolling} must roll, and one has no `dice` event for it.")
            ranks = {seat: rank_of(_faces(rolls[seat].pop(0), dice)) for seat in rolling}
            top = max(ranks.values())
            best = [seat for seat in rolling if ranks[seat] == top]
            rolling = rolling if all_again else best
        if any(rolls):
            raise Failed(
                f"Seat {best[0]} had won, but the rolls went on.", received=describe(rolls)
            )
        return self.prize(best[0])


def _faces(roll: Message, number: int) -> list[int]:
    expect(roll, {"dice": [_FACE] * number}, "the event")
    return list(roll["dice"])


def poker_hand(dice: list[int]) -> tuple[int, int]:
    low, middle, high = sorted(dice)
    if low == high:
        return 3, high
    if (low + 1, middle + 1) == (middle, high):
        return 2, high
    return (1, middle) if middle in (low, high) else (0, high)


def bet_wins(bet: str, dice: Sequence[int]) -> bool:
    steps = [right - left for left, right in pairwise(dice)]
    if bet == "pair":
        return 0 in steps
    if bet == "straight":
        return (1, 1) in pairwise(steps)
    return any(dice["ABCDEF".index(letter)] == max(dice) for letter in bet)


def _fortune(spin: Spin) -> list[Changes]:
    amounts = [*_tens(60, 100), *_tens(-100, -60)]
    return spin.gain(*amounts) + spin.pay_one(*amounts) + spin.pay_each(*amounts)


PAYOUTS: Mapping[str, Callable[[Spin], list[Changes]]] = {
    "fortune teller": _fortune,
    "horse race": lambda spin: [spin.prize(owner) for owner in (None, *range(spin.seats))],
    "high roller": lambda spin: [spin.contest(2, lambda dice: (sum(dice), 0), all_again=False)],
    "poker party": lambda spin: [spin.contest(3, poker_hand, all_again=True)],
    "jackpot": lambda spin: spin.gain(*_tens(60, 100)),
    "lose a turn": lambda spin: spin.gain(0),
    "love thy neighbor": lambda spin: spin.pay_one(*_tens(60, 100)),
    "easy come easy go": lambda spin: spin.gain(10 * sum(spin.dice(2))),
    "win a few": lambda spin: spin.gain(10 * sum(spin.dice(1))),
    "lose a few": lambda spin: spin.gain(-10 * sum(spin.dice(1))),
    "unlucky seven": lambda spin: spin.gain(-100 if sum(spin.dice(2)) == 7 else 100),
    "pot luck": lambda spin: spin.gain(*_tens(-60, -20)),
    "bonus": lambda spin: spin.gain(100),
    "tax time": lambda spin: spin.gain(-100),
    "bonanza": lambda spin: spin.pay_each(*_tens(-50, -10)),
    "mad money": lambda spin: spin.pay_each(*_tens(10, 50)),
}
"""Every outcome of each game that needs neither tickets nor a further decision."""

WHEEL = (*PAYOUTS, "sweepstakes", "lottery", "even steven")
