"""Edge-case positions for each game. Each is given as a condition, and found by random play."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from attrs import Factory, frozen

from parlour.arena.results import Move
from parlour_engine.chance import Stream
from parlour_engine.running_game import GameConfig, RunningGame
from parlour_protocol.cards import PACK, Card
from parlour_protocol.fields import Json
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.pushes import Prompt
from parlour_protocol.registry import GameRegistry

# The rarest position comes up in about one game in ten.
_MOST_GAMES_SEARCHED = 200


@frozen
class Position:
    name: str
    matches: Callable[[Prompt[Any]], object] = lambda prompt: True
    options: Mapping[str, Json] = Factory(dict)
    setup: Mapping[str, Json] | None = None
    seats: int | None = None

    def reach(self, game: str, registry: GameRegistry) -> tuple[GameConfig, Sequence[Move], int]:
        """Returns a game's config, the moves that lead to this position, and the seat to act."""
        seats = self.seats or registry[game].spec.seats[0]
        for attempt in range(_MOST_GAMES_SEARCHED):
            config = GameConfig(game, seats, f"{self.name} {attempt}", self.options, self.setup)
            running, rng = RunningGame("search", registry, config), Stream(config.seed, "moves")
            moves: list[Move] = []
            while running.turns:
                prompt = running.prompt(min(running.turns))
                if self.matches(prompt):
                    return config, moves, prompt.seat
                moves.append(Move(prompt.seat, rng.choice(prompt.legal)))
                running.act(prompt.seat, moves[-1].action)
        raise LookupError(f"Random play does not reach this position in {game}: {self.name}")


def positions(spec: GameSpec) -> Iterator[Position]:
    """Yields the first decision, the game's edge cases if it has any, and each rule variant."""
    yield Position("the first decision")
    yield from _EDGE_CASES.get(spec.name, ())
    for name, option in spec.info().options.items():
        others = [not option.default] if isinstance(option.default, bool) else option.choices or []
        for value in others:
            if value != option.default:
                setting = f"{name}={str(value).lower()}"
                yield Position(f"the opening with {setting}", options={name: value})
                yield Position(f"later on with {setting}", lambda p: p.turn > 9, {name: value})


def _suit(suit: str) -> list[Card]:
    return [card for card in PACK if card[1] == suit]


def _setup_dealing(*hands: Sequence[Card], deal: int = 1) -> dict[str, Json]:
    """The setup that gives the seats these hands in that deal. Cards are dealt one at a time."""
    deck = [card for round in zip(*hands, strict=True) for card in round]
    return {"decks": [[]] * (deal - 1) + [deck]}


def _is_void(prompt: Prompt[Any]) -> bool:
    view = prompt.view
    return bool(view.trick) and all(card[1] != view.trick[0][1][1] for card in view.hand)


def _holds_only_hearts(prompt: Prompt[Any]) -> bool:
    return prompt.view.deal == 4 and all(card[1] == "H" for card in prompt.view.hand)


_CLUBS, _DIAMONDS, _HEARTS, _SPADES = map(_suit, "CDHS")
_ACES_SWAPPED = ["AH", *_CLUBS[1:]], ["AC", *_HEARTS[1:]], _DIAMONDS, _SPADES

_EDGE_CASES: dict[str, Sequence[Position]] = {
    "hearts": (
        Position("passing from a hand of one suit", setup=_setup_dealing(*map(_suit, "DHSC"))),
        Position("passing across", lambda p: p.view.direction == "across"),
        Position("passing right", lambda p: p.view.direction == "right"),
        Position("leading the two of clubs", lambda p: p.view.phase == "play"),
        Position("a deal with no pass", lambda p: p.view.direction == "hold"),
        Position("no clubs on the first trick", lambda p: _is_void(p) and not p.view.tricks),
        Position(
            "nothing but hearts on the first trick",
            _holds_only_hearts,
            setup=_setup_dealing(_CLUBS, _DIAMONDS, _HEARTS, _SPADES, deal=4),
        ),
        Position(
            "on lead with only hearts, before they are broken",
            lambda p: _holds_only_hearts(p) and not (p.view.trick or p.view.hearts_broken),
            setup=_setup_dealing(*_ACES_SWAPPED, deal=4),
        ),
        Position("void, with the queen of spades", lambda p: _is_void(p) and "QS" in p.view.hand),
        Position("last to play to a trick", lambda p: len(p.view.trick) == 3),
        Position("the last card", lambda p: len(p.view.hand) == 1),
        Position("everybody on 99", lambda p: p.view.tricks, setup={"scores": [99] * 4}),
        Position("scores below zero", lambda p: p.view.tricks, setup={"scores": [-26, -10, 0, 5]}),
        Position("the jack has been taken", lambda p: min(p.view.points) < 0, {"jack": True}),
    ),
    "cribbage": (
        Position("discarding to one's own crib", lambda p: p.seat == p.view.dealer),
        Position("discarding to the other's crib", lambda p: p.seat != p.view.dealer),
        Position(
            "discarding from four of a kind and a pair",
            lambda p: p.seat == 1,
            setup=_setup_dealing(["5C", "5D", "5H", "5S", "JC", "JD"], _SPADES[-6:]),
        ),
        Position("leading to an empty pile", lambda p: p.view.phase == "play"),
        Position("go is the only move", lambda p: "go" in p.legal),
        Position("only some cards fit", lambda p: 1 < len(p.legal) < len(p.view.hand)),
        Position("the other has said go", lambda p: p.view.played[-1:] == ((1 - p.seat, "go"),)),
        Position("leading to a second count", lambda p: p.view.played and not p.view.pile),
        Position("the count is 30", lambda p: p.view.count == 30),
        Position("five cards on the pile", lambda p: len(p.view.pile) == 5),
        Position("both on 120", lambda p: p.view.pile, setup={"scores": [120, 120]}),
        Position("the shortest game", lambda p: p.view.pile, {"target": 31}),
        Position("past 121 in a long game", options={"target": 361}, setup={"scores": [350, 200]}),
    ),
    "pairs": (
        Position("only one pair touches", lambda p: len(p.legal) == 1),
        Position("ranks in fours", setup={"decks": [sorted(PACK)]}),
        Position("one card in stock", lambda p: p.view.stock == 1, setup={"decks": [sorted(PACK)]}),
        Position(
            "a grid with gaps", lambda p: len(p.view.grid) < 15, setup={"decks": [sorted(PACK)]}
        ),
        Position("the last pair", lambda p: len(p.view.grid) == 2, setup={"decks": [sorted(PACK)]}),
    ),
    "gambler": (
        Position("no ticket can be bought", lambda p: list(p.legal) == ["spin"]),
        Position("just one more ticket", lambda p: list(p.legal) == ["spin", "buy 1"]),
        Position("the first bet", lambda p: p.view.phase == "bet"),
        Position("the last bet of five", lambda p: len(p.view.bets) == 4, seats=5),
        Position("a stake", lambda p: p.view.phase == "stake"),
        Position("betting in debt", lambda p: p.view.phase == "bet" and p.view.cash[p.seat] < 0),
        Position("owing several IOUs", setup={"scores": [-250, 100]}),
        Position("a tie above the goal", setup={"scores": [1200, 1200]}),
        Position("the fifth seat", lambda p: p.seat == 4, seats=5),
        Position("the highest goal", options={"goal": 10_000}, setup={"scores": [9990, 5000]}),
    ),
    "chessguess": (
        Position("after a miss", lambda p: p.view.misses),
        Position("one piece left", lambda p: len(p.view.found) == 4),
        Position("no square left to query", lambda p: p.legal[0].startswith("guess")),
        Position("one rook found", lambda p: "R" in p.view.found.values(), {"variant": "full"}),
        Position("one hidden piece left", lambda p: len(p.view.found) == 4, {"variant": "hidden"}),
    ),
}
