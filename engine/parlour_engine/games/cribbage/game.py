"""The rules of cribbage: the cut, the discard, the play and the show."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Literal, Self

from attrs import evolve

from parlour_engine.chance import Chance
from parlour_engine.games.cribbage.counting import (
    RANK,
    THIRTY_ONE,
    VALUE,
    his_heels,
    likeliest_missed,
    pegs,
    playable,
    show,
    worth,
)
from parlour_engine.games.cribbage.hidden_cards import (
    cards_played,
    lowest_value_held,
    said_go,
    unseen_cards,
)
from parlour_engine.games.game import Game, mean, own_part, starting_scores
from parlour_protocol.cards import PACK, Card, card_name, first_repeat
from parlour_protocol.errors import Refusal
from parlour_protocol.events import Event
from parlour_protocol.games.cribbage import (
    BEST_SHOW,
    GO,
    SPEC,
    CribbageDetail,
    CribbageOptions,
    CribbageSetup,
    CribbageStats,
    CribbageView,
    Cut,
    Dealt,
    Discarded,
    Item,
    Muggins,
    NewDeal,
    Pegged,
    Played,
    Plays,
    SaidGo,
    Showing,
    Shown,
    StarterTurned,
    board_of,
    in_order,
)

SEATS = 2
# The same for every show, so that it gives no count away.
CLAIMS = tuple(f"claim {points}" for points in range(BEST_SHOW + 1))


def cut_rank(card: Card, options: CribbageOptions) -> int:
    return RANK["KC"] + 1 if card[0] == "A" and options.cut_ace == "high" else RANK[card]


class Cribbage(Game[CribbageOptions, CribbageSetup, CribbageView]):
    spec = SPEC

    def __init__(
        self, seats: int, options: CribbageOptions, setup: CribbageSetup, chance: Chance
    ) -> None:
        super().__init__(seats, options, setup, chance)
        self.front_pegs = starting_scores(setup.scores, SEATS)
        if max(self.front_pegs) >= options.target:
            raise Refusal("bad_option", "`setup.scores` has already ended the game.")
        self.back_pegs = list(self.front_pegs)
        self.counts_made: list[tuple[int, str, int]] = []
        """Kept for statistics, as (seat, `hand` or `crib` or `pegging`, points)."""
        self.phase: Literal["discard", "play", "over"] = "discard"
        self.deal = 0
        self.dealer = 0
        self._clear_table()

    def _clear_table(self) -> None:
        self.hands: list[list[Card]] = [[], []]
        self.discarded: list[Sequence[Card]] = [(), ()]
        self.starter: Card = ""
        """Face down until both have discarded."""
        self.count = 0
        self.pile: Plays = ()
        self.played: Plays = ()
        self.said_go: set[int] = set()
        self.pegging = [0, 0]
        self.showing: Showing | None = None
        """What waits for a claim. The phase stays `play`, since earlier clients know no other."""
        self.turn = 1 - self.dealer

    def start(self) -> list[Event]:
        cuts = self._cut_for_deal() if self.setup.decks is None else []
        return cuts + self._deal()

    def to_act(self) -> Sequence[int]:
        if self.phase == "discard":
            return [seat for seat in range(SEATS) if not self.discarded[seat]]
        return (self.turn,) if self.phase == "play" else ()

    def legal(self, seat: int) -> Sequence[str]:
        if self.showing:
            return CLAIMS
        if self.phase == "discard":
            return [f"discard {low} {high}" for low, high in combinations(self.hands[seat], 2)]
        return ["play " + card for card in playable(self.hands[seat], self.count)] or [GO]

    def objection(self, seat: int, action: str) -> str:
        verb, *cards = action.split()
        if self.showing:
            return f"You must claim the points in your show, from 0 to {BEST_SHOW}."
        if verb == "claim":
            return "There is no show to claim now."
        if self.phase == "discard":
            if verb != "discard" or len(cards) != 2 or first_repeat(cards):
                return "You must discard two different cards to the crib."
        elif verb != "play" or len(cards) != 1:
            if not self._can_play(seat):
                return "None of your cards fits, so you must say go."
            if verb == GO:
                return "You have a card that fits, so you must play."
            return "You must play one card."
        for card in cards:
            if card not in self.hands[seat]:
                return f"You do not hold the {card_name(card)}."
        too_high = f"The {card_name(cards[0])} would make {self.count + VALUE[cards[0]]}"
        return f"{too_high}, and the count may not pass 31."

    def apply(self, seat: int, action: str) -> list[Event]:
        if self.showing:
            return self._claim(self.showing, CLAIMS.index(action))
        verb, *cards = action.split()
        for card in cards:
            self.hands[seat].remove(card)
        if verb == "discard":
            return self._discard(seat, cards)
        events = self._say_go(seat) if verb == GO else self._play(seat, cards[0])
        return events if self._is_won() else events + self._pass_turn(seat)

    def view(self, seat: int | None) -> CribbageView:
        return CribbageView(
            options=self.options,
            phase=self.phase,
            deal=self.deal,
            dealer=self.dealer,
            hand=() if seat is None else tuple(self.hands[seat]),
            discarded=() if seat is None else self.discarded[seat],
            starter=self.starter if all(self.discarded) else None,
            count=self.count,
            pile=self.pile,
            played=self.played,
            scores=tuple(self.front_pegs),
            back_pegs=tuple(self.back_pegs),
            showing=self.showing,
        )

    def may_know(self, seat: int | None) -> dict[str, object]:
        return {
            "hands": own_part(self.hands, seat),
            "discarded": own_part(self.discarded, seat),
            "starter": self.starter if all(self.discarded) else None,
        }

    def scores(self) -> Sequence[int]:
        return tuple(self.front_pegs)

    def detail(self) -> CribbageDetail:
        board = board_of(self.view(None))
        return CribbageDetail(self._is_won() and min(board.scores) < board.skunk_line, board)

    def games_won(self) -> int:
        return 2 if self.detail().skunk else 1

    def _cut_for_deal(self) -> list[Event]:
        stream = self.chance.stream("cut")
        ties: list[Event] = []
        while True:
            first = stream.choice(PACK)
            cards = first, stream.choice([card for card in PACK if card != first])
            ranks = [cut_rank(card, self.options) for card in cards]
            if ranks[0] != ranks[1]:
                self.dealer = ranks.index(min(ranks))
                return [*ties, Cut(cards, self.dealer)]
            ties.append(Cut(cards, None))

    def _deal(self) -> list[Event]:
        self.deal += 1
        self.phase = "discard"
        self._clear_table()
        deck = self.chance.deck(self.deal, self.setup.decks or ())
        self.hands[1 - self.dealer] = in_order(deck[0:12:2])
        self.hands[self.dealer] = in_order(deck[1:12:2])
        self.starter = deck[12]
        dealt = (Dealt(seat, tuple(hand)) for seat, hand in enumerate(self.hands))
        return [NewDeal(self.deal, self.dealer, board_of(self.view(None))), *dealt]

    def _discard(self, seat: int, cards: Sequence[Card]) -> list[Event]:
        self.discarded[seat] = tuple(cards)
        if not all(self.discarded):
            return [Discarded(seat)]
        self.phase = "play"
        events = [Discarded(seat), StarterTurned(self.starter)]
        if heels := his_heels(self.starter):
            events.append(self._peg(self.dealer, heels))
        return events

    def _play(self, seat: int, card: Card) -> list[Event]:
        self.count += VALUE[card]
        self.pile = (*self.pile, (seat, card))
        self.played = (*self.played, (seat, card))
        events: list[Event] = [Played(seat, card, self.count)]
        if items := pegs([card for _, card in self.pile]):
            events.append(self._peg(seat, items))
        return events

    def _say_go(self, seat: int) -> list[Event]:
        self.said_go.add(seat)
        self.played = (*self.played, (seat, GO))
        return [SaidGo(seat)]

    def _is_in_count(self, seat: int) -> bool:
        """Whether the seat still has cards, and has not said go in this count."""
        return bool(self.hands[seat]) and seat not in self.said_go

    def _can_play(self, seat: int) -> bool:
        return bool(playable(self.hands[seat], self.count))

    def _pass_turn(self, seat: int) -> list[Event]:
        self.turn = 1 - seat if self._is_in_count(1 - seat) else seat
        both_in = self.turn != seat and self._is_in_count(seat)
        if self.count < THIRTY_ONE and (both_in or self._can_play(self.turn)):
            return []
        return self._end_count()

    def _end_count(self) -> list[Event]:
        seat, card = self.pile[-1]
        events: list[Event] = []
        if self.count < THIRTY_ONE:
            events = [self._peg(seat, [Item("go" if any(self.hands) else "last card", (card,), 1)])]
        if self._is_won():
            return events
        self.count, self.pile, self.said_go = 0, (), set()
        self.turn = 1 - seat if self.hands[1 - seat] else seat
        if any(self.hands):
            return events
        self.counts_made += [(seat, "pegging", points) for seat, points in enumerate(self.pegging)]
        return events + self._show(self._shows())

    def _shows(self) -> list[Showing]:
        """The non-dealer's hand, the dealer's, and the crib."""
        shows = []
        for seat in 1 - self.dealer, self.dealer:
            held = [card for player, card in self.played if player == seat and card != GO]
            shows.append(Showing(seat, False, tuple(in_order(held))))
        crib = in_order([*self.discarded[0], *self.discarded[1]])
        return [*shows, Showing(self.dealer, True, tuple(crib))]

    def _claim(self, showing: Showing, claimed: int) -> list[Event]:
        self.showing, events = None, self._count(showing, claimed)
        if self._is_won():
            return events
        shows = self._shows()
        return events + self._show(shows[shows.index(showing) + 1 :])

    def _count(self, showing: Showing, claimed: int | None = None) -> list[Event]:
        seat, crib, cards = showing.seat, showing.crib, showing.cards
        items = tuple(show(cards, self.starter, crib))
        points = worth(items)
        missed = 0 if claimed is None else max(0, points - claimed)
        self._move_pegs(seat, points - missed)
        self.counts_made.append((seat, "crib" if crib else "hand", points))
        shown = Shown(seat, crib, cards, points, items, self.starter, self.scores(), claimed)
        if not missed or self._is_won():
            return [shown]
        self._move_pegs(1 - seat, missed)
        return [shown, Muggins(1 - seat, missed, likeliest_missed(items, missed), self.scores())]

    def _show(self, shows: Sequence[Showing]) -> list[Event]:
        """Counts these shows and deals again. With muggins, it stops to wait for each claim."""
        events: list[Event] = []
        for showing in shows:
            if self.options.muggins:
                self.showing, self.turn = showing, showing.seat
                return events
            events += self._count(showing)
            if self._is_won():
                return events
        if self.deal == self.options.hands:
            self.phase = "over"
            return events
        self.dealer = 1 - self.dealer
        return events + self._deal()

    def _peg(self, seat: int, items: Sequence[Item]) -> Event:
        points = worth(items)
        self._move_pegs(seat, points)
        if self.played:  # His heels come before the play, so they are not pegging.
            self.pegging[seat] += points
        return Pegged(seat, points, tuple(items), self.scores())

    def _move_pegs(self, seat: int, points: int) -> None:
        """Adds points as on a board: the back peg jumps past the front one, and becomes it."""
        if points:
            self.back_pegs[seat] = self.front_pegs[seat]
            self.front_pegs[seat] = min(self.front_pegs[seat] + points, self.options.target)
        if self._is_won():
            self.phase = "over"

    def _is_won(self) -> bool:
        return self.options.target in self.front_pegs

    @classmethod
    def imagine(cls, view: CribbageView, seat: int, chance: Chance) -> Self:
        game = cls(SEATS, view.options, CribbageSetup(), chance)
        game.phase, game.deal, game.dealer = view.phase, view.deal, view.dealer
        game.front_pegs, game.back_pegs = list(view.scores), list(view.back_pegs)
        game.count, game.pile, game.played = view.count, view.pile, view.played
        game.hands[seat], game.discarded[seat] = list(view.hand), view.discarded
        other, pack = 1 - seat, chance.stream("unseen").shuffled(unseen_cards(view))
        if view.starter is None:
            game.hands[other], game.starter = in_order(pack[:6]), pack[6]
            game.turn = 1 - view.dealer
            return game
        lowest, held = lowest_value_held(view, other), 4 - len(cards_played(view, other))
        game.hands[other] = in_order([card for card in pack if VALUE[card] >= lowest][:held])
        # Drawing the hand skipped the low cards, leaving them on top, so shuffle again.
        rest = chance.stream("crib").shuffled(c for c in pack if c not in game.hands[other])
        game.discarded[other] = tuple(in_order(rest[:2]))
        game.starter, game.said_go, game.turn = view.starter, said_go(view), seat
        if view.showing:
            if view.showing.crib:
                thrown = (card for card in view.showing.cards if card not in view.discarded)
                game.discarded[other] = tuple(thrown)
            game.showing = evolve(view.showing, cards=tuple(view.showing.cards))
        return game

    def copy(self) -> Self:
        game = self.shallow_copy()
        game.hands = [list(hand) for hand in self.hands]
        game.discarded, game.said_go = list(self.discarded), set(self.said_go)
        game.front_pegs, game.back_pegs = list(self.front_pegs), list(self.back_pegs)
        game.pegging, game.counts_made = list(self.pegging), list(self.counts_made)
        return game

    def tally(self, seat: int, won: bool, totals: Counter[str]) -> None:
        if self.detail().skunk:
            totals["played"] += 1
            totals["won"] += int(won)
            totals["skunks given" if won else "skunks taken"] += 1
        for scorer, part, points in self.counts_made:
            if scorer == seat:
                totals[f"{part} times"] += 1
                totals[f"{part} points"] += points
                totals[f"{part} best"] = max(totals[f"{part} best"], points)

    @classmethod
    def statistics(cls, totals: Counter[str]) -> CribbageStats:
        return CribbageStats(
            played=totals["played"],
            won=totals["won"],
            skunks_given=totals["skunks given"],
            skunks_taken=totals["skunks taken"],
            mean_hand=mean(totals["hand points"], totals["hand times"]),
            best_hand=totals.get("hand best"),
            mean_crib=mean(totals["crib points"], totals["crib times"]),
            best_crib=totals.get("crib best"),
            mean_pegging=mean(totals["pegging points"], totals["pegging times"]),
            best_pegging=totals.get("pegging best"),
        )
