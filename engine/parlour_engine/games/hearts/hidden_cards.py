"""Works out who may hold the cards that a seat cannot see, and deals them to fit its view."""

from collections.abc import Iterator
from itertools import combinations

from parlour_engine.chance import Stream
from parlour_engine.games.hearts.tricks import PASSES, SEATS, breaks_hearts, playable
from parlour_protocol.cards import Card
from parlour_protocol.games.hearts import ORDER, HeartsView, in_order


def possible_holders(view: HeartsView, seat: int) -> dict[Card, set[int]]:
    """For each card that is neither played nor in the seat's hand, the seats that could hold it."""
    played = {card for trick in (*view.tricks, view.trick) for _, card in trick}
    others = set(range(SEATS)) - {seat}
    holders = {card: set(others) for card in ORDER if card not in played and card not in view.hand}
    for card in set(view.passed) & holders.keys():
        holders[card] = {(seat + PASSES[view.direction]) % SEATS}
    for player, card in _ruled_out(view, list(holders)):
        holders[card].discard(player)
    return holders


def _ruled_out(view: HeartsView, unseen: list[Card]) -> Iterator[tuple[int, Card]]:
    """Yields (seat, card) where holding the card would have made a play by that seat illegal."""
    broken = False
    for number, trick in enumerate((*view.tricks, view.trick)):
        for place, (player, played) in enumerate(trick):
            follows_suit = place and played[1] == trick[0][1][1]
            for card in () if follows_suit else unseen:
                allowed, _ = playable(
                    [played, card], trick[:place], not number, broken, view.options
                )
                if played not in allowed:
                    yield player, card
            broken = broken or breaks_hearts(played, view.options)


def room_in_hands(view: HeartsView, seat: int) -> dict[int, int]:
    """How many cards each of the other seats holds."""
    in_trick = {player for player, _ in view.trick}
    room = {other: 13 - len(view.tricks) - (other in in_trick) for other in range(SEATS)}
    del room[seat]
    return room


def deal_unseen(view: HeartsView, seat: int, stream: Stream) -> list[list[Card]]:
    """Four hands that fit the view: the seat's real hand, and three random ones."""
    holders, room = possible_holders(view, seat), room_in_hands(view, seat)
    hands = [list(view.hand) if other == seat else [] for other in range(SEATS)]
    for card in stream.shuffled(holders):
        # Each seat is weighted by the room left in its hand, as it is in a real shuffle.
        places = [other for other in sorted(holders.pop(card)) for _ in range(room[other])]
        while True:
            taker = stream.choice(places)
            room[taker] -= 1
            if can_be_dealt(holders, room):
                break
            room[taker] += 1
            places = [other for other in places if other != taker]
        hands[taker].append(card)
    return [in_order(hand) for hand in hands]


def can_be_dealt(holders: dict[Card, set[int]], room: dict[int, int]) -> bool:
    """Whether the remaining cards can all be dealt, by Hall's marriage theorem.

    Every group of seats must have room for all the cards that only that group can hold.
    """
    groups = (set(group) for size in (1, 2) for group in combinations(room, size))
    return all(
        sum(map(group.issuperset, holders.values())) <= sum(room[other] for other in group)
        for group in groups
    )
