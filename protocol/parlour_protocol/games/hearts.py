"""The wire types of hearts (options, setup, view, events), and the spelling of actions."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeAlias

from attrs import frozen

from parlour_protocol.cards import SUITS, Card, read_card
from parlour_protocol.events import Event, PrivateEvent
from parlour_protocol.fields import Between, Help
from parlour_protocol.games.spec import Deck, GameOptions, GameSetup, GameSpec, GameStats, words_of

LOW_TO_HIGH = "23456789TJQKA"
ORDER = {
    card: place for place, card in enumerate(rank + suit for suit in SUITS for rank in LOW_TO_HIGH)
}

Direction: TypeAlias = Literal["left", "across", "right", "hold"]
Trick: TypeAlias = Sequence[tuple[int, Card]]


def in_order(cards: Iterable[Card]) -> list[Card]:
    """By suit and then by rank, ace high."""
    return sorted(cards, key=ORDER.__getitem__)


def trick_winner(trick: Trick) -> int:
    """The seat with the highest card of the suit led, so far."""
    winner, highest = trick[0]
    for seat, card in trick:
        if card[1] == highest[1] and ORDER[card] > ORDER[highest]:
            winner, highest = seat, card
    return winner


@frozen
class HeartsOptions(GameOptions):
    target: Annotated[int, Between(1, 1000), Help("The score that ends the game.")] = 100
    hands: Annotated[
        int, Between(0, 1000), Help("If above 0, the game also ends after this many deals.")
    ] = 0
    jack: Annotated[bool, Help("The jack of diamonds scores -10, and a moon needs it.")] = False
    moon: Annotated[
        Literal["add", "subtract"],
        Help(
            "A moon adds 26 to the others, or subtracts 26.",
            ("26 to each of the others", "26 from the one who shoots"),
        ),
    ] = "add"
    break_hearts: Annotated[bool, Help("No heart may be led until one has been played.")] = True
    first_trick_points: Annotated[bool, Help("Points may be thrown on the first trick.")] = False
    queen_breaks: Annotated[bool, Help("The queen of spades breaks hearts too.")] = False


@frozen
class HeartsSetup(GameSetup):
    decks: Sequence[Deck] = ()
    scores: Sequence[Annotated[int, Between(-10_000, 10_000)]] | None = None


@frozen(slots=False)
class HeartsView:
    options: HeartsOptions
    phase: Literal["pass", "play", "over"]
    deal: int
    """Counted from 1."""
    direction: Direction
    """Where this deal's pass goes."""
    hand: Sequence[Card]
    """By suit and then by rank, ace high."""
    passed: Sequence[Card]
    """The seat's own three cards, once it has chosen them."""
    received: Sequence[Card]
    """Empty until all have passed."""
    trick: Trick
    """The trick in progress, as [seat, card] in order of play."""
    tricks: Sequence[Trick]
    """This deal's finished tricks."""
    hearts_broken: bool
    points: Sequence[int]
    """Taken in this deal, by seat."""
    scores: Sequence[int]
    """Of finished deals, by seat."""


@frozen
class NewDeal(Event):
    """A deal begins."""

    kind = "deal"
    deal: int
    direction: Direction


@frozen
class Dealt(PrivateEvent):
    """The seat's thirteen cards."""

    kind = "dealt"
    cards: Sequence[Card]


@frozen
class Passed(Event):
    """The seat has chosen three cards to pass."""

    kind = "passed"
    seat: int


@frozen
class Received(PrivateEvent):
    """All have passed, and these cards came from `giver`."""

    kind = "received"
    giver: int
    cards: Sequence[Card]


@frozen(slots=False)
class Played(Event):
    """A card was played. `breaks` is true of the one that broke hearts."""

    kind = "played"
    seat: int
    card: Card
    breaks: bool


@frozen
class TrickTaken(Event):
    """The seat took the trick, and the points in it."""

    kind = "trick"
    seat: int
    trick: Trick
    points: int


@frozen
class DealScored(Event):
    """A deal added `points` to make `scores`. `moon` is the seat that shot it, if one did."""

    kind = "scored"
    deal: int
    points: Sequence[int]
    scores: Sequence[int]
    moon: int | None


@frozen
class HeartsDetail:
    """The score card: what each finished deal added, by seat."""

    deals: Sequence[Sequence[int]]


@frozen
class HeartsStats(GameStats):
    deals: int
    mean_points: float | None
    """A deal."""
    queens: int
    """Queens of spades taken."""
    moons: int
    """Moons shot."""
    best: int | None
    """The lowest final score of a game that was played out."""


def spell(action: str) -> str:
    verb, words = words_of(action)
    if verb not in ("pass", "play"):
        raise ValueError("A move in hearts looks like 'pass 2C 5D QS' or 'play QS'.")
    return " ".join([verb, *in_order(map(read_card, words))])


SPEC = GameSpec(
    name="hearts",
    title="Hearts",
    summary="Dodge the hearts and the queen of spades, or take them all.",
    rules="""\
Four players get thirteen cards each, and the lowest score wins. Ace is high.

Each deal begins with a pass of three cards: to the left, then across, then to
the right. On every fourth deal you hold what you were dealt.

The two of clubs leads. Follow suit if you can; otherwise throw anything. The
highest card of the suit led takes the trick and leads the next. No points may
be thrown on the first trick, and no heart may be led until one has been
played, unless your hand leaves you no choice.

Each heart that you take costs 1, and the queen of spades 13. Take them all and
you shoot the moon: you score nothing, and the others 26 each.

The game ends after a deal that brings somebody to 100. While the lowest score
is shared, play goes on.""",
    seats=(4, 4),
    options=HeartsOptions,
    setup=HeartsSetup,
    view=HeartsView,
    events=(NewDeal, Dealt, Passed, Received, Played, TrickTaken, DealScored),
    detail=HeartsDetail,
    stats=HeartsStats,
    spell=spell,
)
