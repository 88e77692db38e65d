"""The wire types of cribbage (options, setup, view, events), and the spelling of actions."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeAlias

from attrs import field, frozen

from parlour_protocol.cards import RANK_NAMES, RANKS, SUITS, Card, read_card
from parlour_protocol.events import Event, PrivateEvent
from parlour_protocol.fields import LEFT_OUT_AT_DEFAULT, Between, Help
from parlour_protocol.games.spec import Deck, GameOptions, GameSetup, GameSpec, GameStats, words_of
from parlour_protocol.wording import listed

ORDER = {card: place for place, card in enumerate(rank + suit for rank in RANKS for suit in SUITS)}
GO = "go"
BEST_SHOW = 29
_NUMBER = re.compile("[0-9]{1,4}")

Plays: TypeAlias = Sequence[tuple[int, Card]]
ItemName: TypeAlias = Literal[
    "fifteen", "pair", "run", "flush", "nobs", "heels", "thirty-one", "go", "last card"
]


def in_order(cards: Iterable[Card]) -> list[Card]:
    """By rank, ace low, and then by suit."""
    return sorted(cards, key=ORDER.__getitem__)


@frozen(cache_hash=True)
class CribbageOptions(GameOptions):
    target: Annotated[int, Between(31, 361), Help("The score that wins the game.")] = 121
    skunk_line: Annotated[
        int, Between(0, 361), Help("A loser below it is skunked. Clubs play 91; 0 for none.")
    ] = 61
    cut_ace: Annotated[
        Literal["high", "low"],
        Help(
            "How an ace ranks in the cut for the first deal.",
            ("an ace loses the cut", "an ace wins the cut, and deals"),
        ),
    ] = "high"
    hands: Annotated[
        int, Between(0, 1000), Help("If above 0, the game also ends after this many deals.")
    ] = 0
    muggins: Annotated[
        bool, Help("You count your own shows, and the other player takes what you miss.")
    ] = field(default=False, metadata=LEFT_OUT_AT_DEFAULT)


@frozen
class CribbageSetup(GameSetup):
    decks: Sequence[Deck] | None = None
    scores: Sequence[Annotated[int, Between(0, 10_000)]] | None = None


@frozen
class Showing:
    """A hand or the crib that lies face up, to be counted."""

    seat: int
    crib: bool
    cards: Sequence[Card]


@frozen(slots=False)
class CribbageView:
    options: CribbageOptions
    phase: Literal["discard", "play", "over"]
    deal: int
    """Counted from 1."""
    dealer: int
    hand: Sequence[Card]
    """The cards still held."""
    discarded: Sequence[Card]
    """The two that this seat gave to the crib."""
    starter: Card | None
    """Null until both have discarded."""
    count: int
    pile: Plays
    """Seat and card, for this count."""
    played: Plays
    """Seat and card, for the whole deal, with "go" for the card where that was said."""
    scores: Sequence[int]
    back_pegs: Sequence[int] = (0, 0)
    """Each seat's score before it last gained. Another server may leave it out."""
    showing: Showing | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """With `muggins`: what must now be claimed."""


@frozen
class Board:
    """All that a picture of the board needs. `skunk_line` is 0 if none applies."""

    target: int
    skunk_line: int
    scores: Sequence[int]
    back_pegs: Sequence[int]


def board_of(view: CribbageView) -> Board:
    target, line = view.options.target, view.options.skunk_line
    return Board(target, line if line < target else 0, view.scores, view.back_pegs)


@frozen(slots=False)
class Item:
    """One reason for points, and the cards that make it."""

    name: ItemName
    cards: Sequence[Card]
    points: int


def item_name(item: Item) -> str:
    """What players call the item, such as `a pair royal`."""
    if item.name == "pair":
        return {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}[len(item.cards)]
    if item.name == "run":
        return f"a run of {RANK_NAMES[str(len(item.cards))]}"
    articles = {"flush": "a ", "nobs": "his ", "heels": "his ", "go": "the ", "last card": "the "}
    return articles.get(item.name, "") + item.name


def reasons_for(items: Iterable[Item]) -> str:
    """The items in words, such as `2 for fifteen and 3 for a run of three`."""
    return listed(f"{item.points} for {item_name(item)}" for item in items)


@frozen
class Cut(Event):
    """Each seat cut a card for the first deal. After a tie there is no `dealer` yet."""

    kind = "cut"
    cards: Sequence[Card]
    dealer: int | None


@frozen
class NewDeal(Event):
    """A deal begins."""

    kind = "deal"
    deal: int
    dealer: int
    board: Board


@frozen
class Dealt(PrivateEvent):
    """The seat's six cards."""

    kind = "dealt"
    cards: Sequence[Card]


@frozen
class Discarded(Event):
    """The seat has laid two cards away to the crib."""

    kind = "discarded"
    seat: int


@frozen
class StarterTurned(Event):
    """Both have discarded, and this card is turned up."""

    kind = "starter"
    card: Card


@frozen(slots=False)
class Played(Event):
    """A card was played, and brought the count to `count`."""

    kind = "played"
    seat: int
    card: Card
    count: int


@frozen
class SaidGo(Event):
    """The seat cannot play, and is out of this count."""

    kind = "go"
    seat: int


@frozen(slots=False)
class Pegged(Event):
    """The seat pegged for the starter, for the card just played or for the end of a count."""

    kind = "pegged"
    seat: int
    points: int
    items: Sequence[Item]
    scores: Sequence[int]


@frozen(slots=False)
class Shown(Event):
    """A hand or the crib, four `cards`, was counted with the starter."""

    kind = "show"
    seat: int
    crib: bool
    cards: Sequence[Card]
    points: int
    items: Sequence[Item]
    starter: Card = ""
    """Another server may leave it out."""
    scores: Sequence[int] = ()
    """With these points added. Another server may leave it out."""
    claimed: int | None = field(default=None, metadata=LEFT_OUT_AT_DEFAULT)
    """With `muggins`: the seat's own count. It pegs the lower of this and `points`."""

    @property
    def pegged(self) -> int:
        return self.points if self.claimed is None else min(self.claimed, self.points)


@frozen
class Muggins(Event):
    """The seat pegged the points that the other one did not claim in the last show."""

    kind = "muggins"
    seat: int
    points: int
    items: Sequence[Item]
    """The items that were most likely missed. A claim is only a number, so this is a guess."""
    scores: Sequence[int]


@frozen
class CribbageDetail:
    skunk: bool
    """Whether the loser was still short of the skunk line when the winner reached the target."""
    board: Board | None = None
    """As the game left it. Another server may leave it out."""


@frozen
class CribbageStats(GameStats):
    """A skunk counts twice in `played` and `won`."""

    skunks_given: int
    skunks_taken: int
    mean_hand: float | None
    best_hand: int | None
    mean_crib: float | None
    best_crib: int | None
    mean_pegging: float | None
    """Points from a deal's play, over the deals that were played to the last card."""
    best_pegging: int | None


def spell(action: str) -> str:
    verb, words = words_of(action)
    if verb == "claim":
        if not (len(words) == 1 and _NUMBER.fullmatch(words[0])):
            raise ValueError("A claim is the points in the show, like 'claim 8'.")
        return f"claim {int(words[0])}"
    if verb not in ("discard", "play", GO):
        raise ValueError("A move in cribbage looks like 'discard 5H KD', 'play 7C' or 'go'.")
    return " ".join([verb, *in_order(map(read_card, words))])


SPEC = GameSpec(
    name="cribbage",
    title="Cribbage",
    summary="Peg fifteens, pairs and runs in a race to 121.",
    rules="""\
Two players race to 121, and the first one there wins on the spot. The lower
cut deals first, with ace high. After that, ace is low and counts 1; jack,
queen and king count 10.

You get six cards and lay two away to the crib, an extra hand for the dealer.
Then the starter is turned up. A jack gives the dealer 2, "for his heels".

THE PLAY. Starting with the non-dealer, take turns to play a card, adding it to
the count, which may not pass 31. If you cannot play, say "go". When neither
can, the count starts again from 0. Your card pegs:
    2          for making the count 15, or 31
    2, 6, 12   as the second, third or fourth of a rank in a row
    3 or more  for a run made by the last cards played, in any order
    1          for the last card of a count that stops short of 31

THE SHOW. The non-dealer's hand is counted, then the dealer's, then the crib,
each with the starter as a fifth card:
    2          for each set of cards that adds up to 15
    2          for each pair
    3 to 5     for each run
    4 or 5     for a hand all of one suit, 5 with the starter (a crib needs 5)
    1          for the jack of the starter's suit, "his nobs"
No hand can make 19, so a hand worth nothing is called "nineteen".
With the option muggins, you claim your own shows. A claim that is too high is
corrected, and the other player pegs any points that you miss.

A loser who has not reached 61 is skunked, and that counts as two games.""",
    seats=(2, 2),
    options=CribbageOptions,
    setup=CribbageSetup,
    view=CribbageView,
    events=(Cut, NewDeal, Dealt, Discarded, StarterTurned, Played, SaidGo, Pegged, Shown, Muggins),
    detail=CribbageDetail,
    stats=CribbageStats,
    spell=spell,
)
