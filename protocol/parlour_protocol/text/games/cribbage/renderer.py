"""Narrates cribbage in the words that players use, and reads their typed moves."""

from collections.abc import Iterable, Iterator, Sequence

from parlour_protocol.cards import RANK_NAMES, Card, cards_or_ranks
from parlour_protocol.events import Event
from parlour_protocol.games.cribbage import (
    GO,
    CribbageDetail,
    CribbageStats,
    CribbageView,
    Cut,
    Item,
    Muggins,
    NewDeal,
    Pegged,
    Played,
    SaidGo,
    Showing,
    Shown,
    StarterTurned,
    board_of,
    item_name,
    reasons_for,
)
from parlour_protocol.games.spec import words_of
from parlour_protocol.pushes import Prompt
from parlour_protocol.text.games.cribbage.board import draw_board
from parlour_protocol.text.layout import columns
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Beat, Renderer
from parlour_protocol.wording import counted, listed

_VERBS = {"discard": "discard", "throw": "discard", "play": "play", "lead": "play"}
_NO_POINTS = ("nineteen", "nothing", "none", "zero")
_ENDS_A_COUNT = ("thirty-one", "go")


class CribbageRenderer(Renderer[CribbageView]):
    how_to_move = """\
Type a card as its rank and suit: 7c, 10h or th. To discard, type two: 5h kd.
A rank alone will do where only one such card fits: 5 k. Type g for go.
With muggins, claim each of your shows by typing its points: 8.
On the board, X and O are the front pegs, x and o the back pegs, S the skunk
line and * the game hole. To count each show at your own pace: set step on."""

    def narrate(self, event: Event) -> Iterator[Beat]:
        scene = self.scene
        match event:
            case Cut(cards, dealer):
                cuts = [f"{scene.does(s, 'cut')} {scene.card(cards[s])}." for s in (0, 1)]
                yield Beat(" ".join([*cuts, _who_deals(cards, dealer)]), wait=1)
            case NewDeal(deal, dealer, board):
                heading = scene.paint(f"Deal {deal}: {scene.whose(dealer)} crib.", "bold")
                text = f"\n{draw_board(board, scene)}\n\n{heading}"
                yield Beat(text, wait=2 * (deal > 1), words=heading)
            case StarterTurned(card):
                yield Beat(f"The starter is {scene.card(card)}.\n", wait=1)
            case Played(seat, card, count):
                line = f"  {scene.does(seat, 'play')} {scene.card(card)}: {count}."
                yield Beat(line, wait=seat not in scene.mine)
            case SaidGo(seat):
                yield Beat(f"  {scene.does(seat, 'say')} go.", wait=seat not in scene.mine)
            case Pegged():
                yield self._pegged(event)
            case Shown():
                yield from self._show(event)
            case Muggins(scores=scores):
                news = scene.paint(muggins_call(event, scene), "yellow")
                yield Beat(f"    {news} {self._scores(scores)}", wait=1)
                yield Beat(f"    {missed_items(event, scene)}", step=True)

    def _pegged(self, event: Pegged) -> Beat:
        reasons = reasons_for(event.items)
        news = self.scene.paint(f"{self.scene.does(event.seat, 'peg')} {reasons}.", "green")
        gap = "\n" * any(item.name in _ENDS_A_COUNT for item in event.items)
        return Beat(f"    {news} {self._scores(event.scores)}{gap}")

    def _show(self, event: Shown) -> Iterator[Beat]:
        scene = self.scene
        title = self._laid_out(event, event.starter)
        if event.claimed is None:
            yield Beat(f"\n{title}", wait=3)
        elif event.seat in scene.mine:
            yield Beat(f"  {scene.does(event.seat, 'claim')} {event.claimed}.")
        else:
            yield Beat(f"\n{title}", wait=3)
            yield Beat(f"  {scene.does(event.seat, 'claim')} {event.claimed}.", wait=3, step=True)
        total = 0
        for item in event.items:
            total += item.points
            room = "   " * (5 - len(item.cards))
            yield Beat(f"  {scene.cards(item.cards)}{room}  {call(item, total)}", 1, step=True)
        if event.items:
            news = scene.paint(verdict(event, scene), "green")
            yield Beat(f"    {news} {self._scores(event.scores)}")
        else:
            yield Beat("  Nothing at all: nineteen.", wait=1, step=True)

    def _laid_out(self, show: Shown | Showing, starter: Card) -> str:
        scene = self.scene
        title = f"{scene.owner(show.seat)} {'crib' if show.crib else 'hand'}"
        return f"{title}:  {scene.cards(show.cards)}  with {scene.card(starter)}"

    def _scores(self, scores: Sequence[int]) -> str:
        return f"({self.scene.name(0)} {scores[0]}, {self.scene.whom(1)} {scores[1]})"

    def table(self, view: CribbageView, seat: int | None) -> str:
        scene = self.scene
        board = draw_board(board_of(view), scene)
        if view.phase == "over":
            return board
        of = f" of {view.options.hands}" if view.options.hands else ""
        heading = f"Deal {view.deal}{of}: {scene.whose(view.dealer)} crib."
        lines = [board, "", f"{heading} The game is to {view.options.target}."]
        if view.starter:
            thrown = "" if seat is None else f" Laid away: {scene.cards(view.discarded)}."
            lines.append(f"The starter is {scene.card(view.starter)}.{thrown}")
        for player in (0, 1):
            if cards := [card for by, card in view.played if by == player and card != GO]:
                lines.append(f"{scene.does(player, 'have', 'has')} played {scene.cards(cards)}.")
        if view.pile:
            pile = scene.cards(card for _, card in view.pile)
            lines.append(f"The count is {view.count}: {pile}.")
        if view.showing and view.starter:
            lines.append(self._laid_out(view.showing, view.starter))
        if seat is not None and view.hand:
            lines.append(f"{scene.owner(seat)} hand:  {scene.cards(view.hand)}")
        return "\n".join(lines)

    def in_full(self, view: CribbageView, seat: int) -> str:
        """The scores stand in place of the board."""
        lines = [f"Scores {self._scores(view.scores)}.", self.table(view, seat).split("\n\n")[-1]]
        if plays := [f"{self.scene.whom(by)} {card}" for by, card in view.played]:
            lines.append(f"The play so far: {', '.join(plays)}.")
        return "\n".join(lines)

    def score(self, view: CribbageView) -> str:
        return draw_board(board_of(view), self.scene)

    def situation(self, prompt: Prompt[CribbageView]) -> str:
        view = prompt.view
        if view.showing and view.starter:
            return f"\n{self._laid_out(view.showing, view.starter)}"
        hand = f"{self.scene.owner(prompt.seat)} hand:  {self.scene.cards(view.hand)}"
        if view.phase == "discard" and view.deal == 1:
            return f"Type two cards, like 5h kd. You can also type hint, rules or help.\n{hand}"
        if len(view.pile) > 1:
            return f"{hand}    On the table:  {self.scene.cards(card for _, card in view.pile)}"
        return hand

    def question(self, prompt: Prompt[CribbageView]) -> str:
        view = prompt.view
        if view.showing:
            return f"Claim the points in {'the crib' if view.showing.crib else 'your hand'}"
        if view.phase == "discard":
            return f"Discard two to {self.scene.whose(view.dealer)} crib"
        if not view.pile:
            return "Lead a card"
        if GO in prompt.legal:
            return f"Count {view.count}. Nothing fits: type g for go"
        if len(prompt.legal) == len(view.hand):
            return f"Count {view.count}. Play a card"
        fitting = (self.scene.card(action.split()[1]) for action in prompt.legal)
        return f"Count {view.count}. Play {listed(fitting, 'or')}"

    def read_move(self, line: str, prompt: Prompt[CribbageView] | None) -> str | None:
        first, words = words_of(line)
        if first in ("g", GO) and not words:
            return GO
        if first == "claim":
            return " ".join(
                [first, *("0" if word.lower() in _NO_POINTS else word for word in words)]
            )
        # A number is a rank, except when a claim is due.
        if prompt and prompt.view.showing and (first.isdecimal() or first in _NO_POINTS):
            return self.read_move(f"claim {line}", prompt)
        if prompt is None and first.isdecimal() and not words:
            return line
        verb = _VERBS.get(first)
        parts = cards_or_ranks(words if verb else [first, *words])
        if not parts:
            return " ".join([verb, *words]) if verb else None
        if prompt is None:
            return line
        if prompt.view.showing:
            raise ValueError("Count the show, and type its points as a number.")
        return " ".join([verb or prompt.view.phase, *_resolve_cards(parts, prompt.view.hand)])

    def ending(self, detail: CribbageDetail, scores: Iterable[int]) -> str:
        board = detail.board
        if board is None:
            return ""
        if not detail.skunk:
            return draw_board(board, self.scene)
        loser = board.scores.index(min(board.scores))
        news = f"{self.scene.does(loser, 'are', 'is')} skunked, short of {board.skunk_line}"
        return f"{draw_board(board, self.scene)}\n\n{news}: that counts as two games."

    def statistics(self, stats: CribbageStats) -> str:
        skunks = f"{counted(stats.skunks_given, 'skunk')} given, {stats.skunks_taken:,} taken."
        parts = [
            ("Hand", stats.mean_hand, stats.best_hand),
            ("Crib", stats.mean_crib, stats.best_crib),
            ("Pegging", stats.mean_pegging, stats.best_pegging),
        ]
        rows = [(part, f"{mean:.1f}", best) for part, mean, best in parts if mean is not None]
        return f"{skunks}\n{columns([('', 'mean', 'best'), *rows], '<>>')}" if rows else skunks


def _who_deals(cut: Sequence[Card], dealer: int | None) -> str:
    """Explains an ace that loses the cut, since an ace is low everywhere else in the game."""
    if dealer is None:
        return "A tie: cut again."
    return f"The lower card deals{', and here ace is high' * (cut[1 - dealer][0] == 'A')}."


def call(item: Item, total: int) -> str:
    """What a player says for one item of the show: `fifteen 4`, `and a pair is 6`."""
    if item.name == "fifteen":
        return f"fifteen {total}"
    return f"{'and ' * (total > item.points)}{item_name(item)} is {total}"


def verdict(event: Shown, scene: Scene) -> str:
    """What the show pegs, once it has been counted out."""
    is_too_high = event.claimed is not None and event.claimed > event.points
    correction = f"That is {event.points}, not {event.claimed}. " * is_too_high
    return f"{correction}{scene.does(event.seat, 'peg')} {event.pegged}."


def muggins_call(event: Muggins, scene: Scene) -> str:
    takes, other = scene.does(event.seat, "take"), scene.whom(1 - event.seat)
    return f"Muggins! {takes} the {event.points} that {other} missed."


def missed_items(event: Muggins, scene: Scene) -> str:
    items = (f"{item_name(item)} ({scene.cards(item.cards)})" for item in event.items)
    return f"Most likely missed: {listed(items)}."


def _resolve_cards(parts: Sequence[str], hand: Sequence[Card]) -> list[Card]:
    """Resolves bare ranks to cards. Each must be unambiguous: `5 5` needs exactly two fives."""
    cards = [part for part in parts if part not in RANK_NAMES]
    for rank in dict.fromkeys(part for part in parts if part in RANK_NAMES):
        held = [card for card in hand if card[0] == rank and card not in cards]
        if len(held) > parts.count(rank):
            raise ValueError(f"Which {RANK_NAMES[rank]}: {listed(held, 'or')}?")
        if len(held) < parts.count(rank):
            has_one = any(card[0] == rank for card in hand)
            raise ValueError(f"You hold no {'other ' * has_one}{RANK_NAMES[rank]}.")
        cards += held
    return cards
