"""The plans by which a player would avoid points, and how to tell that a move follows one.

A plan fits a pair of moves when the better one follows it and the other does not. That is a fact
about the cards. Whether it is also why the move is better is for the playouts to say: each plan is
offered only for the `causes` that it could bring about.
"""

from collections.abc import Iterator, Sequence

from attrs import frozen

from parlour_bots.hearts.causes import Cause
from parlour_engine.games.hearts.tricks import QUEEN_OF_SPADES, SEATS, trick_points
from parlour_protocol.cards import PACK, RANK_NAMES, SUIT_NAMES, Card, card_name
from parlour_protocol.games.hearts import ORDER, HeartsView, trick_winner
from parlour_protocol.wording import counted, listed

_PLACES = {1: "on your left", 2: "across from you", 3: "on your right"}
_OVER_THE_QUEEN = ("KS", "AS")
# With this many low spades, the queen can usually outlast the spade leads.
_ENOUGH_GUARDS = 4


def player_name(player: int, seat: int) -> str:
    return "the player " + _PLACES[(player - seat) % SEATS]


@frozen
class Choice:
    """The cards that only the better move gives up, and those that only the other does."""

    view: HeartsView
    seat: int
    ours: Sequence[Card]
    theirs: Sequence[Card]
    kept: Sequence[Card]
    """The hand after the better move."""

    def plan(self, cause: Cause) -> str | None:
        """The first plan that fits, when the better move saves the queen or hearts."""
        plans = [*self._for_the_queen()] if cause == "queen" else []
        card, other = self.ours[0], self.theirs[0]
        if self.view.phase == "pass":
            plans += self._in_the_pass()
        elif not self.view.trick:
            plans += self._on_lead(card, other)
        elif card[1] == self.view.trick[0][1][1]:
            plans += self._in_following(card, other, cause)
        else:
            plans += self._in_throwing(card, other)
        return next(iter(plans), None)

    def _for_the_queen(self) -> Iterator[str]:
        is_pass, is_lead = self.view.phase == "pass", not self.view.trick
        guards = [card for card in self.kept if _is_guard(card)]
        is_safe = is_pass or (not is_lead and not self._would_win(self.ours[0]))
        if QUEEN_OF_SPADES in self.ours and is_pass:
            few = f"only {counted(len(guards), 'low spade')}" if guards else "no low spade"
            reason = f": you have {few} to guard her" if len(guards) < _ENOUGH_GUARDS else ""
            yield f"Pass the queen{reason}."
        elif QUEEN_OF_SPADES in self.ours and is_safe:
            yield "Get rid of the queen now, while she is sure to go to somebody else."
        if QUEEN_OF_SPADES in self.theirs and is_pass and guards:
            yield f"Keep the queen: with {counted(len(guards), 'guard')}, she is safest with you."
        elif QUEEN_OF_SPADES in self.theirs and not is_pass and self._would_win(QUEEN_OF_SPADES):
            yield "Hold the queen back: if you play her now, you may well take her yourself."
        queen_is_out = QUEEN_OF_SPADES in self._unseen("S")
        (other, *_), is_exposed = self.theirs, not (is_pass or self._is_last)
        if other in _OVER_THE_QUEEN and queen_is_out and is_exposed and self._would_win(other):
            yield f"Keep the {card_name(other)} back: the queen could be dropped on it."
        high = [RANK_NAMES[card[0]] for card in self.ours if card in _OVER_THE_QUEEN]
        if high and (is_pass or (queen_is_out and not is_lead and (is_safe or self._is_last))):
            yield f"Get rid of the {listed(high)} of spades, which could catch the queen later."
        spends_a_guard = any(map(_is_guard, self.theirs)) and not any(map(_is_guard, self.ours))
        if spends_a_guard and QUEEN_OF_SPADES in self.kept:
            yield "Keep your low spades as guards, so that spade leads cannot force your queen out."
        elif spends_a_guard and is_pass:
            yield "Keep your low spades as guards, in case you are passed the queen."
        elif spends_a_guard and queen_is_out and set(self.kept) & set(_OVER_THE_QUEEN):
            yield "Keep your low spades as guards, so that your high one does not catch the queen."
        flushes = _is_guard(self.ours[0]) and not _is_guard(self.theirs[0])
        if is_lead and not is_pass and queen_is_out and flushes:
            yield "Flush out the queen: a spade below her cannot catch her, and may force her out."

    def _in_the_pass(self) -> Iterator[str]:
        yield from self._voids()
        if min(map(_rank, self.ours)) > max(map(_rank, self.theirs)):
            cards = listed(f"the {card_name(card)}" for card in self.ours)
            yield f"Pass {cards}, which could win tricks that you do not want."

    def _on_lead(self, card: Card, other: Card) -> Iterator[str]:
        suit, rival_suit = card[1], other[1]
        void = self._shown_void(rival_suit)
        if void is not None and self._shown_void(suit) is None and not self._must_lose(other):
            who = player_name(void, self.seat)
            yield f"Stay off {_suit(other)}: {who} has none, and can throw points on them."
        if not self._unseen(rival_suit) and self._beaten_by(card):
            yield f"Stay off {_suit(other)}: nobody else has any, so you would win the trick."
        if self._must_lose(card) and not self._must_lose(other):
            yield f"Get off lead: the {card_name(card)} is sure to lose the trick."
        yield from self._voids()
        yield from self._exit_card(card, other)
        if self._is_low(card) and self._chance_to_win(card) < self._chance_to_win(other):
            yield f"Get off lead: the {card_name(card)} is low enough to lose the trick."
        elif not self._is_low(card) and self._is_fresh(suit) and _rank(card) > _rank(other):
            yield f"Lead a high {SUIT_NAMES[suit]} early, while the others can probably follow."

    def _in_following(self, card: Card, other: Card, cause: Cause) -> Iterator[str]:
        points = trick_points(self.view.trick, self.view.options)
        if not self._would_win(card) and self._would_win(other):
            yield f"Duck under the {RANK_NAMES[self._winning_card[0]]}{self._danger(cause)}."
        elif not self._would_win(card) and _rank(card) > _rank(other):
            keep = f"keep the {RANK_NAMES[other[0]]} to duck with later"
            yield f"Duck with the highest card that you can spare, and {keep}."
        elif self._would_win(card) and _rank(card) > _rank(other):
            is_first = not self.view.tricks and not self.view.options.first_trick_points
            shed = f"Get rid of the {RANK_NAMES[card[0]]} now"
            if card[0] not in "TJQKA":
                yield from self._exit_card(card, other)
            if is_first:
                yield f"{shed}: no points can be thrown on the first trick."
            elif self._is_last and not points:
                yield f"{shed}: you play last, and there are no points in the trick."
            elif self._is_last and self._would_win(other):
                yield f"{shed}: you take this trick either way."
            yield from self._exit_card(card, other)
            if not points and self._is_fresh(card[1]):
                yield f"{shed}, while the others can probably still follow suit."
        elif self._would_win(card) and not self._is_last and self._beaten_by(card):
            yield "Play low, so that somebody after you may still take the trick."

    def _in_throwing(self, card: Card, other: Card) -> Iterator[str]:
        yield from self._voids()
        yield from self._exit_card(card, other)
        if self._chance_to_win(card) > self._chance_to_win(other) and not self._is_low(card):
            yield f"Throw the {card_name(card)}, which could win a trick that you do not want."

    def _voids(self) -> Iterator[str]:
        """Only in a suit that somebody else can still lead."""
        for card in self.ours:
            is_gone = all(each[1] != card[1] for each in self.kept)
            would_stay = all(each[1] != card[1] for each in self.theirs)
            can_be_led = len(self._unseen(card[1])) > (SEATS - 1) * self._is_lead
            if is_gone and would_stay and can_be_led:
                yield f"Void your {_suit(card)}, so that you can throw bad cards when they are led."

    def _exit_card(self, card: Card, other: Card) -> Iterator[str]:
        is_lower = other[1] == card[1] and _rank(other) < _rank(card) and self._is_low(other)
        if is_lower or (self._must_lose(other) and not self._must_lose(card)):
            yield f"Keep the {card_name(other)} as an exit card, to lose a trick when you need to."

    def _danger(self, cause: Cause) -> str:
        """Why the trick is not worth winning."""
        trick, suit = self.view.trick, self.view.trick[0][1][1]
        if any(card == QUEEN_OF_SPADES for _, card in trick):
            return ": the queen is in this trick"
        if (points := trick_points(trick, self.view.options)) > 0:
            return f": this trick already has {counted(points, 'point')} in it"
        if self._is_last:
            return ", so that you do not have to lead"
        if (void := self._shown_void(suit)) is not None:
            who = player_name(void, self.seat)
            return f": {who} has no {_suit(trick[0][1])}, and can throw points on it"
        can_fall = self.view.tricks or self.view.options.first_trick_points
        if cause == "queen" and QUEEN_OF_SPADES in self._unseen("S") and can_fall:
            be_void = "" if suit == "S" else f"be out of {_suit(trick[0][1])}, and "
            return f": somebody after you may {be_void}drop the queen"
        return ", so that you do not have to lead"

    @property
    def _is_lead(self) -> bool:
        return self.view.phase == "play" and not self.view.trick

    @property
    def _is_last(self) -> bool:
        return len(self.view.trick) == SEATS - 1

    @property
    def _winning_card(self) -> Card:
        return dict(self.view.trick)[trick_winner(self.view.trick)]

    def _would_win(self, card: Card) -> bool:
        """Whether it would be the highest card of the trick so far."""
        return trick_winner([*self.view.trick, (self.seat, card)]) == self.seat

    def _unseen(self, suit: str) -> list[Card]:
        played = [card for trick in (*self.view.tricks, self.view.trick) for _, card in trick]
        return [card for card in PACK if card[1] == suit and card not in (*played, *self.view.hand)]

    def _beaten_by(self, card: Card) -> int:
        return sum(ORDER[each] > ORDER[card] for each in self._unseen(card[1]))

    def _chance_to_win(self, card: Card) -> float:
        """Roughly: the share of the others' cards in its suit that are lower."""
        unseen = len(self._unseen(card[1]))
        return 1 - self._beaten_by(card) / unseen if unseen else 1

    def _must_lose(self, card: Card) -> bool:
        return self._chance_to_win(card) == 0

    def _is_low(self, card: Card) -> bool:
        return self._chance_to_win(card) < 1 / 3

    def _is_fresh(self, suit: str) -> bool:
        """Whether the others have enough of a harmless suit that all of them probably have one."""
        is_queen_gone = QUEEN_OF_SPADES not in (*self._unseen("S"), *self.view.hand)
        is_harmless = suit in "CD" or (suit == "S" and is_queen_gone)
        return is_harmless and len(self._unseen(suit)) >= 6 and self._shown_void(suit) is None

    def _shown_void(self, suit: str) -> int | None:
        """A player who is still to play to this trick, and who has failed to follow the suit."""
        waiting = [(self.seat + place) % SEATS for place in range(1, SEATS - len(self.view.trick))]
        for trick in self.view.tricks:
            for player, card in trick:
                if player in waiting and trick[0][1][1] == suit != card[1]:
                    return player
        return None


def _is_guard(card: Card) -> bool:
    return card[1] == "S" and ORDER[card] < ORDER[QUEEN_OF_SPADES]


def _rank(card: Card) -> int:
    return ORDER[card] % 13


def _suit(card: Card) -> str:
    return SUIT_NAMES[card[1]] + "s"
