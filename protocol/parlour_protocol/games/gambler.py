"""The wire types of gambler (options, setup, view, events), and the spelling of actions."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias

from attrs import frozen

from parlour_protocol.events import Event
from parlour_protocol.fields import Between, Help
from parlour_protocol.games.gambler_wheel import BETS, WheelGame
from parlour_protocol.games.spec import GameOptions, GameSetup, GameSpec, GameStats, words_of
from parlour_protocol.wording import listed

Ticket: TypeAlias = tuple[int, int]
Phase: TypeAlias = Literal["turn", "bet", "stake", "over"]


def dollars(amount: int) -> str:
    """Formats an amount of money, such as `$1,200` or `-$30`."""
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


@frozen
class GamblerOptions(GameOptions):
    start: Annotated[int, Between(0, 10_000, 10), Help("The dollars that each starts with.")] = 100
    goal: Annotated[
        int, Between(10, 10_000, 10), Help("The richest wins with more dollars than this.")
    ] = 1000

    def __attrs_post_init__(self) -> None:
        if self.goal <= self.start:
            raise ValueError(f"the goal, {self.goal}, must be above the start, {self.start}")


@frozen
class GamblerSetup(GameSetup):
    # Wide enough for a tie above the highest goal.
    scores: Sequence[Annotated[int, Between(-20_000, 20_000)]] | None = None


@frozen
class GamblerView:
    """Nothing is hidden: every seat and every watcher has the same view."""

    options: GamblerOptions
    phase: Phase
    current: int
    """The spinner. In a sweepstakes, other seats are prompted too."""
    cash: Sequence[int]
    """Dollars, by seat. They can be below zero."""
    ious: Sequence[int]
    """How many IOUs each seat has yet to pay back."""
    tickets: Sequence[Sequence[Ticket]]
    """Each seat's lottery tickets, the lower number first."""
    bets: Mapping[str, int]
    """The seat that has each bet taken so far in a sweepstakes."""
    spins: int = 0
    """How many times the wheel has been spun. Another server need not send it."""


@frozen
class TurnBegun(Event):
    """The seat's turn begins."""

    kind = "turn"
    seat: int


@frozen
class CashChanged(Event):
    """The seat's cash changed by `change`, to `cash`.

    `why` is `loan` or `repayment` (one IOU each), `tickets`, `entry`, or the game that was played.
    """

    kind = "cash"
    seat: int
    change: int
    why: str
    cash: int


@frozen
class TicketsBought(Event):
    """The seat bought these lottery tickets."""

    kind = "tickets"
    seat: int
    tickets: Sequence[Ticket]


@frozen
class WheelSpun(Event):
    """The seat spun the wheel. It stopped at `slot`, from 0 to 35, which shows `game`."""

    kind = "wheel"
    seat: int
    game: WheelGame
    slot: int


@frozen
class FortuneTold(Event):
    """The fortune teller's words to the seat. `game` follows them; if it is null, money does."""

    kind = "fortune"
    seat: int
    message: str
    game: WheelGame | None


@frozen
class BetTaken(Event):
    """The seat took a bet in the sweepstakes."""

    kind = "bet"
    seat: int
    bet: str


@frozen
class Staked(Event):
    """The seat chose its stake in even steven."""

    kind = "stake"
    seat: int
    stake: int


@frozen
class DiceRolled(Event):
    """A roll in `game`, by a seat or (null) for the whole table. `call` says what it comes to."""

    kind = "dice"
    seat: int | None
    dice: Sequence[int]
    game: WheelGame
    call: str


@frozen
class Tied(Event):
    """The best roll was shared, and these seats roll again."""

    kind = "tie"
    seats: Sequence[int]


@frozen
class RaceRun(Event):
    """A whole race: the horse, from 0 to 5, that took each step. Seat n owns horse n."""

    kind = "race"
    steps: Sequence[int]
    winner: int


@frozen
class Standings(Event):
    """The turn is over, and this is what each seat has."""

    kind = "standings"
    cash: Sequence[int]
    ious: Sequence[int]
    tickets: Sequence[Sequence[Ticket]]
    goal: int


@frozen
class GamblerDetail:
    """How many spins the game took, and the IOUs that each seat still had."""

    spins: int
    ious: Sequence[int]


@frozen
class GamblerStats(GameStats):
    biggest_win: int
    """The most dollars gained at once, loans apart."""
    ious_taken: int


def spell_bet(words: Sequence[str]) -> str | None:
    """The bet that the words name, in any letter case and with its letters in any order."""
    name = "".join(words)
    spellings = name.lower(), "".join(sorted(name.upper()))
    return next((spelling for spelling in spellings if spelling in BETS), None)


def spell(action: str) -> str:
    verb, words = words_of(action)
    if verb == "spin" and not words:
        return verb
    if verb == "bet":
        if bet := spell_bet(words):
            return f"bet {bet}"
        raise ValueError(f"A bet is one of {listed(BETS, 'or')}.")
    number = " ".join(words).removeprefix("$")
    if verb in ("buy", "stake") and number.isascii() and number.isdigit():
        return f"{verb} {number.lstrip('0') or 0}"
    raise ValueError("A move in gambler looks like 'spin', 'buy 2', 'bet pair' or 'stake 50'.")


SPEC = GameSpec(
    name="gambler",
    title="Gambler",
    summary="Spin the wheel, and race your friends from $100 to over $1,000.",
    rules="""\
Two to five players start with $100 each. Between turns, whoever alone is the
richest, and has more than $1,000, wins. IOUs do not count, and a tie plays on.

If your turn finds you with $0 or less, the bank lends you $100 for an IOU, as
often as it takes. Otherwise it takes back $110 for each IOU, while you have
$110. Between your turns your cash can go below zero.

You may then buy lottery tickets, at $10 each, and hold up to three. A ticket
is two numbers. It pays $100 if both show among the next lottery's six dice.

Last, you spin the wheel. Its 36 slots hold nineteen games: some for you alone,
some for the whole table, and not all of them kind. Only two ask anything of
you: a bet in the sweepstakes, and a stake in even steven.""",
    seats=(2, 5),
    options=GamblerOptions,
    setup=GamblerSetup,
    view=GamblerView,
    events=(
        TurnBegun,
        CashChanged,
        TicketsBought,
        WheelSpun,
        FortuneTold,
        BetTaken,
        Staked,
        DiceRolled,
        Tied,
        RaceRun,
        Standings,
    ),
    detail=GamblerDetail,
    stats=GamblerStats,
    spell=spell,
)
