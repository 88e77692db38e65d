"""The referee of hearts."""

from collections.abc import Iterable
from itertools import combinations
from types import MappingProxyType
from typing import Any

from parlour_clients.conformance.patterns import AnyOrder, Message
from parlour_clients.conformance.referees.referee import Referee

_RANKS = "23456789TJQKA"
_DIRECTIONS = ("hold", "left", "across", "right")
"""The index of a direction is the number of seats that a passed card moves."""


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=lambda card: (card[1], _RANKS.index(card[0])))


def penalty(card: str) -> int:
    return 13 if card == "QS" else int(card[1] == "H")


class HeartsReferee(Referee):
    game = "hearts"
    seat_range = (4, 4)
    defaults = MappingProxyType({
        "target": 100, "hands": 0, "jack": False, "moon": "add", "break_hearts": True,
        "first_trick_points": False, "queen_breaks": False,
    })  # fmt: skip

    def __init__(self, setup: Message, **options: Any) -> None:
        super().__init__(setup, options)
        self.scores: list[int] = list(setup.get("scores", [0] * 4))
        self.deal = 0
        self._deal()

    def to_act(self) -> list[int]:
        if self.phase == "pass":
            return [seat for seat in range(4) if not self.passed[seat]]
        return [(self.leader + len(self.trick)) % 4] if self.phase == "play" else []

    def legal(self, seat: int) -> list[str]:
        if self.phase == "pass":
            return ["pass " + " ".join(cards) for cards in combinations(self.hands[seat], 3)]
        return [f"play {card}" for card in self._playable(self.hands[seat])]

    def illegal(self, seat: int) -> list[str]:
        hand = self.hands[seat]
        others = [card for other in self.hands if other is not hand for card in other]
        if self.phase == "pass":
            passes = hand[:2], hand[:4], [hand[0], hand[0], hand[1]], [*hand[:2], others[0]]
            return [f"play {hand[0]}", *("pass " + " ".join(cards) for cards in passes)]
        playable = self._playable(hand)
        return [f"play {card}" for card in [*hand, *others[:1]] if card not in playable]

    def apply(self, seat: int, action: str) -> None:
        verb, *cards = action.split()
        self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
        if verb == "pass":
            self.passed[seat] = cards
            if all(self.passed):
                self._exchange()
        else:
            self._play(seat, cards[0])

    def view(self, seat: int | None) -> Message:
        return {
            "options": self.options,
            "phase": self.phase,
            "deal": self.deal,
            "direction": _DIRECTIONS[self.deal % 4],
            "hand": [] if seat is None else self.hands[seat],
            "passed": [] if seat is None else AnyOrder(self.passed[seat]),
            "received": [] if seat is None else AnyOrder(self.received[seat]),
            "trick": self.trick,
            "tricks": self.tricks,
            "hearts_broken": self.broken,
            "points": [self._points(cards) for cards in self.taken],
            "scores": self.scores,
        }

    def required_view(self, seat: int | None) -> Message:
        view = self.view(seat)
        if not self.options["break_hearts"]:
            # If hearts need not be broken, a server may report them as broken from the start.
            del view["hearts_broken"]
        return view

    def result(self) -> Message:
        return {"scores": self.scores, "winners": AnyOrder(self._lowest())}

    def _deal(self) -> None:
        deck = self.setup["decks"][self.deal]
        self.deal += 1
        self.hands = [in_order(deck[seat::4]) for seat in range(4)]
        self.passed: list[list[str]] = [[] for _ in range(4)]
        self.received: list[list[str]] = [[] for _ in range(4)]
        self.taken: list[list[str]] = [[] for _ in range(4)]
        self.trick: list[list[Any]] = []
        self.tricks: list[list[list[Any]]] = []
        self.broken = False
        self.phase = "pass"
        if _DIRECTIONS[self.deal % 4] == "hold":
            self._exchange()

    def _exchange(self) -> None:
        for seat in range(4):
            self.received[seat] = self.passed[(seat - self.deal) % 4]
            self.hands[seat] = in_order(self.hands[seat] + self.received[seat])
        self.leader = next(seat for seat in range(4) if "2C" in self.hands[seat])
        self.phase = "play"

    def _playable(self, hand: list[str]) -> list[str]:
        if not self.trick and not self.tricks:
            return ["2C"]
        if not self.trick:
            barred = self.options["break_hearts"] and not self.broken
            return [card for card in hand if not (barred and card[1] == "H")] or hand
        _, lead = self.trick[0]
        following = [card for card in hand if card[1] == lead[1]]
        barred = not self.tricks and not self.options["first_trick_points"]
        return following or [card for card in hand if not (barred and penalty(card))] or hand

    def _play(self, seat: int, card: str) -> None:
        self.trick.append([seat, card])
        self.broken |= card[1] == "H" or (card == "QS" and self.options["queen_breaks"])
        if len(self.trick) < 4:
            return
        holders = {card: seat for seat, card in self.trick}
        _, lead = self.trick[0]
        self.leader = holders[in_order(card for card in holders if card[1] == lead[1])[-1]]
        self.taken[self.leader] += holders
        self.tricks.append(self.trick)
        self.trick = []
        if len(self.tricks) == 13:
            self._score()

    def _points(self, cards: list[str]) -> int:
        return sum(map(penalty, cards)) - (10 if self.options["jack"] and "JD" in cards else 0)

    def _shot_the_moon(self, cards: list[str]) -> bool:
        return sum(map(penalty, cards)) == 26 and ("JD" in cards or not self.options["jack"])

    def _score(self) -> None:
        points = [self._points(cards) for cards in self.taken]
        moons = [self._shot_the_moon(cards) for cards in self.taken]
        if any(moons):
            shooter, others = (0, 26) if self.options["moon"] == "add" else (-26, 0)
            points = [shooter if shot else others for shot in moons]
        self.scores = [score + more for score, more in zip(self.scores, points, strict=True)]
        decided = max(self.scores) >= self.options["target"] and len(self._lowest()) == 1
        if decided or self.deal == self.options["hands"]:
            self.phase = "over"
        else:
            self._deal()

    def _lowest(self) -> list[int]:
        return [seat for seat, score in enumerate(self.scores) if score == min(self.scores)]
