"""Cribbage: the board, the starter, the count and the crib, and the hand below."""

from collections.abc import Sequence

from parlour_clients.screen.cards import (
    LARGE,
    SMALL,
    Look,
    Size,
    cards_in,
    draw_back,
    draw_card,
    draw_outline,
    fan,
)
from parlour_clients.screen.games.cribbage import board
from parlour_clients.screen.games.stage import Stage, Surroundings, beside, replaced
from parlour_clients.screen.pacing import Hold, Pause, Script
from parlour_clients.screen.page import Legend
from parlour_clients.screen.picture import Picture, wrap
from parlour_protocol.cards import Card
from parlour_protocol.events import Event
from parlour_protocol.games.cribbage import (
    GO,
    CribbageDetail,
    CribbageView,
    Dealt,
    Discarded,
    NewDeal,
    Pegged,
    Played,
    SaidGo,
    Shown,
    StarterTurned,
    board_of,
    in_order,
    reasons_for,
)
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.text.games.cribbage.renderer import call
from parlour_protocol.text.scene import Scene

_ENDS_A_COUNT = "thirty-one", "go", "last card"
_SCORES_HEIGHT = 4
_LEAST_SIDE = 22
# From this size of the playing area on, there is room for large cards.
_ROOMY = 72, 28


class CribbageStage(Stage[CribbageView]):
    keys = """\
1 to 6     play that card, or click it; for the crib, choose two
Backspace  put back the first card for the crib; so does choosing it again
G          say go
Any key    count the next item of the show; so does a click"""
    has_cards = True

    def __init__(self, around: Surroundings, view: CribbageView) -> None:
        super().__init__(around, view)
        self._chosen: list[Card] = []
        self._lit: Sequence[Card] = ()
        self._shown: Shown | None = None
        self._calls: list[str] = []
        """What has been said of the hand that is being shown."""

    @classmethod
    def news(cls, event: Event, scene: Scene) -> list[str] | None:
        match event:
            case NewDeal(deal, dealer):
                return [f"Deal {deal}: {scene.whose(dealer)} crib."]
            case Pegged(seat, _, items):
                return [f"{scene.does(seat, 'peg')} {reasons_for(items)}."]
            case Shown(seat, crib, cards, starter=starter):
                title = f"{scene.owner(seat)} {'crib' if crib else 'hand'}"
                return [f"{title}: {scene.cards(cards)} with {scene.card(starter)}."]
        return None

    def epilogue(self, result: Result) -> str:
        if not (isinstance(result.detail, CribbageDetail) and result.detail.skunk):
            return ""
        loser = 1 - result.winners[0]
        return f"{self.scene.does(loser, 'are', 'is')} skunked: that counts as two games."

    def show(self, event: Event, news: Sequence[str]) -> Script:
        if isinstance(event, Shown):
            yield from news
            yield from self._count_out(event)
            return
        if isinstance(event, StarterTurned | Played | SaidGo):
            yield Pause(0 if getattr(event, "seat", None) in self.sitting.mine else 1.5)
        self._follow(event)
        yield from news
        if isinstance(event, Pegged):
            self._lit = [card for item in event.items for card in item.cards]
            yield Pause(2.5)
            self._lit = ()
            if any(item.name in _ENDS_A_COUNT for item in event.items):
                self.change(pile=(), count=0)

    def _follow(self, event: Event) -> None:
        view = self.view
        match event:
            case NewDeal(deal, dealer):
                self._shown, self.covered = None, self.sitting.hides_hands
                self.change(deal=deal, dealer=dealer, phase="discard", starter=None)
                self.change(hand=(), discarded=(), pile=(), count=0)
            case Dealt(seat, cards) if seat == self.seat:
                self.change(hand=cards)
            case Discarded(seat) if seat == self.seat:
                thrown = self.last_action.split()[1:]
                self.change(hand=[c for c in view.hand if c not in thrown], discarded=thrown)
            case StarterTurned(card):
                self.change(starter=card, phase="play")
            case Played(seat, card, count):
                hand = [held for held in view.hand if held != card]
                self.change(hand=hand, pile=(*view.pile, (seat, card)), count=count)
            case Pegged(seat, _, _, scores):
                self._leapfrog(seat, scores)

    def _leapfrog(self, seat: int, scores: Sequence[int]) -> None:
        view = self.view
        if scores[seat] != view.scores[seat]:
            self.change(back_pegs=replaced(view.back_pegs, seat, view.scores[seat]), scores=scores)

    def _count_out(self, event: Shown) -> Script:
        self._shown, self._calls, total = event, [], 0
        for item in event.items:
            self._lit, total = item.cards, total + item.points
            self._calls.append(call(item, total))
            yield Hold("Press any key to count on.")
        self._lit = ()
        self._leapfrog(event.seat, event.scores)
        pegs = f"{self.scene.does(event.seat, 'peg')} {total}."
        verdict = pegs if total else "Nothing at all: nineteen."
        yield verdict
        yield Hold(f"{verdict} Press any key.")

    def press(self, key: str) -> str | None:
        cards = {str(number): card for number, card in enumerate(self.view.hand, 1)}
        if key == "g":
            return GO
        if key == "backspace" or cards.get(key) in self._chosen:
            self._chosen = []
        elif self.prompt and key in cards:
            if self.view.phase == "play":
                return f"play {cards[key]}"
            self._chosen.append(cards[key])
            if len(self._chosen) > 1:
                thrown, self._chosen = in_order(self._chosen), []
                return " ".join(["discard", *thrown])
        return None

    def advise(self, action: str) -> None:
        super().advise(action)
        self._chosen = []

    def answered(self, action: str) -> None:
        super().answered(action)
        self._chosen = []

    def question(self, prompt: Prompt[CribbageView]) -> str:
        if GO in prompt.legal:
            return f"Count {prompt.view.count}. Nothing fits: press G for go."
        return super().question(prompt)

    def legend(self) -> Legend:
        if self.view.phase == "discard":
            return (("1-6", "choose two cards"),)
        return ("1-4", "play a card"), ("G", "go")

    def draw(self, picture: Picture) -> None:
        table, side = beside(
            picture, max(w for w in board.WIDTHS if w + _LEAST_SIDE <= picture.width)
        )
        size = LARGE if table.width >= _ROOMY[0] and table.height >= _ROOMY[1] else SMALL
        row = size.height + 1
        spare = table.fill("felt").height - board.HEIGHT - 2 * row
        top = board.HEIGHT + min(2, spare)
        gap = (table.height - top - 2 * row) // 3
        board.draw_board(table.part(0, 0, height=top), board_of(self.view))
        self._draw_middle(table.part(1, top + gap, table.width - 2, row), size)
        below = table.part(1, top + row + 2 * gap, table.width - 2, row)
        if self._shown:
            self._draw_calls(below.middle(54, row - 1))
        else:
            self._draw_hand(below, size)
        self._draw_scores(side.part(0, 0, height=_SCORES_HEIGHT))
        self.messages.draw(side.part(0, _SCORES_HEIGHT))

    def _draw_scores(self, picture: Picture) -> None:
        inside = picture.panel(f"Game to {self.view.options.target}")
        for seat, score in enumerate(self.view.scores):
            inside.put(0, seat, f" {board.PEGS[seat][0]} ", "strong", board.LANES[seat])
            inside.put(4, seat, self.name(seat, inside.width - 8))
            inside.right(seat, str(score), "strong")

    def _draw_middle(self, picture: Picture, size: Size) -> None:
        view, shown = self.view, self._shown
        starter, crib = (
            picture.part(0, 0, *size),
            picture.part(picture.width - size.width, 0, *size),
        )
        if view.starter:
            draw_card(starter, view.starter, self._look(view.starter))
        else:
            draw_back(starter)
        picture.part(0, 0, size.width).centre(size.height, "starter", "soft")
        is_laid = (view.starter or view.discarded) and not (shown and shown.crib)
        (draw_back if is_laid else draw_outline)(crib)
        picture.right(size.height, f"{self._whose(view.dealer)} crib", "soft")

        between = picture.part(size.width + 2, 0, picture.width - 2 * size.width - 4)
        cards = shown.cards if shown else [card for _, card in view.pile]
        for place, column in enumerate(fan(between, len(cards), size)):
            draw_card(column.part(0, 0, *size), cards[place], self._look(cards[place]))
            if not shown:
                seat = view.pile[place][0]
                column.put(1, 0, f" {board.PEGS[seat][0]} ", "strong", board.LANES[seat])
        if shown:
            label = f"{self._whose(shown.seat)} {'crib' if shown.crib else 'hand'}"
            between.centre(size.height, label, "gold")
        elif view.phase == "play":
            between.centre(size.height, f"count {view.count}", "gold")

    def _whose(self, seat: int) -> str:
        return "your" if self.scene.is_you(seat) else f"{self.name(seat, 10)}'s"

    def _look(self, card: Card) -> Look:
        return "lit" if card in self._lit else "plain"

    def _draw_calls(self, picture: Picture) -> None:
        inside, calls = picture.panel("The show"), ", ".join(self._calls) or "nineteen"
        overflow = max(0, len(wrap(calls, inside.width)) - inside.height)
        inside.paragraph(-overflow, calls.capitalize(), "strong")

    def _draw_hand(self, picture: Picture, size: Size) -> None:
        hand, allowed = self.view.hand, cards_in(self.legal)
        for number, (column, card) in enumerate(
            zip(fan(picture, len(hand), size), hand, strict=True), 1
        ):
            if self.covered:
                draw_back(column.part(0, 0, *size))
                continue
            look: Look = "dim" if self.prompt and card not in allowed else "plain"
            if card in self._chosen or card in self.advice.split():
                look = "lit"
            draw_card(column.clicks_as(str(number)).part(0, 0, *size), card, look)
            column.centre(size.height, str(number), "gold")
