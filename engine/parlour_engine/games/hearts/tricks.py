"""The rules of a trick in hearts: what may be played, and what it scores."""

from collections.abc import Iterable, Sequence

from parlour_protocol.cards import SUIT_NAMES, Card
from parlour_protocol.games.hearts import ORDER, Direction, HeartsOptions, Trick, trick_winner

SEATS = 4
TWO_OF_CLUBS = "2C"
QUEEN_OF_SPADES = "QS"
JACK_OF_DIAMONDS = "JD"
PENALTY_CARDS = frozenset(card for card in ORDER if card[1] == "H") | {QUEEN_OF_SPADES}
MOON = 26

# How many seats to the left each pass goes. The deals take these directions in this order.
PASSES: dict[Direction, int] = {"left": 1, "across": 2, "right": 3, "hold": 0}


def playable(
    hand: Sequence[Card], trick: Trick, first_trick: bool, broken: bool, options: HeartsOptions
) -> tuple[Sequence[Card], str]:
    """The cards that may be played, and a sentence that says why the others may not."""
    if trick:
        suit = trick[0][1][1]
        if following := [card for card in hand if card[1] == suit]:
            return following, f"You must follow suit: play a {SUIT_NAMES[suit]}."
        if first_trick and not options.first_trick_points:
            harmless = [card for card in hand if card not in PENALTY_CARDS]
            return harmless or hand, "No heart or queen of spades may go on the first trick."
    elif first_trick:
        return [TWO_OF_CLUBS], "The two of clubs must lead the first trick."
    elif options.break_hearts and not broken:
        others = [card for card in hand if card[1] != "H"]
        return others or hand, "Hearts are not broken yet: lead another suit."
    return hand, ""


def breaks_hearts(card: Card, options: HeartsOptions) -> bool:
    return card[1] == "H" or (options.queen_breaks and card == QUEEN_OF_SPADES)


def card_points(card: Card, options: HeartsOptions) -> int:
    if card == QUEEN_OF_SPADES:
        return 13
    if card == JACK_OF_DIAMONDS and options.jack:
        return -10
    return 1 if card[1] == "H" else 0


def trick_points(trick: Trick, options: HeartsOptions) -> int:
    return sum([card_points(card, options) for _, card in trick])


def takers(tricks: Iterable[Trick], cards: Iterable[Card]) -> set[int]:
    """The seats that took any of these cards."""
    wanted = set(cards)
    return {trick_winner(trick) for trick in tricks for _, card in trick if card in wanted}


def shoots_the_moon(tricks: Sequence[Trick], options: HeartsOptions) -> int | None:
    """The seat that took every scoring card of a finished deal, if one did."""
    seats = takers(tricks, PENALTY_CARDS | {JACK_OF_DIAMONDS} if options.jack else PENALTY_CARDS)
    return seats.pop() if len(seats) == 1 else None


def moon_points(shooter: int, options: HeartsOptions) -> list[int]:
    own, others = (0, MOON) if options.moon == "add" else (-MOON, 0)
    return [own if seat == shooter else others for seat in range(SEATS)]
