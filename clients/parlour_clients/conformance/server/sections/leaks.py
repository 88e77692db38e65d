"""Checks that hidden information does not leak.

Each game is played again with only a hidden part changed: the cards, the seed, or a secret move.
Everything that a seat and a watcher receive must be the same both times, including fields and
events that this suite does not know.
"""

import json
import re
from collections.abc import Sequence
from itertools import zip_longest

from parlour_clients.conformance.checks import Failed, Section
from parlour_clients.conformance.patterns import Message, expect, one_of
from parlour_clients.conformance.referees.fixed_setups import BY_RANK, FIVE_PIECES
from parlour_clients.conformance.referees.referee import PACK
from parlour_clients.conformance.server.json_client import act_fields
from parlour_clients.conformance.server.server_under_test import ServerUnderTest

section: Section[ServerUnderTest] = Section(12, "leaks")

_MAY_DIFFER = ("id", "time", "commit")
# How many characters to quote on each side of a difference.
_CONTEXT = 40
# Each observer has a list of replies and a list of pushes.
_LISTS_FOR_EACH = 2


def _swapped(deck: Sequence[str], *swaps: str) -> Message:
    """The fields of a `create` whose deck has each two cards in `swaps` exchanged."""
    other = {a: b for swap in swaps for a, b in (swap.split(), swap.split()[::-1])}
    return {"seed": "leaks", "setup": {"decks": [[other.get(card, card) for card in deck]]}}


def _layout(variant: str, layout: Message) -> Message:
    return {"seed": "leaks", "options": {"variant": variant}, "setup": {"layout": layout}}


class _Observers:
    """Seat 0 and a watcher. A third player creates the table, and holds any other seats."""

    def __init__(self, server: ServerUnderTest, game: str, seats: int) -> None:
        self.creator, self.seat, self.watcher = (server.player() for _ in range(3))
        self._game = game
        self._seats = ["open"] + ["me"] * (seats - 1)

    def compare(
        self, setups: Sequence[Message], moves: Sequence[str], illegal: Sequence[str]
    ) -> None:
        """Plays `moves`, each a seat and an action, with both `setups`. Fails on a difference."""
        _expect_same(*(self._observe(fields, moves, illegal) for fields in setups))

    def compare_choices(
        self, setup: Message, moves: Sequence[str], instead: Sequence[str], illegal: Sequence[str]
    ) -> None:
        """Plays `moves`, and again with each move in `instead` in place of its seat's first."""
        usual = self._observe(setup, moves, illegal)
        for other in instead:
            place = [move[0] for move in moves].index(other[0])
            changed = self._observe(setup, [*moves[:place], other, *moves[place + 1 :]], illegal)
            # Seat 0 knows its own choice, so then only the watcher's messages are compared.
            first = _LISTS_FOR_EACH if other[0] == "0" else 0
            _expect_same(usual[first:], changed[first:])

    def _observe(
        self, fields: Message, moves: Sequence[str], illegal: Sequence[str]
    ) -> list[list[str]]:
        observers = self.seat, self.watcher
        table = self.creator.create(self._game, *self._seats, **fields)
        marks = [len(observer.received) for observer in observers]
        self.watcher.ok("watch", table=table)
        self.seat.ok("join", table=table)
        for number, action in (move.split(" ", 1) for move in moves):
            mover = self.creator if int(number) else self.seat
            prompt = mover.prompt(table, seat=int(number))
            for wrong in illegal if mover is self.seat else ():
                self.seat.refused("illegal_action", "act", **act_fields(prompt, wrong))
            mover.act(prompt, action)
            for observer in observers:
                observer.view(table)
        self.seat.ok("say", table=table, text="That is all.")
        for observer in observers:
            observer.push("event", table=table, kind="say")
        heard = [observer.received[mark:] for observer, mark in zip(observers, marks, strict=True)]
        return [lines for log in heard for lines in _comparable(log, table)]


def _expect_same(first: Sequence[Sequence[str]], second: Sequence[Sequence[str]]) -> None:
    for lines, others in zip(first, second, strict=True):
        for line, other in zip_longest(lines, others, fillvalue="nothing"):
            if line != other:
                place = next(n for n, (a, b) in enumerate(zip_longest(line, other)) if a != b)
                context = other[max(0, place - _CONTEXT) : place + _CONTEXT]
                raise Failed(f"A message depends on what is hidden, at: {context}", line, other)


def _comparable(log: Sequence[Message], table: str) -> list[list[str]]:
    """The replies and the table's pushes, as two lists, since their interleaving can vary."""
    replies = [message for message in log if message["type"] in ("ok", "error")]
    pushes = [m for m in log if m.get("table") == table and m["type"] not in ("ok", "error")]
    return [[_line(message, table) for message in messages] for messages in (replies, pushes)]


def _line(message: Message, table: str) -> str:
    kept = {field: value for field, value in message.items() if field not in _MAY_DIFFER}
    return re.sub(re.escape(table), "TABLE", json.dumps(kept, sort_keys=True), flags=re.IGNORECASE)


@section.check
def hearts_hides_hands_and_passes(server: ServerUnderTest) -> None:
    """If the cards that it cannot see were different, it would get the same messages until
    somebody played differently, apart from table ids, names, `time` and `commit`."""
    passes = ["3 pass 3D 7D JD", "1 pass AD 5D 9D", "0 pass 4D 8D QD", "2 pass 2D 6D TD"]
    plays = ["1 play 2C", "2 play 3C", "3 play 4C", "0 play AC", "0 play 5C", "1 play 6C"]
    # In the pack's own order, seat 1 holds the 4H and JS, seat 2 the 5H and QS, seat 3 the 6H.
    setups = _swapped(PACK), _swapped(PACK, "JS QS", "5H 6H", "4H 2H")
    illegal = ["pass 5C 4H QS", "play QS", "play 6H", "play 2H"]
    observers = _Observers(server, "hearts", 4)
    observers.compare(setups, passes + plays, illegal)
    # Seat 0 gets the cards of seat 3, but not until all have passed.
    others = ["0 pass 3H 7H JH", "1 pass 4H 8H JS", "2 pass 5H 9H QS"]
    observers.compare_choices(setups[0], passes + plays, others, illegal)
    observers.compare_choices(setups[0], passes[:3], ["3 pass 2H 6H TH"], illegal)


@section.check
def cribbage_hides_the_hand_the_crib_and_the_starter(server: ServerUnderTest) -> None:
    """Views, events, legal lists, errors, hints and `turn` numbers depend only on what their
    recipient may know, whether player or watcher."""
    # Seat 1 holds the odd clubs, seat 0 the even ones, and the KC is the starter.
    moves = ["1 discard AC 3C", "0 discard 2C 4C", "1 play 5C", "0 play 6C"]
    illegal = ["discard 2C JC", "play JC", "play KC", "play JH"]
    observers = _Observers(server, "cribbage", 2)
    observers.compare([_swapped(PACK), _swapped(PACK, "9C 5S", "JC JH")], moves, illegal)
    observers.compare([_swapped(PACK), _swapped(PACK, "KC JH")], ["0 discard 2C 4C"], illegal)
    others = ["0 discard TC QC", "1 discard 9C JC"]
    observers.compare_choices(_swapped(PACK), moves, others, illegal)


@section.check
def pairs_hides_the_stock(server: ServerUnderTest) -> None:
    """Views, events, legal lists, errors, hints and `turn` numbers depend only on what their
    recipient may know, whether player or watcher."""
    # Two moves turn up the cards as far as the 6H.
    setups = _swapped(BY_RANK), _swapped(BY_RANK, "6S KD", "7C AH")
    _Observers(server, "pairs", 1).compare(setups, ["0 pair A B"] * 2, ["pair A O", "pair A E"])


@section.check
def gambler_hides_the_spins_to_come(server: ServerUnderTest) -> None:
    """Views, events, legal lists, errors, hints and `turn` numbers depend only on what their
    recipient may know, whether player or watcher."""
    _Observers(server, "gambler", 2).compare([{"seed": "one"}, {"seed": "other"}], [], [])


@section.check
def chess_guess_hides_the_pieces(server: ServerUnderTest) -> None:
    """Views, events, legal lists, errors, hints and `turn` numbers depend only on what their
    recipient may know, whether player or watcher."""
    # Nothing attacks h1 in any of these, and the knight is never on b2.
    moves, illegal = ["0 query h1", "0 guess N b2"], ["guess Q z9"]
    exchanged = {**FIVE_PIECES, "b2": "Q", "d4": "K"}
    elsewhere = {"a3": "K", "b5": "Q", "c7": "R", "e8": "B", "g6": "N"}
    observers = _Observers(server, "chessguess", 1)
    for variant, other in (("classic", exchanged), ("hidden", elsewhere)):
        observers.compare([_layout(variant, FIVE_PIECES), _layout(variant, other)], moves, illegal)


@section.check
def a_hint_knows_no_more_than_its_asker(server: ServerUnderTest) -> None:
    """Views, events, legal lists, errors, hints and `turn` numbers depend only on what their
    recipient may know, whether player or watcher."""
    server.need_house()
    client = server.player()
    rotated = dict(zip(FIVE_PIECES, "QRBNK", strict=True))
    setups = (_layout("classic", layout) for layout in (FIVE_PIECES, rotated))
    one, other = (
        client.hint(client.prompt(client.create("chessguess", "me", **t))) for t in setups
    )
    expect(other, {"action": one["action"], "why": one["why"]}, "the second hint")


@section.check
def a_private_event_goes_to_its_seat_alone(server: ServerUnderTest) -> None:
    """An event with `private: true`, such as cards dealt or received, goes only to its `seat`."""
    others, observer = server.player(), server.player()
    table = others.create("hearts", "open", "me", "me", "me")
    watcher = server.watcher(table)
    observer.ok("join", table=table)
    for client in (observer, others, others, others):
        client.act(client.prompt(table))
    observer.no_push("event", private=True, seat=one_of(1, 2, 3, None))
    others.no_push("event", private=True, seat=0)
    watcher.no_push("event", private=True)
