"""The expert's compiled core: a deal as bitboards, an instinct for playing it, and imagination.

A card is 16 * suit + rank, and a set of cards is an integer with those bits on. The three spare
bits after each suit stop a carry from running into the next.

The *instinct* is a small network, learned by self-play, that gives each card a score. A fact about
the position picks one row of the weights; the rows are added, the negative sums dropped, and the
rest weighed by row 0. It reads only what the seat on play could know, so nobody in a playout
plays as though the hands were open.

The file is long because these functions call one another, and numba's cache does not notice a
change to a callee in another file.
"""

from collections.abc import Callable
from math import exp, prod
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SUIT = (1 << 13) - 1
PACK = sum(SUIT << 16 * suit for suit in range(4))
ALL_HEARTS = SUIT << 16 * HEARTS
TWO_OF_CLUBS = 1
QUEEN = 1 << 16 * SPADES + 10
JACK = 1 << 16 * DIAMONDS + 9
OVER_QUEEN = 0b110 * QUEEN
OVER_JACK = 0b1110 * JACK
NOBODY = -1

# A row of weights is then four vector registers, and all those in use fit a processor's cache.
WIDTH = 32

DEAL = np.dtype(
    [
        # The options, as sets of cards.
        ("jack", "i8"),  # The jack of diamonds, if it counts.
        ("breakers", "i8"),  # The cards that break hearts.
        ("barred", "i8"),  # The cards that may not be thrown on the first trick.
        ("broken", "i8"),  # Whether a heart may be led.
        # The pass.
        ("along", "i8"),  # How many seats along the cards go.
        ("passing", "i8"),
        ("passed", "i8", 4),
        # The play.
        ("hands", "i8", 4),
        ("turn", "i8"),
        ("tricks", "i8"),
        ("gone", "i8"),  # The cards of the finished tricks.
        ("trick", "i8"),
        ("best", "i8"),  # The card that is winning the trick,
        ("winner", "i8"),  # and the seat that played it.
        ("voids", "i8"),  # Bit 4 * suit + seat is on once the seat has failed to follow the suit.
        # The outcome.
        ("points", "i8", 4),
        ("takers", "i8"),  # The set of seats that have taken a scoring card.
        ("queen_taker", "i8"),
        ("jack_taker", "i8"),
        ("luck", "i8"),  # Seeds the choices of a playout.
    ]
)
# The cards that a seat is choosing among, with the instinct's score and chance for each.
CHOICE = np.dtype(
    [("count", "i8"), ("cards", "i8", 13), ("scores", "f4", 13), ("chances", "f4", 13),
     ("situation", "f4", WIDTH)]
)  # fmt: skip

Deal: TypeAlias = Any
"""One record of DEAL. Numba reads its fields as attributes, which no annotation can say."""
Choice: TypeAlias = Any
Deals: TypeAlias = NDArray[np.void]
Weights: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int64]
Facts: TypeAlias = tuple[int, int, int, int, int]
Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing here allocates, and counting references to the arrays would only slow the playouts.
_OPTIONS: dict[str, Any] = {
    "fastmath": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}
_NO_WAY_IN: dict[str, Any] = {"no_cpython_wrapper": True}


def inner(function: Function) -> Function:
    """For compiled callers only, which spares the time to compile a way in from Python."""
    return cast(Function, njit(**_OPTIONS, **_NO_WAY_IN)(function))


def _given_constants(function: Function) -> Function:
    """As `inner`, which would compile it afresh for each constant that it is called with."""
    return register_jitable(**_OPTIONS)(function)


def entry(function: Function) -> Function:
    return cast(Function, njit(cache=True, nogil=True, **_OPTIONS)(function))


def _count_bits(_typing: Any, _cards: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _types, args: builder.ctpop(*args)


def _count_zeros_on_top(_typing: Any, _cards: Any) -> Any:
    def emit(_context: Any, builder: Any, _types: Any, args: Any) -> Any:
        return builder.ctlz(*args, cgutils.false_bit)

    return types.int64(types.int64), emit


size = cast(Callable[[int], int], intrinsic(_count_bits))
_zeros_on_top = cast(Callable[[int], int], intrinsic(_count_zeros_on_top))


@inner
def lowest(cards: int) -> int:
    return size((cards & -cards) - 1)


@inner
def under(cards: int, others: int) -> int:
    """How many of `cards` are below the lowest of `others`."""
    return size(cards & (others & -others) - 1)


@inner
def over(cards: int, others: int) -> int:
    """How many of `cards` are above the highest of `others`."""
    return size(cards >> 64 - _zeros_on_top(others))


@inner
def uniform(seed: int, draw: int) -> float:
    """Number `draw` of a seed's stream, in [0, 1): the SplitMix64 generator."""
    bits = np.uint64(seed) + np.uint64(draw) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float(bits >> np.uint64(11)) / 2.0**53


# The rules.


@inner
def legal(deal: Deal) -> int:
    hand: int = deal.hands[deal.turn]
    if deal.trick:
        allowed = hand & SUIT << (deal.best & 48)
        if not allowed and not deal.tricks:
            allowed = hand & ~deal.barred
    elif not deal.tricks:
        allowed = hand & TWO_OF_CLUBS
    else:
        allowed = hand if deal.broken else hand & ~ALL_HEARTS
    return allowed if allowed else hand


@inner
def distinct(deal: Deal) -> int:
    """The legal cards, keeping only the lowest of those that no live card comes between."""
    allowed, special = legal(deal), QUEEN | deal.jack
    plain = allowed & ~special
    runs = (deal.hands[deal.turn] | deal.gone) & ~special
    kept: int = plain & ~(runs + plain) | allowed & special
    return kept


@inner
def play(deal: Deal, card: int) -> None:
    seat, bit = deal.turn, 1 << card
    if deal.trick and card >> 4 != deal.best >> 4:
        deal.voids |= 1 << 4 * (deal.best >> 4) + seat
    elif not deal.trick or card > deal.best:
        deal.best, deal.winner = card, seat
    deal.hands[seat] &= ~bit
    deal.trick |= bit
    deal.broken |= bit & deal.breakers != 0
    deal.turn = (seat + 1) % 4
    if size(deal.trick) < 4:
        return
    trick, taker = deal.trick, deal.winner
    deal.points[taker] += size(trick & ALL_HEARTS)
    if trick & QUEEN:
        deal.points[taker] += 13
        deal.queen_taker = taker
    if trick & deal.jack:
        deal.points[taker] -= 10
        deal.jack_taker = taker
    if trick & (ALL_HEARTS | QUEEN | deal.jack):
        deal.takers |= 1 << taker
    deal.gone |= trick
    deal.trick, deal.turn, deal.tricks = 0, taker, deal.tricks + 1


@inner
def exchange(deal: Deal) -> None:
    """Hands over the passed cards, and gives the lead to the two of clubs."""
    deal.passing = 0
    for seat in range(4):
        deal.hands[seat] &= ~deal.passed[seat]
        deal.hands[seat] |= deal.passed[(seat - deal.along) % 4]
        if deal.hands[seat] & TWO_OF_CLUBS:
            deal.turn = seat


@inner
def undecided(deal: Deal) -> bool:
    return bool((ALL_HEARTS | QUEEN | deal.jack) & ~deal.gone)


# What the instinct sees. Each group of facts has a row of weights for every mix of their values.

_groups: list[Facts] = []


def _rows_so_far() -> int:
    return 1 + sum(prod(group[1:]) for group in _groups)


def _facts(a: int, b: int, c: int, d: int) -> Facts:
    """Sets rows aside for four facts with so many values each. The last value means "or more"."""
    _groups.append((_rows_so_far(), a, b, c, d))
    return _groups[-1]


@_given_constants
def row(facts: Facts, a: int, b: int, c: int, d: int) -> int:
    first, _, bs, cs, ds = facts
    return first + ((a * bs + min(b, bs - 1)) * cs + min(c, cs - 1)) * ds + min(d, ds - 1)


LEAD, DUCK, DISCARD, PASS, OVERTAKE = range(5)  # Overtaking has a value for each place: 4, 5, 6.
MINE, GONE, IN_TRICK, UNSEEN, PASSED_BEHIND, PASSED_AHEAD = range(6)
NO_POINTS, MY_MOON, SPLIT, SHOOTER_TO_PLAY, SHOOTER_WINNING, SHOOTER_BEATEN = range(6)

_LOW_END = _facts(8, 7, 4, 4)
_HIGH_END = _facts(8, 6, 4, 4)
_STAGE = _facts(6, 13, 2, 1)
_POINTS_GONE = _facts(6, 7, 2, 2)
_TRICK = _facts(4, 4, 3, 4)
_QUEEN = _facts(6, 4, 3, 3)
_JACK = _facts(6, 4, 4, 3)
_CARD = _facts(4, 61, 1, 1)
_HEIGHT = _facts(7, 8, 8, 1)
_LENGTH = _facts(7, 4, 6, 4)
_VOIDS = _facts(7, 4, 9, 3)
_HOLDING = _facts(7, 4, 4, 4)
_DANGER = _facts(7, 8, 6, 2)
_MOON = _facts(7, 8, 6, 2)
_PRIZE = _facts(7, 8, 4, 3)
ROWS = _rows_so_far()


class Outlook(NamedTuple):
    """What the seat on play knows that is the same for all of its cards."""

    hand: int
    unseen: int
    place: int
    """How many cards are in the trick."""
    queen: int
    jack: int
    moon: int


@_given_constants
def _whereabouts(deal: Deal, card: int) -> int:
    """Where the seat on play knows the queen or the jack to be."""
    if deal.hands[deal.turn] & card:
        return MINE
    if deal.trick & card:
        return IN_TRICK
    if not card & ~deal.gone:
        return GONE
    if deal.passing or not deal.passed[deal.turn] & card:
        return UNSEEN
    return PASSED_AHEAD if deal.along + size(deal.trick) < 4 else PASSED_BEHIND


@inner
def _moon(deal: Deal) -> int:
    if size(deal.takers) != 1:
        return SPLIT if deal.takers else NO_POINTS
    shooter = lowest(deal.takers)
    if shooter == deal.turn:
        return MY_MOON
    if (shooter - deal.turn) % 4 + size(deal.trick) < 4:
        return SHOOTER_TO_PLAY
    return SHOOTER_WINNING if shooter == deal.winner else SHOOTER_BEATEN


@inner
def look(deal: Deal) -> Outlook:
    hand = deal.hands[deal.turn]
    unseen = PACK & ~(hand | deal.gone | deal.trick)
    queen, jack = _whereabouts(deal, QUEEN), _whereabouts(deal, deal.jack)
    return Outlook(hand, unseen, size(deal.trick), queen, jack, _moon(deal))


@_given_constants
def _suit_rows(hand: int, unseen: int, suit: int, passing: int) -> tuple[int, int]:
    """How well a holding can lose tricks, and how well it can win them."""
    mine, theirs = hand >> 16 * suit & SUIT, unseen >> 16 * suit & SUIT
    kind, losers = suit + 4 * passing, size(mine) - over(mine, theirs)
    return (
        row(_LOW_END, kind, size(mine), under(theirs, mine), under(theirs, mine & mine - 1) >> 1),
        row(_HIGH_END, kind, size(theirs) + 1 >> 1, over(theirs, mine), losers),
    )


@inner
def situation_rows(deal: Deal, outlook: Outlook) -> tuple[int, ...]:
    hand, unseen, place, queen, jack, moon = outlook
    led = deal.best >> 4 if place else deal.along * deal.passing
    beaters = size(unseen & SUIT << 16 * led & -1 << deal.best) if place else 0
    hearts_gone = size(deal.gone & ALL_HEARTS) + 1 >> 1
    return (
        _suit_rows(hand, unseen, CLUBS, deal.passing)
        + _suit_rows(hand, unseen, DIAMONDS, deal.passing)
        + _suit_rows(hand, unseen, HEARTS, deal.passing)
        + _suit_rows(hand, unseen, SPADES, deal.passing)
    ) + (
        row(_STAGE, moon, deal.tricks, place, 0),
        row(_POINTS_GONE, moon, hearts_gone, size(deal.gone & QUEEN), deal.broken),
        row(_TRICK, place, led, size(deal.trick & ALL_HEARTS), beaters),
        row(_QUEEN, queen, place, size(hand & OVER_QUEEN), size(unseen & OVER_QUEEN)),
        row(_JACK, jack, place, size(unseen & OVER_JACK), size(hand & OVER_JACK)),
    )


@inner
def card_rows(deal: Deal, outlook: Outlook, card: int) -> tuple[int, ...]:
    hand, unseen, place, queen, jack, moon = outlook
    suit, bit = card >> 4, 1 << card
    following = DUCK if card < deal.best else OVERTAKE + place - 1
    stance = (following if suit == deal.best >> 4 else DISCARD) if place else PASS * deal.passing
    mine, theirs = hand >> 16 * suit & SUIT, unseen >> 16 * suit & SUIT
    below = size(theirs & (1 << (card & 15)) - 1)
    above, floor, ceiling = size(theirs) - below, under(theirs, mine), over(theirs, mine)
    # The four suits, then the queen, the jack, and the cards that could catch each.
    kind = 4 if bit == QUEEN else 5 if bit == deal.jack else suit
    kind = 6 if bit & OVER_QUEEN else 7 if bit & 0b1110 * deal.jack else kind
    still_to_play = 0x11 * (0b111 >> place) << deal.turn + 1 >> 4 & 0xF
    return (
        row(_CARD, stance if stance < OVERTAKE else DUCK, card, 0, 0),
        row(_HEIGHT, stance, below, above, 0),
        row(_LENGTH, stance, suit, size(mine) - 1, (below == floor) + 2 * (above == ceiling)),
        row(_VOIDS, stance, suit, size(theirs), size(deal.voids >> 4 * suit & still_to_play)),
        row(_HOLDING, stance, floor, ceiling, size(mine) - over(mine, theirs)),
        row(_DANGER, stance, kind, queen, deal.tricks),
        row(_MOON, stance, kind, moon, above),
        row(_PRIZE, stance, kind, jack, size(deal.trick & ALL_HEARTS)),
    )


@inner
def weigh(weights: Weights, deal: Deal, cards: int, boldness: float, choice: Choice) -> None:
    """Fills in `choice` for the seat on play. The bolder it is, the more it keeps to the best."""
    outlook = look(deal)
    rows = situation_rows(deal, outlook)
    for unit in range(WIDTH):
        total = np.float32(0)
        for index in rows:
            total += weights[index, unit]
        choice.situation[unit] = total
    choice.count, best = size(cards), np.float32(-1e9)
    for place in range(choice.count):
        card, cards = lowest(cards), cards & cards - 1
        own_rows, score = card_rows(deal, outlook, card), np.float32(0)
        for unit in range(WIDTH):
            total = choice.situation[unit]
            for index in own_rows:
                total += weights[index, unit]
            score += max(total, np.float32(0)) * weights[0, unit]
        choice.cards[place], choice.scores[place], best = card, score, max(best, score)
    total = np.float32(0)
    for place in range(choice.count):
        # The floor keeps every card possible, and three of them drawable for a pass.
        choice.chances[place] = exp(np.float32(max(boldness * (choice.scores[place] - best), -12)))
        total += choice.chances[place]
    for place in range(choice.count):
        choice.chances[place] /= total


@inner
def draw(choice: Choice, without: int, number: float) -> int:
    """The card on which a uniform `number` falls, leaving out the set `without`."""
    total, card = 0.0, 0
    for place in range(choice.count):
        total += 0.0 if without >> choice.cards[place] & 1 else choice.chances[place]
    left = number * total
    for place in range(choice.count):
        if left >= 0 and not without >> choice.cards[place] & 1:
            card, left = choice.cards[place], left - choice.chances[place]
    return card


# Looking ahead.

# The expert plays its own later cards as well as it can, and expects the others to be fallible.
_OWN_BOLDNESS = 4.0
_OTHERS_BOLDNESS = 1.0


@entry
def consider(weights: Weights, deals: Deals, choices: Deals) -> None:
    """Fills in the instinct's choice for the seat on play in each deal."""
    for index in range(len(deals)):
        deal = deals[index]
        cards = deal.hands[deal.turn] if deal.passing else distinct(deal)
        weigh(weights, deal, cards, 1.0, choices[index])


@entry
def play_out(weights: Weights, deals: Deals, seat: int, move: int, choices: Deals) -> None:
    """Makes the seat's move, which is a set of cards, in each deal, and plays on to the end.

    A draw belongs to a seat and a trick, so playouts that begin differently share their luck.
    """
    for deal in deals:
        cards = move
        if deal.passing:
            deal.passed[seat] = move
            exchange(deal)
            cards = distinct(deal)
        while undecided(deal):
            card = lowest(cards)
            if size(cards) > 1:
                boldness = _OWN_BOLDNESS if deal.turn == seat else _OTHERS_BOLDNESS
                weigh(weights, deal, cards, boldness, choices[0])
                card = draw(choices[0], 0, uniform(deal.luck, 4 * deal.tricks + deal.turn))
            play(deal, card)
            cards = distinct(deal)


# Reading the other hands.

# Other players are not the instinct. They are taken to choose more loosely, and now and then at
# random, so that no odd play can rule out the true deal.
_LOOSENESS = 0.5
_WHIMS = 0.15

# A place for one of the 39 cards that the other seats held after the pass.
SLOT = np.dtype(
    [
        ("seat", "i8"),
        ("kept", "i8"),  # Whether the seat was dealt this card, rather than passed it.
        ("fits", "i8"),  # The set of cards that could be here.
        ("card", "i8"),  # As a set of one.
        ("trial", "i8"),
    ]
)


@inner
def _chance_of(choice: Choice, card: int, allowed: int) -> float:
    """How likely the seat was to pick this card, or to pick its equal and then this one."""
    place = choice.count - 1
    while choice.cards[place] > card:
        place -= 1
    end = choice.cards[place + 1] if place + 1 < choice.count else 62
    equals = size(allowed & (1 << end) - (1 << choice.cards[place]))
    return float((1 - _WHIMS) * choice.chances[place] / equals + _WHIMS / size(allowed))


@inner
def _replay(
    weights: Weights, deal: Deal, slots: Deals, plays: Integers, seat: int, choice: Choice
) -> float:
    """Deals the trial cards, and plays up to now. Returns how likely the others' moves were."""
    giver = (seat - deal.along) & 3
    dealt, likelihood = deal.passed[giver], 1.0
    for slot in slots:
        deal.hands[slot.seat] |= slot.trial
        deal.passed[(slot.seat - deal.along) & 3] |= 0 if slot.kept else slot.trial
        dealt |= slot.trial if slot.kept and slot.seat == giver else 0
    if deal.along:
        leader, hand = deal.turn, deal.hands[giver]
        deal.turn, deal.hands[giver], deal.passing = giver, dealt, 1
        weigh(weights, deal, dealt, _LOOSENESS, choice)
        for place in range(13):
            if deal.passed[giver] >> choice.cards[place] & 1:
                likelihood *= (1 - _WHIMS) * choice.chances[place] + _WHIMS / 13
        deal.turn, deal.hands[giver], deal.passing = leader, hand, 0
    for card in plays:
        if deal.turn != seat:
            weigh(weights, deal, distinct(deal), _LOOSENESS, choice)
            likelihood *= _chance_of(choice, card, legal(deal))
        play(deal, card)
    return likelihood


@inner
def _stir(slots: Deals, tries: int, seed: int) -> None:
    """Sets the trial cards by swaps, and by turns of three, without which some voids would jam."""
    for slot in slots:
        slot.trial = slot.card
    for attempt in range(tries):
        number = int(uniform(seed, attempt) * 2 * 39**3)
        a, b = slots[number % 39], slots[number // 39 % 39]
        c = slots[number // 39**2 % 39] if number < 39**3 else b
        if c.trial != a.trial and b.trial != a.trial:
            from_a, from_b, from_c = a.trial, b.trial, c.trial
            if from_c & a.fits and from_a & b.fits and (from_b == from_c or from_b & c.fits):
                a.trial, c.trial, b.trial = from_c, from_b, from_a


@entry
def imagine(
    weights: Weights,
    start: Deals,
    slots: Deals,
    plays: Integers,
    seat: int,
    steps: int,
    worlds: Deals,
    choices: Deals,
) -> None:
    """Fills `worlds` with deals as they might stand, each as often as it explains the play so far.

    It is a Metropolis walk of so many `steps` for each world. `start` holds the deal as play began,
    without the other hands, and two more for scratch. The stride shrinks after a refusal and grows
    after a move, so that about a third of the steps are taken.
    """
    likelihood, stride = 0.0, 20.0
    for step in range(len(worlds) * steps):
        seed = int(uniform(start[0].luck, step) * 2**53)
        _stir(slots, int(stride), seed)
        start[1] = start[0]
        trial = _replay(weights, start[1], slots, plays, seat, choices[0])
        taken = trial > likelihood * uniform(seed, -1)
        stride = min(max(stride * (1.04 if taken else 0.98), 2.0), 150.0)
        if taken:
            likelihood, start[2] = trial, start[1]
            for slot in slots:
                slot.card = slot.trial
        worlds[step // steps] = start[2]
