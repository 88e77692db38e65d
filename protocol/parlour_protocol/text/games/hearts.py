"""Hearts in text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from parlour_protocol.cards import RANK_NAMES, SUIT_NAMES, Card, cards_or_ranks
from parlour_protocol.events import Event
from parlour_protocol.games.hearts import (
    DealScored,
    Direction,
    HeartsDetail,
    HeartsStats,
    HeartsView,
    NewDeal,
    Played,
    Received,
    Trick,
    TrickTaken,
    trick_winner,
)
from parlour_protocol.games.spec import words_of
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.layout import clipped, columns
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.wording import counted, listed

_SEATS = 4
_TRICKS = 13
_SEATS_ALONG: dict[Direction, int] = {"left": 1, "across": 2, "right": 3}
# Four columns of this width, and the words beside them, fit on a line.
_WIDEST_NAME = 15
_OPENING_LEAD = "play 2C"


class HeartsRenderer(Renderer[HeartsView]):
    how_to_move = """\
Type a card as its rank and suit: qs, 10h or th. To pass, type three: qs as kh.
A rank alone will do where only one such card fits: k."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._cards_in_trick = 0
        """How many cards the trick has."""
        self._points = [0] * _SEATS
        """What each seat has taken in this deal."""

    def narrate(self, event: Event) -> Iterator[Beat]:
        scene = self.scene
        match event:
            case NewDeal(deal, direction):
                self._points = [0] * _SEATS
                passing = "no pass" if direction == "hold" else f"pass {direction}"
                yield Beat(f"\n{scene.paint(f'Deal {deal}: {passing}.', 'bold')}", 2 * (deal > 1))
            case Received(seat, giver, cards) if scene.is_you(seat):
                yield Beat(f"You receive {scene.cards(cards)} from {scene.whom(giver)}.\n")
            case Played(seat, card, breaks):
                verb = "play" if self._cards_in_trick else "lead"
                self._cards_in_trick += 1
                news = " Hearts are broken." if breaks else ""
                wait = 0 if seat in scene.mine else 1
                yield Beat(f"  {scene.does(seat, verb)} {scene.card(card)}.{news}", wait)
            case TrickTaken(seat, trick, points):
                self._cards_in_trick = 0
                yield Beat(f"{self._taken(seat, trick, points)}\n", wait=1)
            case DealScored():
                yield self._deal_scored(event)

    def _taken(self, seat: int, trick: Trick, points: int) -> str:
        sentence = f"{self.scene.does(seat, 'take')} the trick"
        if not points:
            return f"{sentence}."
        self._points[seat] += points
        queen = ", with the queen of spades" if any(card == "QS" for _, card in trick) else ""
        so_far = f" ({self._points[seat]} this deal)" if self._points[seat] != points else ""
        return f"{sentence}{queen}: {counted(points, 'point')}{so_far}."

    def _deal_scored(self, event: DealScored) -> Beat:
        scene = self.scene
        text = self._score_card([(f"Deal {event.deal}", *event.points), ("Total", *event.scores)])
        each = ", ".join(f"{scene.whom(seat)} {points}" for seat, points in enumerate(event.points))
        words = f"Points in deal {event.deal}: {each}."
        if event.moon is not None:
            moon = scene.paint(f"{scene.does(event.moon, 'shoot')} the moon!", "bold")
            text, words = f"{moon}\n\n{text}", f"{moon}\n{words}"
        return Beat(text, wait=2, words=words)

    def _score_card(self, rows: Sequence[Sequence[object]]) -> str:
        names = [clipped(self.scene.name(seat), _WIDEST_NAME) for seat in range(_SEATS)]
        return columns([("", *names), *rows], "<>>>>")

    def table(self, view: HeartsView, seat: int | None) -> str:
        self._apply_view(view)
        if view.phase == "over":
            return self._score_card([("Total", *view.scores)])
        if view.phase == "pass":
            progress = f"pass {view.direction}"
        else:
            broken = "broken" if view.hearts_broken else "not broken"
            progress = f"trick {len(view.tricks) + 1} of {_TRICKS}. Hearts are {broken}"
        lines = [
            f"Deal {view.deal}, {progress}.",
            self._score_card([("Total", *view.scores), ("This deal", *view.points)]),
            "",
        ]
        if seat is not None and view.passed:
            received = f" Received {self.scene.cards(view.received)}." if view.received else ""
            lines.append(f"Passed {self.scene.cards(view.passed)}.{received}")
        if view.tricks:
            lines.append(f"Last trick: {self._trick(view.tricks[-1])}")
        if view.trick:
            lines.append(f"This trick: {self._trick(view.trick)}")
        if seat is not None:
            lines.append(self._hand(view.hand, seat))
        return "\n".join(lines).rstrip()

    def in_full(self, view: HeartsView, seat: int) -> str:
        earlier = (f"Trick {n}: {self._trick(each)}" for n, each in enumerate(view.tricks[:-1], 1))
        table = self.table(view, seat).split("\n\n", 1)
        return "\n".join([table[0], "", *earlier, *table[1:]])

    def score(self, view: HeartsView) -> str:
        this_deal = [("This deal", *view.points)] * (view.phase == "play")
        return self._score_card([("Total", *view.scores), *this_deal])

    def last(self, view: HeartsView) -> str:
        if not view.tricks:
            return ""
        trick = view.tricks[-1]
        return f"Last trick: {self._trick(trick)}. {self.scene.name(trick_winner(trick))} took it."

    def situation(self, prompt: Prompt[HeartsView]) -> str:
        view = prompt.view
        self._apply_view(view)
        tip = "Type three cards, like qs ah 10d. You can also type hint, rules or help.\n"
        return tip * (view.phase == "pass" and view.deal == 1) + self._hand(view.hand, prompt.seat)

    def _apply_view(self, view: HeartsView) -> None:
        self._cards_in_trick, self._points = len(view.trick), list(view.points)

    def _trick(self, trick: Trick) -> str:
        return ", ".join(f"{self.scene.whom(seat)} {self.scene.card(card)}" for seat, card in trick)

    def _hand(self, hand: Sequence[Card], seat: int) -> str:
        suits = (self.scene.cards(cards) for _, cards in groupby(hand, key=lambda card: card[1]))
        return f"{self.scene.owner(seat)} hand:  {'   '.join(suits)}"

    def question(self, prompt: Prompt[HeartsView]) -> str:
        view = prompt.view
        if view.phase == "pass":
            taker = (prompt.seat + _SEATS_ALONG[view.direction]) % _SEATS
            return f"Pass three cards to {self.scene.whom(taker)}"
        cards = _playable(prompt)
        if view.trick and cards[0][1] == view.trick[0][1][1]:
            return f"Play a {SUIT_NAMES[cards[0][1]]} ({self.scene.cards(cards)})"
        verb = "Play" if view.trick else "Lead"
        if len(cards) == len(view.hand):
            return f"{verb} any card"
        barred = "a heart or the queen of spades" if view.trick else "a heart"
        return f"{verb} any card but {barred}"

    def read_move(self, line: str, prompt: Prompt[HeartsView] | None) -> str | None:
        verb, words = words_of(line)
        has_verb = verb in ("pass", "play", "lead")
        parts = cards_or_ranks(words if has_verb else [verb, *words])
        if not has_verb and not parts:
            return None
        if prompt is None:
            return line
        if not has_verb:
            verb = prompt.view.phase
        cards = words if parts is None else [_resolve_card(part, prompt) for part in parts]
        return " ".join(["pass" if verb == "pass" else "play", *cards])

    def forced_move(self, prompt: Prompt[HeartsView]) -> str | None:
        view = prompt.view
        return _OPENING_LEAD if view.phase == "play" and not (view.trick or view.tricks) else None

    def ending(self, detail: HeartsDetail, scores: Iterable[int]) -> str:
        deals = [(f"Deal {deal}", *points) for deal, points in enumerate(detail.deals, 1)]
        if len(deals) < 2:
            return ""
        return f"The score card:\n{self._score_card([*deals, ('Total', *scores)])}"

    def statistics(self, stats: HeartsStats) -> str:
        mean = "" if stats.mean_points is None else f", at {stats.mean_points:.1f} points a deal"
        best = "" if stats.best is None else f" Best game: {counted(stats.best, 'point')}."
        return (
            f"{counted(stats.deals, 'deal')}{mean}.{best}\n"
            f"{counted(stats.queens, 'queen')} taken, {counted(stats.moons, 'moon')} shot."
        )


def _playable(prompt: Prompt[HeartsView]) -> Sequence[Card]:
    if prompt.view.phase == "pass":
        return prompt.view.hand
    return [action.split()[1] for action in prompt.legal]


def _resolve_card(part: str, prompt: Prompt[HeartsView]) -> Card:
    """Resolves a bare rank to the one playable card of that rank.

    If none is playable, it returns one from the hand, so that the server's refusal says why.
    """
    if part not in RANK_NAMES:
        return part
    held = [card for card in prompt.view.hand if card[0] == part]
    fitting = [card for card in held if card in _playable(prompt)]
    if len(fitting) > 1:
        raise ValueError(f"Which {RANK_NAMES[part]}: {listed(fitting, 'or')}?")
    if not held:
        raise ValueError(f"You hold no {RANK_NAMES[part]}.")
    return (fitting or held)[0]
