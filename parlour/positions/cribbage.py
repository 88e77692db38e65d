"""Positions in cribbage. The play so far is made up by dealing and playing until it fits."""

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
)
from parlour_engine.chance import Chance
from parlour_engine.games.cribbage.counting import THIRTY_ONE, VALUE
from parlour_engine.games.cribbage.game import SEATS, Cribbage
from parlour_engine.games.cribbage.hidden_cards import (
    cards_played,
    lowest_value_held,
    said_go,
    unseen_cards,
)
from parlour_protocol.cards import PACK, Card
from parlour_protocol.games.cribbage import GO, CribbageSetup, CribbageView, in_order

EXTRA_PARTS = ()
_DEALT, _KEPT = 6, 4
_TRIES = 3000


def check(view: CribbageView, seat: int) -> None:
    require_seats(seat, SEATS, scores=view.scores, back_pegs=view.back_pegs)
    require(view.dealer in range(SEATS), "the `dealer` is seat 0 or 1")
    require(view.phase != "over" and max(view.scores) < view.options.target, "the game is over")
    own, theirs = cards_played(view, seat), cards_played(view, 1 - seat)
    require_cards([*view.hand, *view.discarded, *own, *theirs, *filter(None, [view.starter])])
    if view.phase == "discard":
        require(len(view.hand) == _DEALT, f"a deal has six cards, not {len(view.hand)}")
        is_early = not (view.starter or view.discarded or view.played)
        require(is_early, "the starter and the play come after the discard")
        return
    require(view.starter and len(view.discarded) == 2, "the play needs a starter and two discards")
    kept = len(view.hand) + len(own)
    require(kept == _KEPT, f"a seat keeps four cards, but holds and has played {kept}")
    require(len(theirs) <= _KEPT, "the other seat has played more than four cards")
    require(view.hand or view.showing, "a seat with no cards has no move")
    require(all(play in view.played for play in view.pile), "`played` lacks a card of the `pile`")
    total = sum(VALUE[card] for _, card in view.pile)
    require(view.count == total, f"the `pile` makes a count of {total}, not {view.count}")
    require(total < THIRTY_ONE, f"a count of {total} does not go on")
    is_out = len(theirs) == _KEPT or 1 - seat in said_go(view)
    require(is_out or not view.pile or view.pile[-1][0] != seat, "it is the other seat's turn")
    lowest = lowest_value_held(view, 1 - seat)
    enough = sum(VALUE[card] >= lowest for card in unseen_cards(view)) >= _KEPT - len(theirs)
    require(enough, "the other seat stopped playing when its cards must have fitted")


def complete(start: CribbageView, seat: int, parts: Parts, luck: Random) -> CribbageView:
    if not {"hand", "showing"} & parts.keys():
        raise ValueError("A position in cribbage needs a `hand`, such as hand='5H 5D JS'.")
    given = {"hand": (), **parts}
    shown = cards_in(given.pop("showing", ()))
    require(start.options.muggins or not shown, "a show is claimed only with muggins=True")
    for name in {"hand", "discarded"} & given.keys():
        given[name] = in_order(cards_in(given[name]))
    for name in {"pile", "played"} & given.keys():
        given[name] = plays_in(given[name], seat, SEATS)
    if given.get("starter"):
        given["starter"] = "".join(cards_in(given["starter"]))
    view = changed(start, {"dealer": 1 - seat, "back_pegs": parts.get("scores", (0, 0))} | given)
    require_seats(seat, SEATS)
    if len(view.hand) > _KEPT:
        return view
    script = tuple(view.played or view.pile)
    known = [[card for by, card in script if by == each and card != GO] for each in range(SEATS)]
    known[seat] += [*view.hand, *shown]
    require_cards([*known[0], *known[1], *view.discarded, *filter(None, [view.starter])])
    require(max(map(len, known)) <= _KEPT, "a seat has more than four cards to play")
    total = sum(VALUE.get(card, 0) for _, card in view.pile)
    require(total < THIRTY_ONE, f"a count of {total} does not go on")
    for _ in range(_TRIES):
        dealer = view.dealer if "dealer" in parts else luck.randrange(SEATS)
        game = _dealt(evolve(view, dealer=dealer), seat, known, luck)
        if _play_up_to(game, seat, view, script, known, luck):
            found = game.view(seat)
            if all(getattr(found, n) == getattr(view, n) for n in {"count", "pile"} & parts.keys()):
                return evolve(found, deal=view.deal, scores=view.scores, back_pegs=view.back_pegs)
    raise ValueError(
        "This position cannot be: no play was found that leads to it. Check whose turn it is, and "
        "that the hand has lost a card for each that the seat has played."
    )


def _dealt(view: CribbageView, seat: int, known: Sequence[list[Card]], luck: Random) -> Cribbage:
    """A game at the start of the play, in which the seats hold the cards that are known."""
    named = {*known[0], *known[1], *view.discarded, view.starter}
    pack = [card for card in luck.sample(PACK, len(PACK)) if card not in named]
    game = Cribbage(SEATS, view.options, CribbageSetup(), Chance(""))
    game.hands = [in_order([*own, *(pack.pop() for _ in range(_KEPT - len(own)))]) for own in known]
    game.discarded = [tuple(in_order([pack.pop(), pack.pop()])) for _ in range(SEATS)]
    game.discarded[seat] = view.discarded or game.discarded[seat]
    game.phase, game.starter = "play", view.starter or pack.pop()
    game.dealer, game.turn = view.dealer, 1 - view.dealer
    return game


def _play_up_to(
    game: Cribbage,
    seat: int,
    view: CribbageView,
    script: Plays,
    known: Sequence[list[Card]],
    luck: Random,
) -> bool:
    """Plays at random until the script's count is due, and then the script. False if it fails."""
    to_play = list(script)
    while game.phase == "play":
        mover, legal = game.turn, game.legal(game.turn)
        is_early = len(game.hands[seat]) > len(known[seat]) or not view.hand
        is_before_script = len(to_play) == len(view.pile) and not view.played
        count_is_open = bool(game.pile) and (bool(to_play) or not view.count)
        if game.showing:
            if mover == seat:
                return True
            moves = [legal[0]]
        elif is_before_script and (is_early or count_is_open):
            moves = [m for m in legal if not view.hand or m.split()[-1] not in known[mover]]
        elif moves := [move for move in legal if [(mover, move.split()[-1])] == to_play[:1]]:
            del to_play[0]
        elif mover == seat and not to_play:
            return not is_early
        else:
            moves = [move for move in legal if move == GO]
        if not moves:
            return False
        game.apply(mover, luck.choice(moves))
    return False
