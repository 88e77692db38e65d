"""The rules of hearts: the pass, the play and the score of each deal."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Literal, Self

from parlour_engine.chance import Chance
from parlour_engine.games.game import Game, mean, own_part, starting_scores
from parlour_engine.games.hearts.hidden_cards import deal_unseen
from parlour_engine.games.hearts.tricks import (
    PASSES,
    QUEEN_OF_SPADES,
    SEATS,
    TWO_OF_CLUBS,
    breaks_hearts,
    moon_points,
    playable,
    shoots_the_moon,
    takers,
    trick_points,
)
from parlour_protocol.cards import PACK, Card, card_name, first_repeat
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.games.hearts import (
    SPEC,
    DealScored,
    Dealt,
    Direction,
    HeartsDetail,
    HeartsOptions,
    HeartsSetup,
    HeartsStats,
    HeartsView,
    NewDeal,
    Passed,
    Played,
    Received,
    Trick,
    TrickTaken,
    in_order,
    trick_winner,
)

_DIRECTIONS = tuple(PASSES)
# Every prompt encodes all of the deal's tricks. Sharing these (seat, card) tuples between tables
# keeps them in the CPU's cache.
_PLAYS = [{card: (seat, card) for card in PACK} for seat in range(SEATS)]


class Hearts(Game[HeartsOptions, HeartsSetup, HeartsView]):
    spec = SPEC
    lowest_wins = True

    def __init__(
        self, seats: int, options: HeartsOptions, setup: HeartsSetup, chance: Chance
    ) -> None:
        super().__init__(seats, options, setup, chance)
        self.totals = starting_scores(setup.scores, SEATS)
        if self._target_ends_game():
            raise Refusal("bad_option", "`setup.scores` has already ended the game.")
        self.score_card: list[Sequence[int]] = []
        self.queens = Counter[int]()
        self.moons = Counter[int]()
        self.phase: Literal["pass", "play", "over"] = "pass"
        self.deal = 0
        self._clear_table()

    def _clear_table(self) -> None:
        self.hands: list[list[Card]] = [[] for _ in range(SEATS)]
        self.passed: list[Sequence[Card]] = [()] * SEATS
        self.received: list[Sequence[Card]] = [()] * SEATS
        self.trick: Trick = ()
        self.tricks: Sequence[Trick] = ()
        self.hearts_broken = False
        self.points = [0] * SEATS
        self.turn = 0

    @property
    def direction(self) -> Direction:
        return _DIRECTIONS[(self.deal - 1) % len(_DIRECTIONS)]

    def start(self) -> list[Event]:
        return self._deal()

    def to_act(self) -> Sequence[int]:
        if self.phase == "pass":
            return [seat for seat in range(SEATS) if not self.passed[seat]]
        return (self.turn,) if self.phase == "play" else ()

    def legal(self, seat: int) -> Sequence[str]:
        if self.phase == "pass":
            return [f"pass {a} {b} {c}" for a, b, c in combinations(self.hands[seat], 3)]
        return ["play " + card for card in self._playable(seat)[0]]

    def is_legal(self, seat: int, action: str) -> bool:
        verb, *cards = action.split(" ")
        if self.phase == "pass":
            held = [card for card in self.hands[seat] if card in cards]
            return verb == "pass" and len(cards) == 3 and cards == held
        return verb == "play" and len(cards) == 1 and cards[0] in self._playable(seat)[0]

    def objection(self, seat: int, action: str) -> str:
        verb, *cards = action.split()
        if self.phase == "pass" and (verb != "pass" or len(cards) != 3 or first_repeat(cards)):
            return "You must pass three different cards."
        if self.phase == "play" and (verb != "play" or len(cards) != 1):
            return "You must play one card."
        for card in cards:
            if card not in self.hands[seat]:
                return f"You do not hold the {card_name(card)}."
        return self._playable(seat)[1]

    def apply(self, seat: int, action: str) -> list[Event]:
        verb, *cards = action.split()
        for card in cards:
            self.hands[seat].remove(card)
        return self._pass(seat, cards) if verb == "pass" else self._play(seat, cards[0])

    def view(self, seat: int | None) -> HeartsView:
        return HeartsView(
            options=self.options,
            phase=self.phase,
            deal=self.deal,
            direction=self.direction,
            hand=() if seat is None else tuple(self.hands[seat]),
            passed=() if seat is None else self.passed[seat],
            received=() if seat is None else self.received[seat],
            trick=self.trick,
            tricks=self.tricks,
            hearts_broken=self.hearts_broken,
            points=tuple(self.points),
            scores=tuple(self.totals),
        )

    def may_know(self, seat: int | None) -> dict[str, object]:
        return {
            "hands": own_part(self.hands, seat),
            "passed": own_part(self.passed, seat),
            "received": own_part(self.received, seat),
        }

    def scores(self) -> Sequence[int]:
        return tuple(self.totals)

    def detail(self) -> HeartsDetail:
        return HeartsDetail(tuple(self.score_card))

    def _playable(self, seat: int) -> tuple[Sequence[Card], str]:
        first_trick = not self.tricks
        return playable(self.hands[seat], self.trick, first_trick, self.hearts_broken, self.options)

    def _deal(self) -> list[Event]:
        self.deal += 1
        self._clear_table()
        deck = self.chance.deck(self.deal, self.setup.decks)
        self.hands = [in_order(deck[seat::SEATS]) for seat in range(SEATS)]
        self.phase = "pass"
        if self.direction == "hold":
            self._begin_play()
        dealt = (Dealt(seat, tuple(hand)) for seat, hand in enumerate(self.hands))
        return [NewDeal(self.deal, self.direction), *dealt]

    def _pass(self, seat: int, cards: Sequence[Card]) -> list[Event]:
        self.passed[seat] = tuple(cards)
        events: list[Event] = [Passed(seat)]
        if all(self.passed):
            for taker in range(SEATS):
                giver = (taker - PASSES[self.direction]) % SEATS
                self.received[taker] = self.passed[giver]
                self.hands[taker] = in_order([*self.hands[taker], *self.passed[giver]])
                events.append(Received(taker, giver, self.passed[giver]))
            self._begin_play()
        return events

    def _begin_play(self) -> None:
        self.phase = "play"
        self.turn = next(seat for seat in range(SEATS) if TWO_OF_CLUBS in self.hands[seat])

    def _play(self, seat: int, card: Card) -> list[Event]:
        breaks = not self.hearts_broken and breaks_hearts(card, self.options)
        self.hearts_broken |= breaks
        self.trick = (*self.trick, _PLAYS[seat][card])
        self.turn = (seat + 1) % SEATS
        played: list[Event] = [Played(seat, card, breaks)]
        return played + self._take_trick() if len(self.trick) == SEATS else played

    def _take_trick(self) -> list[Event]:
        trick, self.trick = self.trick, ()
        self.tricks = (*self.tricks, trick)
        self.turn = trick_winner(trick)
        points = trick_points(trick, self.options)
        self.points[self.turn] += points
        taken: list[Event] = [TrickTaken(self.turn, trick, points)]
        return taken if self.hands[self.turn] else taken + self._score_deal()

    def _score_deal(self) -> list[Event]:
        shooter = shoots_the_moon(self.tricks, self.options)
        points = tuple(self.points if shooter is None else moon_points(shooter, self.options))
        self.totals = [total + more for total, more in zip(self.totals, points, strict=True)]
        self.score_card.append(points)
        self.queens.update(takers(self.tricks, [QUEEN_OF_SPADES]))
        if shooter is not None:
            self.moons[shooter] += 1
        scored = DealScored(self.deal, points, self.scores(), shooter)
        if self._target_ends_game() or self.deal == self.options.hands:
            self.phase = "over"
            return [scored]
        return [scored, *self._deal()]

    def _target_ends_game(self) -> bool:
        return max(self.totals) >= self.options.target and len(self.winners()) == 1

    @classmethod
    def imagine(cls, view: HeartsView, seat: int, chance: Chance) -> Self:
        game = cls(SEATS, view.options, HeartsSetup(), chance)
        game.phase, game.deal, game.turn = view.phase, view.deal, seat
        game.trick, game.tricks, game.hearts_broken = view.trick, view.tricks, view.hearts_broken
        game.points, game.totals = list(view.points), list(view.scores)
        game.passed[seat], game.received[seat] = view.passed, view.received
        game.hands = deal_unseen(view, seat, chance.stream("unseen"))
        return game

    def copy(self) -> Self:
        game = self.shallow_copy()
        game.hands = [list(hand) for hand in self.hands]
        game.passed, game.received = list(self.passed), list(self.received)
        game.points, game.totals = list(self.points), list(self.totals)
        game.score_card = list(self.score_card)
        game.queens, game.moons = self.queens.copy(), self.moons.copy()
        return game

    def tally(self, seat: int, won: bool, totals: Counter[str]) -> None:
        totals["deals"] += len(self.score_card)
        totals["points"] += sum(points[seat] for points in self.score_card)
        totals["queens"] += self.queens[seat]
        totals["moons"] += self.moons[seat]
        # A shorter game would always give a lower score.
        is_full_game = max(self.totals) >= self.options.target >= HeartsOptions().target
        if self.phase == "over" and is_full_game:
            totals["best"] = min(totals.get("best", self.totals[seat]), self.totals[seat])

    @classmethod
    def statistics(cls, totals: Counter[str]) -> HeartsStats:
        return HeartsStats(
            played=totals["played"],
            won=totals["won"],
            deals=totals["deals"],
            mean_points=mean(totals["points"], totals["deals"]),
            queens=totals["queens"],
            moons=totals["moons"],
            best=totals.get("best"),
        )
