"""Builds cribbage tables with chosen hands, for tests."""

from parlour_protocol.cards import PACK
from tests.games import new_table, play


def stacked(leader, dealer, starter, scores=(0, 0), **options):
    """A table at its first discard. Seat 0 deals, and hands of fewer than six are filled up."""
    named = f"{leader} {dealer} {starter}".split()
    spare = (card for card in PACK[::-1] if card not in named)
    hands = [cards.split() for cards in (leader, dealer)]
    hands = [hand + [next(spare) for _ in range(6 - len(hand))] for hand in hands]
    deck = [card for pair in zip(*hands, strict=True) for card in pair] + [starter]
    return new_table("cribbage", setup={"decks": [deck], "scores": list(scores)}, **options)


def discard_last_two(table):
    """Each seat throws the last two cards that it was dealt. Returns the events."""
    deck = table.game.setup.decks[0]
    return play(table, f"discard {deck[9]} {deck[11]}", f"discard {deck[8]} {deck[10]}")


def peg(table, plays):
    """Plays cards and go's, such as `4C 6D go`. Returns the events."""
    return play(table, *(word if word == "go" else f"play {word}" for word in plays.split()))


def in_play(leader, dealer, starter, plays="", **arguments):
    """A table at which the first four cards of each hand were kept, and some have been played."""
    table = stacked(leader, dealer, starter, **arguments)
    discard_last_two(table)
    peg(table, plays)
    return table


def open_prompt(table):
    return table.prompt(min(table.turns))
