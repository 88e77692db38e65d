"""Why the expert chose a move: what it does, and the figures that set it apart from a rival.

The rival is the move that a novice would make, if that is clearly worse, and otherwise another that
is. The reason given is the one that accounts for most of the gap between their playouts.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from parlour_bots.hearts.deals import NOBODY, cards_of
from parlour_bots.hearts.search import Search
from parlour_bots.hearts.stakes import RUNAWAY, Endings, Flags, Floats, stake
from parlour_engine.games.hearts.tricks import (
    JACK_OF_DIAMONDS,
    MOON,
    PASSES,
    QUEEN_OF_SPADES,
    SEATS,
    card_points,
    trick_winner,
)
from parlour_protocol.cards import PACK, RANK_NAMES, SUIT_NAMES, Card, card_name
from parlour_protocol.games.hearts import HeartsView
from parlour_protocol.wording import listed

# A smaller gap, in points, is within the noise of the playouts.
_CLEAR = 0.3
# Measured against the table's mean, a moon is this much better for the shooter than taking nothing,
# and as much worse for each of the others.
_MOON_SWING = MOON / 2
_PLACES = {1: "on your left", 2: "across from you", 3: "on your right"}

Reason: TypeAlias = tuple[float, str]
"""How many points of the gap it accounts for, and its words."""


def explain(search: Search, ranking: Sequence[int], obvious: int) -> str:
    view, seat, (move, *others) = search.view, search.seat, ranking
    gone = {card for trick in view.tricks for _, card in trick}
    if not any(card_points(card, view.options) for card in set(PACK) - gone):
        return "All the points have been taken, so it makes no difference which card you play."
    if not others:
        return "No card still in play lies between yours, so it makes no difference which you play."
    best, doing = search.endings(move), _what_it_does(cards_of(move), view, seat)
    for other in dict.fromkeys(each for each in (obvious, others[0], others[-1]) if each != move):
        worse, cards = search.endings(other), cards_of(other)
        rivalry = _Rivalry(best, worse, cards, view, seat)
        gap = max((worse.cost - best.cost).mean(), rivalry.saving)
        if gap >= _CLEAR and (reasons := rivalry.reasons()):
            return f"{doing}: {max(reasons)[1]}{_reading(cards[0], view, seat)}."
    return f"{doing}, though there is little to choose: {rivalry.summary()}."


class _Rivalry:
    def __init__(
        self, best: Endings, worse: Endings, rival: Sequence[Card], view: HeartsView, seat: int
    ) -> None:
        self.best, self.worse, self.view, self.seat = best, worse, view, seat
        if view.phase == "pass":
            self.instead = f"if you pass {' '.join(rival)}"
        else:
            self.instead = f"with the {card_name(*rival)}"
        self.in_the_deal = [*self._moons(), *self._cards()]
        self.saving = sum(points for points, _ in self.in_the_deal)

    def summary(self) -> str:
        ours, theirs = self._points_of(self.seat)
        if stake(self.view) and ours > theirs:
            return self._wins()
        return f"you average {ours:z.1f} points this deal, against {theirs:z.1f} {self.instead}"

    def reasons(self) -> list[Reason]:
        """Only those whose figures, as they are shown, favour the best move."""
        reasons = [(points, words) for points, words in self.in_the_deal if points > 0]
        gain = stake(self.view) * (_share(self.best.win) - _share(self.worse.win))
        # Saving points helps to win as well, so the game is the reason only for what it adds.
        return [*reasons, (gain - 2 * self.saving, self._game())] if gain > 0 else reasons

    def _moons(self) -> Iterator[Reason]:
        for player in range(SEATS):
            more, often = self._often(self.best.shooter == player, self.worse.shooter == player)
            if player == self.seat:
                yield more * _MOON_SWING, f"you shoot the moon {often}"
            else:
                who = _player(player, self.seat)
                yield -more * (_MOON_SWING + RUNAWAY), f"{who} shoots the moon {often}"

    def _cards(self) -> Iterator[Reason]:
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
            more, often = self._often(ours, theirs)
            yield -more * value, f"the {card_name(card)} falls to you {often}"
        taken = f"you take {hearts[0]:z.1f} hearts on average, against {hearts[1]:z.1f}"
        yield round(hearts[1], 1) - round(hearts[0], 1), f"{taken} {self.instead}"

    def _game(self) -> str:
        best, worse, scores = self.best, self.worse, self.view.scores
        wins, would_win = _share(best.win), _share(worse.win)
        more, often = self._often(*(each.game_over & (each.win == 0) for each in (best, worse)))
        if -more > wins - would_win:
            return f"this deal ends the game with you losing {often}"
        leader = min(set(range(SEATS)) - {self.seat}, key=scores.__getitem__)
        ours, theirs = self._points_of(leader)
        if ours - theirs < 1:
            return self._wins()
        title = "the leader" if scores[leader] < scores[self.seat] else "your nearest rival"
        return (
            f"{title}, {_PLACES[(leader - self.seat) % SEATS]}, averages {ours:z.1f} points this"
            f" deal, against {theirs:z.1f} {self.instead}, and your chance of winning is"
            f" {wins:.0%}, not {would_win:.0%}"
        )

    def _wins(self) -> str:
        return "you win the game " + self._often(self.best.win, self.worse.win)[1]

    def _points_of(self, player: int) -> tuple[float, float]:
        return self.best.points[:, player].mean(), self.worse.points[:, player].mean()

    def _often(self, best: Flags | Floats, worse: Flags | Floats) -> tuple[float, str]:
        """How much more often something happens after the best move, and both shares in words."""
        ours, theirs = _share(best), _share(worse)
        return ours - theirs, f"{ours:.0%} of the time, against {theirs:.0%} {self.instead}"


def _share(outcomes: Flags | Floats) -> float:
    """To the nearest percent, which is all that a hint shows."""
    return round(float(outcomes.mean()), 2)


def _player(player: int, seat: int) -> str:
    return "the player " + _PLACES[(player - seat) % SEATS]


def _what_it_does(cards: Sequence[Card], view: HeartsView, seat: int) -> str:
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


def _reading(rival: Card, view: HeartsView, seat: int) -> str:
    """What is known of the hands that would play to the trick after the rival card, as an aside."""
    suit, waiting = rival[1], {(seat + place) % SEATS for place in range(1, 4 - len(view.trick))}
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
