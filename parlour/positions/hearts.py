"""Positions in hearts. The tricks that are left out are made up, by trial and error."""

from collections.abc import Sequence
from random import Random

from attrs import evolve

from parlour.positions.parts import (
    Parts,
    Plays,
    cards_in,
    changed,
    plays_in,
    require,
    require_cards,
    require_seats,
    words_in,
)
from parlour_engine.games.hearts.hidden_cards import can_be_dealt, possible_holders, room_in_hands
from parlour_engine.games.hearts.tricks import (
    PASSES,
    SEATS,
    TWO_OF_CLUBS,
    breaks_hearts,
    card_points,
    playable,
    trick_points,
)
from parlour_protocol.cards import PACK, Card
from parlour_protocol.games.hearts import HeartsView, Trick, in_order, trick_winner

EXTRA_PARTS = ("gone", "unseen")
_TRICKS = 13
_TRIES, _TRIES_AT_A_TRICK = 400, 12
_CHANCE_OF_A_VOID = 0.05


def check(view: HeartsView, seat: int) -> None:
    require_seats(seat, SEATS, points=view.points, scores=view.scores)
    require(view.phase != "over", "the game is over")
    require_cards([*view.hand, *(card for _, card in _plays(view))])
    due = _TRICKS - len(view.tricks)
    hand = f"after {len(view.tricks)} tricks a hand has {due} cards, not {len(view.hand)}"
    require(len(view.hand) == due > 0, hand)
    if view.phase == "pass":
        require(not _plays(view), "no card is played before the pass")
        require(view.direction != "hold", "this deal has no pass")
        return
    _check_play(view, seat)
    holders = possible_holders(view, seat)
    for card in (card for card, seats in holders.items() if not seats):
        require(False, f"nobody can hold {card}, after what each has played")
    fits = can_be_dealt(holders, room_in_hands(view, seat))
    require(fits, "the unseen cards do not fit in the hands that could still hold them")


def _check_play(view: HeartsView, seat: int) -> None:
    require(all(len(trick) == SEATS for trick in view.tricks), "a finished trick has four cards")
    require(len(view.trick) < SEATS, "the trick in progress has at most three cards")
    plays = _plays(view)
    opens = plays[0][1] == TWO_OF_CLUBS if plays else TWO_OF_CLUBS in view.hand
    require(opens, "the two of clubs must lead the first trick")
    held = {each: [card for by, card in plays if by == each] for each in range(SEATS)}
    held[seat] += view.hand
    turn, broken = plays[0][0] if plays else seat, False
    for number, trick in enumerate((*view.tricks, view.trick)):
        for place, (player, card) in enumerate(trick):
            require(player == turn in held, f"seat {player} played {card} out of turn")
            allowed, why = playable(held[player], trick[:place], not number, broken, view.options)
            require(card in allowed, f"seat {player} could not play {card}. {why[:-1]}")
            held[player].remove(card)
            turn, broken = (turn + 1) % SEATS, broken or breaks_hearts(card, view.options)
        turn = trick_winner(trick) if len(trick) == SEATS else turn
    require(turn == seat, f"it is the turn of seat {turn}, not of seat {seat}")


def _plays(view: HeartsView) -> list[tuple[int, Card]]:
    return [play for trick in (*view.tricks, view.trick) for play in trick]


def complete(start: HeartsView, seat: int, parts: Parts, luck: Random) -> HeartsView:
    view = _as_given(start, seat, parts)
    gone, unseen = (set(cards_in(parts.get(name, ()))) for name in EXTRA_PARTS)
    require_cards([*view.hand, *(card for _, card in view.trick), *gone, *unseen])
    if "tricks" in parts or view.phase != "play" or len(view.hand) not in range(1, _TRICKS):
        return _finished(view, seat, parts, luck)
    complaint = "This position cannot be: no earlier tricks were found that lead to it."
    for _ in range(_TRIES):
        if tricks := _EarlierTricks(view, seat, parts, luck).make_up():
            try:
                return _finished(evolve(view, tricks=tricks), seat, parts, luck)
            except ValueError as error:
                complaint = str(error)
    raise ValueError(
        f"{complaint} Check that the cards still unseen fit in the other hands, or give `tricks`."
    )


def _as_given(start: HeartsView, seat: int, parts: Parts) -> HeartsView:
    if "hand" not in parts:
        raise ValueError("A position in hearts needs a `hand`, such as hand='QS 2H 9D'.")
    given = {name: part for name, part in parts.items() if name not in EXTRA_PARTS}
    for name in {"hand", "passed", "received"} & given.keys():
        given[name] = in_order(cards_in(given[name]))
    given["trick"] = trick = plays_in(parts.get("trick", ()), seat, SEATS)
    leader, given["tricks"] = trick[0][0] if trick else seat, []
    for cards in reversed(words_in(parts.get("tricks", ()))):
        require(len(words_in(cards)) == SEATS, "each of `tricks` has four cards")
        # The winner of each trick leads the next, which tells who led this one.
        earlier = plays_in(cards, leader - trick_winner(plays_in(cards, 0, SEATS)), SEATS)
        leader = earlier[0][0]
        given["tricks"].insert(0, earlier)
    view = changed(start, given)
    require_seats(seat, SEATS, points=view.points, scores=view.scores)
    require(view.deal > 0, "deals are counted from 1")
    is_won = max(view.scores) >= view.options.target and view.scores.count(min(view.scores)) == 1
    require(not is_won, "these `scores` have ended the game")
    directions = list(PASSES)
    deal = view.deal if "deal" in parts else directions.index(view.direction) + 1
    direction = directions[(deal - 1) % len(directions)]
    is_playing = trick or view.passed or len(view.hand) < _TRICKS or direction == "hold"
    phase = "play" if is_playing and "phase" not in parts else view.phase
    require(view.direction == direction or "direction" not in parts, f"deal {deal} is {direction}")
    return evolve(view, deal=deal, direction=direction, phase=phase)


def _finished(view: HeartsView, seat: int, parts: Parts, luck: Random) -> HeartsView:
    """Adds what follows from the tricks, and the pass."""
    check(view, seat)
    played = [card for _, card in _plays(view)]
    broken = any(breaks_hearts(card, view.options) for card in played)
    points = _points(view, view.tricks)
    require("points" not in parts or points == view.points, f"the tricks give `points` {points}")
    agrees = "hearts_broken" not in parts or broken == view.hearts_broken
    require(agrees, f"after these tricks `hearts_broken` is {broken}")
    require(set(cards_in(parts.get("gone", ()))) <= set(played), "not all of `gone` were played")
    require(set(cards_in(parts.get("unseen", ()))).isdisjoint(played), "some `unseen` were played")
    view = evolve(view, points=points, hearts_broken=broken)
    if view.phase == "pass" or view.direction == "hold":
        require(not (view.passed or view.received), "no cards have been passed in this deal")
        return view
    taker = (seat + PASSES[view.direction]) % SEATS
    own = [*view.hand, *(card for by, card in _plays(view) if by == seat)]
    theirs = [card for by, card in _plays(view) if by == taker]
    maybe = [card for card, seats in possible_holders(view, seat).items() if taker in seats]
    # Cards that have been played come first, since they tell a bot nothing that was not asked for.
    passed = view.passed or tuple(in_order([*theirs, *luck.sample(maybe, len(maybe))][:3]))
    received = view.received or tuple(in_order(own[-3:]))
    require(len({*passed} & {*theirs, *maybe}) == len(passed) == 3, "`passed` went to another seat")
    require(len({*received} & {*own}) == len(received) == 3, "`received` are three of your cards")
    return evolve(view, passed=passed, received=received)


def _points(view: HeartsView, tricks: Sequence[Trick]) -> tuple[int, ...]:
    points = [0] * SEATS
    for trick in tricks:
        points[trick_winner(trick)] += trick_points(trick, view.options)
    return tuple(points)


class _EarlierTricks:
    """One try at the tricks before a position. `check` decides whether they will do."""

    def __init__(self, view: HeartsView, seat: int, parts: Parts, luck: Random) -> None:
        self.view, self.luck, self.has_points = view, luck, "points" in parts
        self.leader = view.trick[0][0] if view.trick else seat
        self.later = [[card for by, card in view.trick if by == each] for each in range(SEATS)]
        """The cards that each seat is known to hold after these tricks."""
        self.later[seat] += view.hand
        self.tricks: list[Plays] = []
        kept = {*view.hand, *(card for _, card in view.trick), *cards_in(parts.get("unseen", ()))}
        require(TWO_OF_CLUBS not in kept, "the two of clubs was led to the first trick")
        self.free = [card for card in luck.sample(PACK, len(PACK)) if card not in kept]
        self.wanted = set(cards_in(parts.get("gone", ())))
        if parts.get("hearts_broken") is False:
            self.free = [card for card in self.free if not breaks_hearts(card, view.options)]
        if self.has_points:
            self._keep_only_the_points_taken()

    def _keep_only_the_points_taken(self) -> None:
        owed = sum(self.view.points)
        worth = {card: card_points(card, self.view.options) for card in self.free}
        for card in sorted(filter(worth.get, self.free), key=lambda card: worth[card] == 1):
            if worth[card] <= owed and (worth[card] == 1 or self.luck.random() < 0.7):
                owed -= worth[card]
                self.wanted.add(card)
            else:
                self.free.remove(card)

    def make_up(self) -> tuple[Plays, ...] | None:
        for to_go in reversed(range(_TRICKS - len(self.view.hand))):
            tries = (self._trick() for _ in range(_TRIES_AT_A_TRICK))
            trick = next((each for each in tries if each and self._suits(each, not to_go)), None)
            if trick is None:
                return None
            self.tricks.append(trick)
            for _, card in trick:
                self.free.remove(card)
        return tuple(self.tricks)

    def _suits(self, trick: Plays, is_last: bool) -> bool:
        winner = trick_winner(trick)
        if self.has_points and not self.view.options.jack:
            taken = _points(self.view, [*self.tricks, trick])
            if taken[winner] > self.view.points[winner]:
                return False
        return winner == self.leader or not is_last

    def _trick(self) -> Plays | None:
        luck, options, tricks = self.luck, self.view.options, self.tricks
        broken = any(breaks_hearts(card, options) for trick in tricks for _, card in trick)
        leader = trick_winner(tricks[-1]) if tricks else luck.randrange(SEATS)
        free = sorted(self.free, key=lambda card: luck.random() / (1 + 9 * (card in self.wanted)))
        trick: Plays = ()
        for player in ((leader + place) % SEATS for place in range(SEATS)):
            voids = {t[0][1][1] for t in tricks if dict(t)[player][1] != t[0][1][1]}
            cards = [card for card in free if card[1] not in voids]
            if trick and luck.random() < _CHANCE_OF_A_VOID * (1 + 4 * bool(self.wanted)):
                cards = [card for card in cards if card[1] != trick[0][1][1]]
            hand = [*cards, *self.later[player]]
            allowed = playable(hand, trick, not tricks, broken, options)[0]
            if not allowed or allowed[0] not in free:
                return None
            free.remove(allowed[0])
            trick += ((player, allowed[0]),)
        return trick
