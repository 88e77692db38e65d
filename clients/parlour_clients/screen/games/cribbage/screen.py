"""Cribbage: the board, the starter, the count and the crib, and the hand below."""

from collections.abc import Sequence

from parlour_clients.screen.animation import Animation, Pause, WaitForKey
from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.cards import (
    LARGE,
    SMALL,
    CardStyle,
    Size,
    cards_in,
    draw_back,
    draw_card,
    draw_open_hand,
    draw_outline,
    fan,
)
from parlour_clients.screen.games.cribbage import board
from parlour_clients.screen.games.game_screen import (
    GameScreen,
    OpenPosition,
    ScreenContext,
    replaced,
    split_columns,
)
from parlour_clients.screen.page import Legend
from parlour_protocol.cards import Card
from parlour_protocol.events import Event
from parlour_protocol.games.cribbage import (
    BEST_SHOW,
    GO,
    CribbageDetail,
    CribbageView,
    Dealt,
    Discarded,
    Muggins,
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
from parlour_protocol.text.games.cribbage.renderer import call, missed_items, muggins_call, verdict
from parlour_protocol.text.reader_context import Scene

_ENDS_A_COUNT = "thirty-one", "go", "last card"
_SCORES_HEIGHT = 4
_LEAST_SIDE = 22
# From this size of the playing area on, there is room for large cards.
_ROOMY = 72, 28


class CribbageScreen(GameScreen[CribbageView]):
    keys = """\
1 to 6     play that card, or click it; for the crib, choose two
Backspace  put back the first card for the crib; so does choosing it again
G          say go
0 to 9     with muggins, type your claim, and press Enter; or click the number
Any key    count the next item of the show; so does a click"""
    has_cards = True
    hint_room = _LEAST_SIDE, 21

    def __init__(self, context: ScreenContext, view: CribbageView) -> None:
        super().__init__(context, view)
        self._chosen: list[Card] = []
        self._lit: Sequence[Card] = ()
        self._shown: Shown | None = None
        self._calls: list[str] = []
        """The items counted so far in the hand that is being shown."""
        self._claim = ""
        """The digits typed so far."""

    @classmethod
    def describe(cls, event: Event, scene: Scene) -> list[str] | None:
        match event:
            case NewDeal(deal, dealer):
                return [f"Deal {deal}: {scene.whose(dealer)} crib."]
            case Pegged(seat, _, items):
                return [f"{scene.does(seat, 'peg')} {reasons_for(items)}."]
            case Shown(seat, crib, cards, starter=starter):
                title = f"{scene.owner(seat)} {'crib' if crib else 'hand'}"
                return [f"{title}: {scene.cards(cards)} with {scene.card(starter)}."]
            case Muggins():
                return [muggins_call(event, scene), missed_items(event, scene)]
        return None

    def closing_message(self, result: Result) -> str:
        if not (isinstance(result.detail, CribbageDetail) and result.detail.skunk):
            return ""
        loser = 1 - result.winners[0]
        return f"{self.scene.does(loser, 'are', 'is')} skunked: that counts as two games."

    def animate(self, event: Event, sentences: Sequence[str]) -> Animation:
        if isinstance(event, Shown):
            yield from sentences
            yield from self._count_out(event)
            return
        if isinstance(event, Muggins):
            yield from sentences
            self._move_pegs(event.seat, event.scores)
            self._lit = [card for item in event.items for card in item.cards]
            yield WaitForKey(f"{muggins_call(event, self.scene)} Press any key.")
            self._lit = ()
            return
        if isinstance(event, StarterTurned | Played | SaidGo):
            yield Pause(0 if getattr(event, "seat", None) in self.table_state.mine else 1.5)
        self._apply_event(event)
        yield from sentences
        if isinstance(event, Pegged):
            self._lit = [card for item in event.items for card in item.cards]
            yield Pause(2.5)
            self._lit = ()
            if any(item.name in _ENDS_A_COUNT for item in event.items):
                self.update_view(pile=(), count=0)

    def _apply_event(self, event: Event) -> None:
        view = self.view
        match event:
            case NewDeal(deal, dealer):
                self._shown, self.hand_hidden = None, self.table_state.hides_hands
                self.update_view(deal=deal, dealer=dealer, phase="discard", starter=None)
                self.update_view(hand=(), discarded=(), pile=(), count=0)
            case Dealt(seat, cards) if seat == self.seat:
                self.update_view(hand=cards)
            case Discarded(seat) if seat == self.seat:
                thrown = self.last_action.split()[1:]
                self.update_view(hand=[c for c in view.hand if c not in thrown], discarded=thrown)
            case StarterTurned(card):
                self.update_view(starter=card, phase="play")
            case Played(seat, card, count):
                hand = [held for held in view.hand if held != card]
                self.update_view(hand=hand, pile=(*view.pile, (seat, card)), count=count)
            case Pegged(seat, _, _, scores):
                self._move_pegs(seat, scores)

    def _move_pegs(self, seat: int, scores: Sequence[int]) -> None:
        view = self.view
        if scores[seat] != view.scores[seat]:
            self.update_view(
                back_pegs=replaced(view.back_pegs, seat, view.scores[seat]), scores=scores
            )

    def _count_out(self, event: Shown) -> Animation:
        self._shown, self._calls, total = event, [], 0
        self.update_view(showing=None)
        if event.claimed is not None:
            claim = f"{self.scene.does(event.seat, 'claim')} {event.claimed}."
            yield claim
            if event.seat not in self.table_state.mine:
                yield WaitForKey(f"{claim} Press any key to check it.")
        for item in event.items:
            self._lit, total = item.cards, total + item.points
            self._calls.append(call(item, total))
            yield WaitForKey("Press any key to count on.")
        self._lit = ()
        self._move_pegs(event.seat, event.scores)
        self._calls = self._calls or ["nineteen"]
        news = verdict(event, self.scene) if total else "Nothing at all: nineteen."
        yield news
        yield WaitForKey(f"{news} Press any key.")

    def prepare(self, prompt: Prompt[CribbageView]) -> Animation:
        yield from super().prepare(prompt)
        self._shown, self._claim = None, ""

    def _press_in_claim(self, key: str) -> str | None:
        if key in self.legal:
            return key
        if key == "backspace":
            self._claim = self._claim[:-1]
        elif key in list("0123456789"):
            longer = int(self._claim + key)
            self._claim = str(longer) if longer <= BEST_SHOW else key
        return f"claim {self._claim}" if key == "enter" and self._claim else None

    def press(self, key: str) -> str | None:
        if self.view.showing:
            return self._press_in_claim(key) if self.prompt else None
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

    def show_hint(self, action: str) -> None:
        super().show_hint(action)
        self._chosen, self._claim = [], action.partition("claim ")[2]

    def on_action_sent(self, action: str) -> None:
        super().on_action_sent(action)
        self._chosen = []

    def question(self, prompt: Prompt[CribbageView]) -> str:
        if GO in prompt.legal:
            return f"Count {prompt.view.count}. Nothing fits: press G for go."
        if self._claim:
            return f"Press Enter to claim {self._claim}."
        return super().question(prompt)

    def legend(self) -> Legend:
        if not self.prompt:
            return ()
        if self.view.showing:
            return ("0-9", "type the points"), *[("Enter", "claim")] * bool(self._claim)
        if GO in self.legal:
            return (("G", "go"),)
        if self.view.phase == "discard":
            return (("1-6", "choose two cards"),)
        hand, fitting = self.view.hand, cards_in(self.legal)
        # The hand is in order, so the cards that fit come first.
        last = max(number for number, card in enumerate(hand, 1) if card in fitting)
        return ((f"1-{last}" if last > 1 else "1", "play a card"),)

    def draw(self, canvas: Canvas) -> None:
        table, side = split_columns(
            canvas, max(w for w in board.WIDTHS if w + _LEAST_SIDE <= canvas.width)
        )
        size = LARGE if table.width >= _ROOMY[0] and table.height >= _ROOMY[1] else SMALL
        row = size.height + 1
        spare = table.fill("felt").height - board.HEIGHT - 2 * row
        top = board.HEIGHT + min(2, spare)
        gap = (table.height - top - 2 * row) // 3
        board.draw_board(table.part(0, 0, height=top), board_of(self.view))
        self._draw_middle(table.part(1, top + gap, table.width - 2, row), size)
        below = table.part(1, top + row + 2 * gap, table.width - 2, row)
        if self.open:
            self._draw_open_hands(below.middle(54, 5), self.open)
        elif self._shown:
            self._draw_calls(below.middle(54, row - 1))
        elif self.view.showing and self.prompt:
            self._draw_claims(below.middle(54, row - 1))
        else:
            self._draw_hand(below, size)
        self._draw_scores(side.part(0, 0, height=_SCORES_HEIGHT))
        self.messages.draw(side.part(0, _SCORES_HEIGHT))

    def _draw_scores(self, canvas: Canvas) -> None:
        inside = canvas.panel(f"Game to {self.view.options.target}")
        for seat, score in enumerate(self.view.scores):
            inside.put(0, seat, f" {board.PEGS[seat][0]} ", "strong", board.LANES[seat])
            inside.put(4, seat, self.name(seat, inside.width - 8))
            inside.right(seat, str(score), "strong")

    def _draw_middle(self, canvas: Canvas, size: Size) -> None:
        view, shown = self.view, self._shown or self.view.showing
        starter, crib = (
            canvas.part(0, 0, *size),
            canvas.part(canvas.width - size.width, 0, *size),
        )
        if view.starter:
            draw_card(starter, view.starter, self._card_style(view.starter))
        else:
            draw_back(starter)
        canvas.part(0, 0, size.width).centre(size.height, "starter", "soft")
        is_laid = (view.starter or view.discarded) and not (shown and shown.crib)
        (draw_back if is_laid else draw_outline)(crib)
        canvas.right(size.height, f"{self._whose(view.dealer)} crib", "soft")

        between = canvas.part(size.width + 2, 0, canvas.width - 2 * size.width - 4)
        cards = shown.cards if shown else [card for _, card in view.pile]
        for place, column in enumerate(fan(between, len(cards), size)):
            draw_card(column.part(0, 0, *size), cards[place], self._card_style(cards[place]))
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

    def _card_style(self, card: Card) -> CardStyle:
        return "lit" if card in self._lit else "plain"

    def _draw_calls(self, canvas: Canvas) -> None:
        inside, calls = canvas.panel("The show"), ", ".join(self._calls)
        overflow = max(0, len(wrap(calls, inside.width)) - inside.height)
        inside.paragraph(-overflow, calls.capitalize(), "strong")

    def _draw_claims(self, canvas: Canvas) -> None:
        inside = canvas.panel("Your claim")
        for points, action in enumerate(self.legal):
            key = inside.part(5 * (points % 10), points // 10, 4, 1).clicks_as(action)
            if str(points) == self._claim:
                key.put(0, 0, f"[{points:2}]", "black", "glow")
            else:
                key.put(1, 0, f"{points:2}", "strong")

    def _draw_open_hands(self, canvas: Canvas, position: OpenPosition[CribbageView]) -> None:
        rows = [(self.name(seat, 12), view.hand) for seat, view in enumerate(position.views)]
        rows.append(("the crib", [card for view in position.views for card in view.discarded]))
        for place, (label, cards) in enumerate(rows):
            is_to_move = position.entry is not None and position.entry.seat == place
            canvas.put(0, 2 * place, label, "gold" if is_to_move else "plain")
            draw_open_hand(canvas.part(14, 2 * place), cards, position.mark)

    def _draw_hand(self, canvas: Canvas, size: Size) -> None:
        hand, allowed = self.view.hand, cards_in(self.legal)
        for number, (column, card) in enumerate(
            zip(fan(canvas, len(hand), size), hand, strict=True), 1
        ):
            if self.hand_hidden:
                draw_back(column.part(0, 0, *size))
                continue
            style: CardStyle = "dim" if self.prompt and card not in allowed else "plain"
            if card in self._chosen or card in self.hinted_action.split():
                style = "lit"
            draw_card(column.clicks_as(str(number)).part(0, 0, *size), card, style)
            column.centre(size.height, str(number), "gold")
