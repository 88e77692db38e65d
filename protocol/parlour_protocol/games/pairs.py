"""The wire types of pairs (options, setup, view, events), and the spelling of actions."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from parlour_protocol.cards import Card
from parlour_protocol.events import Event
from parlour_protocol.games.spec import Deck, GameOptions, GameSetup, GameSpec, GameStats, words_of
from parlour_protocol.wording import quoted

LETTERS = "ABCDEFGHIJKLMNO"
"""The places of the grid, row by row."""
COLUMNS = 5


@frozen
class PairsOptions(GameOptions):
    """Pairs has no options."""


@frozen
class PairsSetup(GameSetup):
    decks: Sequence[Deck] = ()


@frozen
class PairsView:
    options: PairsOptions
    phase: Literal["play", "over"]
    grid: Sequence[Card]
    """The cards from A on."""
    stock: int
    """How many cards are still to come."""
    removed: Sequence[Card]
    """The cards taken, earliest first."""


@frozen
class LaidOut(Event):
    """The opening grid, and how many cards are left in the stock."""

    kind = "laid"
    grid: Sequence[Card]
    stock: int


@frozen
class Paired(Event):
    """The `cards` at `places` were taken, and `drawn` came off the stock. `grid` is the result."""

    kind = "paired"
    seat: int
    places: Sequence[str]
    cards: Sequence[Card]
    drawn: Sequence[Card]
    grid: Sequence[Card]
    stock: int


@frozen
class PairsDetail:
    """What was left: the grid, and how many cards were never turned."""

    grid: Sequence[Card]
    stock: int
    stuck: bool
    """Whether cards are left and no pair touches, as against a win or a game cut short."""


@frozen
class PairsStats(GameStats):
    mean_cards: float | None
    """Cards taken in a game."""
    streak: int
    """Wins in a row, up to the latest game."""
    best_streak: int
    """The most wins in a row."""


def spell(action: str) -> str:
    verb, words = words_of(action)
    letters = "".join(words).upper()
    if verb != "pair" or len(letters) != 2:
        raise ValueError("A move in pairs names two places, like 'pair A B'.")
    for letter in letters:
        if letter not in LETTERS:
            raise ValueError(f"{quoted(letter)} is not a place: the letters run from A to O.")
    return " ".join([verb, *sorted(letters)])


SPEC = GameSpec(
    name="pairs",
    title="Pairs",
    summary="A patience: clear the pack, two touching cards at a time.",
    rules="""\
Fifteen cards lie face up in three rows of five:

    A B C D E
    F G H I J
    K L M N O

Take any two cards of one rank that touch: side to side, up and down, or corner
to corner. The edges do not wrap round, so E and F do not touch.

The cards that are left close up toward A, keeping their order, and two from
the stock fill the end for as long as it lasts. So every pair that you take
changes which cards touch.

Take all 52 cards and you win. The game ends when no pair touches.""",
    seats=(1, 1),
    options=PairsOptions,
    setup=PairsSetup,
    view=PairsView,
    events=(LaidOut, Paired),
    detail=PairsDetail,
    stats=PairsStats,
    spell=spell,
)
