"""The words of a hint: what the best move does, and the figures that favour it over another move.

A hint compares the best move with the one that a novice would play. If that is not clearly worse,
it takes another move that is. It gives the reason that explains most of the gap between their
playouts.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from parlour_bots.hearts.bitboards import NOBODY, cards_in
from parlour_bots.hearts.evaluation import (
    RIVAL_MOON_PENALTY,
    Booleans,
    Floats,
    PlayoutResults,
    win_weight,
)
from parlour_bots.hearts.search import Search
from parlour_engine.games.hearts.tricks import (
    JACK_OF_DIAMONDS,
    MOON,
    PASSES,
    QUEEN_OF_SPADES,
    SEATS,
    card_points,
)
from parlour_protocol.cards import PACK, RANK_NAMES, SUIT_NAMES, Card, card_name
from parlour_protocol.games.hearts import HeartsView, trick_winner
from parlour_protocol.wording import listed

# A smaller gap, in points, is within the noise of the playouts.
_MIN_CLEAR_GAP = 0.3
# Measured against the table's mean, a moon is this much better for the shooter than taking nothing,
# and as much worse for each of the others.
_MOON_SWING = MOON / 2
_PLACES = {1: "on your left", 2: "across from you", 3: "on your right"}

Reason: TypeAlias = tuple[float, str]
"""How many points of the gap it accounts for, and its words."""


def explain(search: Search, ranking: Sequence[int], novice_move: int) -> str:
    view, seat, (move, *others) = search.view, search.seat, ranking
    gone = {card for trick in view.tricks for _, card in trick}
    if not any(card_points(card, view.options) for card in set(PACK) - gone):
        return "All the points have been taken, so it makes no difference which card you play."
    if not others:
        return "No card still in play lies between yours, so it makes no difference which you play."
    best, description = search.playout_results(move), _describe_move(cards_in(move), view, seat)
    for other in dict.fromkeys(
        each for each in (novice_move, others[0], others[-1]) if each != move
    ):
        worse, cards = search.playout_results(other), cards_in(other)
        comparison = _Comparison(best, worse, cards, view, seat)
        gap = max((worse.cost - best.cost).mean(), comparison.saving)
        if gap >= _MIN_CLEAR_GAP and (reasons := comparison.reasons()):
            return f"{description}: {max(reasons)[1]}{_note_on_other_hands(cards[0], view, seat)}."
    return f"{description}, though there is little to choose: {comparison.summary()}."


class _Comparison:
    """Compares the playouts of the best move with those of one alternative."""

    def __init__(
        self,
        best: PlayoutResults,
        worse: PlayoutResults,
        alternative: Sequence[Card],
        view: HeartsView,
        seat: int,
    ) -> None:
        self.best, self.worse, self.view, self.seat = best, worse, view, seat
        if view.phase == "pass":
            self.instead = f"if you pass {' '.join(alternative)}"
        else:
            self.instead = f"with the {card_name(*alternative)}"
        self.deal_reasons = [*self._moon_reasons(), *self._card_reasons()]
        self.saving = sum(points for points, _ in self.deal_reasons)

    def summary(self) -> str:
        ours, theirs = self._points_of(self.seat)
        if win_weight(self.view) and ours > theirs:
            return self._win_rates()
        return f"you average {ours:z.1f} points this deal, against {theirs:z.1f} {self.instead}"

    def reasons(self) -> list[Reason]:
        """The reasons whose figures, once rounded for display, favour the best move."""
        reasons = [(points, words) for points, words in self.deal_reasons if points > 0]
        gain = win_weight(self.view) * (_share(self.best.win) - _share(self.worse.win))
        # Saving points helps to win as well, so the game is the reason only for what it adds.
        return [*reasons, (gain - 2 * self.saving, self._game_reason())] if gain > 0 else reasons

    def _moon_reasons(self) -> Iterator[Reason]:
        for player in range(SEATS):
            more, rates = self._compare_rates(
                self.best.shooter == player, self.worse.shooter == player
            )
            if player == self.seat:
                yield more * _MOON_SWING, f"you shoot the moon {rates}"
            else:
                who = _player(player, self.seat)
                yield -more * (_MOON_SWING + RIVAL_MOON_PENALTY), f"{who} shoots the moon {rates}"

    def _card_reasons(self) -> Iterator[Reason]:
        """What the seat takes in the deals where nobody shoots the moon."""
        both = (self.best, self.worse)
        hearts = [(each.points[:, self.seat] * (each.shooter == NOBODY)).mean() for each in both]
        for card, takers in (
            (QUEEN_OF_SPADES, (self.best.queen_taker, self.worse.queen_taker)),
            (JACK_OF_DIAMONDS, (self.best.jack_taker, self.worse.jack_taker)),
        ):
            value = card_points(card, self.view.options)
            ours, theirs = (
                (taker == self.seat) & (each.shooter == NOBODY)
                for taker, each in zip(takers, both, strict=True)
            )
            hearts = [hearts[0] - value * ours.mean(), hearts[1] - value * theirs.mean()]
            more, rates = self._compare_rates(ours, theirs)
            yield -more * value, f"the {card_name(card)} falls to you {rates}"
        taken = f"you take {hearts[0]:z.1f} hearts on average, against {hearts[1]:z.1f}"
        yield round(hearts[1], 1) - round(hearts[0], 1), f"{taken} {self.instead}"

    def _game_reason(self) -> str:
        best, worse, scores = self.best, self.worse, self.view.scores
        wins, would_win = _share(best.win), _share(worse.win)
        more, rates = self._compare_rates(
            *(each.game_over & (each.win == 0) for each in (best, worse))
        )
        if -more > wins - would_win:
            return f"this deal ends the game with you losing {rates}"
        leader = min(set(range(SEATS)) - {self.seat}, key=scores.__getitem__)
        ours, theirs = self._points_of(leader)
        if ours - theirs < 1:
            return self._win_rates()
        title = "the leader" if scores[leader] < scores[self.seat] else "your nearest rival"
        return (
            f"{title}, {_PLACES[(leader - self.seat) % SEATS]}, averages {ours:z.1f} points this"
            f" deal, against {theirs:z.1f} {self.instead}, and your chance of winning is"
            f" {wins:.0%}, not {would_win:.0%}"
        )

    def _win_rates(self) -> str:
        return "you win the game " + self._compare_rates(self.best.win, self.worse.win)[1]

    def _points_of(self, player: int) -> tuple[float, float]:
        return self.best.points[:, player].mean(), self.worse.points[:, player].mean()

    def _compare_rates(
        self, best: Booleans | Floats, worse: Booleans | Floats
    ) -> tuple[float, str]:
        """How much more often something happens after the best move, and both shares in words."""
        ours, theirs = _share(best), _share(worse)
        return ours - theirs, f"{ours:.0%} of the time, against {theirs:.0%} {self.instead}"


def _share(outcomes: Booleans | Floats) -> float:
    """To the nearest percent, which is all that a hint shows."""
    return round(float(outcomes.mean()), 2)


def _player(player: int, seat: int) -> str:
    return "the player " + _PLACES[(player - seat) % SEATS]


def _describe_move(cards: Sequence[Card], view: HeartsView, seat: int) -> str:
    keeps_queen = QUEEN_OF_SPADES in view.hand and QUEEN_OF_SPADES not in cards
    if view.phase == "pass":
        left = {card[1] for card in view.hand if card not in cards}
        emptied = sorted({SUIT_NAMES[card[1]] + "s" for card in cards if card[1] not in left})
        passing = f"Empty your {listed(emptied)}" if emptied else "Pass these"
        return f"{passing} and keep the queen" if keeps_queen else passing
    (card,) = cards
    if not view.trick:
        return f"Lead the {card_name(card)}"
    winner = trick_winner(view.trick)
    winning = dict(view.trick)[winner]
    if card[1] != winning[1]:
        holds = keeps_queen and (view.tricks or view.options.first_trick_points)
        return f"Throw the {card_name(card)}" + (" and hold the queen" if holds else "")
    if trick_winner([*view.trick, (seat, card)]) == winner:
        return f"Duck under the {RANK_NAMES[winning[0]]}"
    verb = "Take the trick" if len(view.trick) == SEATS - 1 else "Go up"
    return f"{verb} with the {RANK_NAMES[card[0]]}"


def _note_on_other_hands(alternative: Card, view: HeartsView, seat: int) -> str:
    """A remark in brackets on the hands that would play to the trick after the other card."""
    suit = alternative[1]
    waiting = {(seat + place) % SEATS for place in range(1, 4 - len(view.trick))}
    if view.trick and view.trick[0][1][1] != suit:
        return ""
    for trick in view.tricks:
        for player, card in trick:
            if player in waiting and trick[0][1][1] == suit != card[1]:
                return f" ({_player(player, seat)} has no {SUIT_NAMES[suit]}s)"
    played = (card for trick in (*view.tricks, view.trick) for _, card in trick)
    if suit == "S" and QUEEN_OF_SPADES in view.passed and QUEEN_OF_SPADES not in played:
        return f" (you passed the queen to {_player(seat + PASSES[view.direction], seat)})"
    return ""
