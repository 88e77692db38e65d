"""The referee of cribbage."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, takewhile
from types import MappingProxyType
from typing import Any

from parlour_clients.conformance.patterns import AnyOrder, Message
from parlour_clients.conformance.referees.referee import Referee


def _rank(card: str) -> int:
    return "A23456789TJQK".index(card[0]) + 1


def _count(cards: Iterable[str]) -> int:
    return sum(min(_rank(card), 10) for card in cards)


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=lambda card: (_rank(card), card[1]))


def _is_run(cards: Sequence[str]) -> bool:
    ranks = sorted(map(_rank, cards))
    return len(ranks) >= 3 and ranks == list(range(ranks[0], ranks[0] + len(ranks)))


def pegs(pile: Sequence[str]) -> int:
    """What the last card of `pile` pegs, apart from being the last of a count."""
    alike = len(list(takewhile(lambda card: card[0] == pile[-1][0], reversed(pile))))
    run = max((size for size in range(3, len(pile) + 1) if _is_run(pile[-size:])), default=0)
    return (2 if _count(pile) in (15, 31) else 0) + alike * (alike - 1) + run


def show_items(
    hand: Sequence[str], starter: str, crib: bool
) -> Iterator[tuple[str, list[str], int]]:
    """The name, cards and points of everything that scores in a show."""
    five = [*hand, starter]
    sets = [list(cards) for size in range(2, 6) for cards in combinations(five, size)]
    longest = max((len(cards) for cards in sets if _is_run(cards)), default=0)
    for cards in sets:
        if _count(cards) == 15:
            yield "fifteen", cards, 2
        if len(cards) == 2 and cards[0][0] == cards[1][0]:
            yield "pair", cards, 2
        if len(cards) == longest and _is_run(cards):
            yield "run", cards, longest
    if len({card[1] for card in five}) == 1:
        yield "flush", five, 5
    elif len({card[1] for card in hand}) == 1 and not crib:
        yield "flush", list(hand), 4
    if (jack := "J" + starter[1]) in hand:
        yield "nobs", [jack], 1


class _Won(Exception):
    """Somebody has reached the target, and nothing more is counted."""


class CribbageReferee(Referee):
    game = "cribbage"
    seat_range = (2, 2)
    defaults = MappingProxyType({"target": 121, "skunk_line": 61, "cut_ace": "high", "hands": 0})

    def __init__(self, setup: Message, **options: Any) -> None:
        super().__init__(setup, options)
        self.scores: list[int] = list(setup.get("scores", [0, 0]))
        self.shows: list[Message] = []
        """Those that are still to be counted."""
        self.deal = 0
        self._deal()

    def to_act(self) -> list[int]:
        if self.phase == "discard":
            return [seat for seat in (0, 1) if not self.discarded[seat]]
        return [self.turn] if self.phase == "play" else []

    def legal(self, seat: int) -> list[str]:
        if self.shows:
            return [f"claim {points}" for points in range(30)]
        if self.phase == "discard":
            return [f"discard {one} {other}" for one, other in combinations(self.hands[seat], 2)]
        return [f"play {card}" for card in self._playable(seat)] or ["go"]

    def illegal(self, seat: int) -> list[str]:
        hand, unheld = self.hands[seat], self.deck[12]
        actions = ["go", "claim 30", *(f"play {card}" for card in [*hand, unheld])]
        if self.phase == "discard":
            actions += [f"discard {hand[0]} {other}".strip() for other in ("", hand[0], unheld)]
        return [action for action in actions if action not in self.legal(seat)]

    def apply(self, seat: int, action: str) -> None:
        verb, *cards = action.split()
        self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
        try:
            if verb == "discard":
                self._discard(seat, cards)
            elif verb == "claim":
                self._show(int(cards[0]))
                self._go_on_with_the_show()
            else:
                self._play(seat, cards[0] if cards else "go")
        except _Won:
            self.phase, self.shows = "over", []

    def view(self, seat: int | None) -> Message:
        return {
            **({"showing": self.shows[0]} if self.shows else {}),
            "options": self.options,
            "phase": self.phase,
            "deal": self.deal,
            "dealer": self.dealer,
            "hand": [] if seat is None else self.hands[seat],
            "discarded": [] if seat is None else AnyOrder(self.discarded[seat]),
            "starter": self.deck[12] if all(self.discarded) else None,
            "count": _count(self._pile()),
            "pile": self.pile,
            "played": self.played,
            "scores": self.scores,
        }

    def result(self) -> Message:
        best, line, target = max(self.scores), self.options["skunk_line"], self.options["target"]
        return {
            "scores": self.scores,
            "winners": AnyOrder(seat for seat in (0, 1) if self.scores[seat] == best),
            "detail": {"skunk": best == target and min(self.scores) < line < target},
        }

    def _deal(self) -> None:
        self.deck: list[str] = self.setup["decks"][self.deal]
        self.dealer = self.deal % 2
        self.deal += 1
        self.turn = 1 - self.dealer
        self.hands = [in_order(self.deck[int(seat == self.dealer) : 12 : 2]) for seat in (0, 1)]
        self.discarded: list[list[str]] = [[], []]
        self.pile: list[list[Any]] = []
        self.played: list[list[Any]] = []
        self.said_go: set[int] = set()
        self.phase = "discard"

    def _discard(self, seat: int, cards: list[str]) -> None:
        self.discarded[seat] = cards
        if all(self.discarded):
            self.phase = "play"
            self.kept = list(self.hands)
            self._peg(self.dealer, 2 if self.deck[12][0] == "J" else 0)

    def _pile(self) -> list[str]:
        return [card for _, card in self.pile]

    def _playable(self, seat: int) -> list[str]:
        return [card for card in self.hands[seat] if _count([*self._pile(), card]) <= 31]

    def _is_in_count(self, seat: int) -> bool:
        return bool(self.hands[seat]) and seat not in self.said_go

    def _play(self, seat: int, card: str) -> None:
        self.played.append([seat, card])
        if card == "go":
            self.said_go.add(seat)
        else:
            self.pile.append([seat, card])
            self._peg(seat, pegs(self._pile()))
        self.turn = 1 - seat if self._is_in_count(1 - seat) else seat
        must_act = self._is_in_count(self.turn) and (
            self._playable(self.turn) or self._is_in_count(1 - self.turn)
        )
        if not must_act or _count(self._pile()) == 31:
            self._end_count()

    def _end_count(self) -> None:
        last, _ = self.pile[-1]
        self._peg(last, 0 if _count(self._pile()) == 31 else 1)
        self.pile, self.said_go = [], set()
        self.turn = 1 - last if self.hands[1 - last] else last
        if any(self.hands):
            return
        crib = in_order(self.discarded[0] + self.discarded[1])
        self.shows = [
            {"seat": 1 - self.dealer, "crib": False, "cards": self.kept[1 - self.dealer]},
            {"seat": self.dealer, "crib": False, "cards": self.kept[self.dealer]},
            {"seat": self.dealer, "crib": True, "cards": crib},
        ]
        self._go_on_with_the_show()

    def _go_on_with_the_show(self) -> None:
        while self.shows and not self.options.get("muggins"):
            self._show(claimed=None)
        if self.shows:
            self.turn = self.shows[0]["seat"]
        elif self.deal == self.options["hands"]:
            self.phase = "over"
        else:
            self._deal()

    def _show(self, claimed: int | None) -> None:
        show = self.shows.pop(0)
        scoring = list(show_items(show["cards"], self.deck[12], show["crib"]))
        points = sum(worth for _, _, worth in scoring)
        self.events.append({
            "kind": "show", **show, "points": points,
            "items": [{"name": name, "cards": cards, "points": n} for name, cards, n in scoring],
        })  # fmt: skip
        pegged = points if claimed is None else min(claimed, points)
        self._peg(show["seat"], pegged)
        self._peg(1 - show["seat"], points - pegged)

    def _peg(self, seat: int, points: int) -> None:
        self.scores[seat] = min(self.scores[seat] + points, self.options["target"])
        if self.scores[seat] == self.options["target"]:
            raise _Won
