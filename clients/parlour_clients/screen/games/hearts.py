"""Hearts: four seats round the trick, the hand below, the score card and messages beside."""

from collections.abc import Sequence

from parlour_clients.screen.animation import Animation, Pause, WaitForKey
from parlour_clients.screen.canvas import Canvas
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
    with_suits,
)
from parlour_clients.screen.games.game_screen import (
    GameScreen,
    OpenPosition,
    ScreenContext,
    replaced,
    split_columns,
)
from parlour_clients.screen.menu import DIRECTIONS
from parlour_clients.screen.page import Legend
from parlour_clients.screen.palette import Background, Foreground
from parlour_protocol.cards import Card
from parlour_protocol.events import Event
from parlour_protocol.games.hearts import (
    DealScored,
    Dealt,
    HeartsDetail,
    HeartsView,
    NewDeal,
    Passed,
    Played,
    Received,
    Trick,
    TrickTaken,
    in_order,
    trick_winner,
)
from parlour_protocol.pushes import Prompt, Result
from parlour_protocol.text.reader_context import Scene

_SEATS = range(4)
_TRICKS = 13
_SCORES_HEIGHT = 7
# A name, and thirteen cards of which four are tens.
_OPEN_WIDTH = 80
# From this size on, there is room for large cards.
_ROOMY = 100, 30


class HeartsScreen(GameScreen[HeartsView]):
    keys = """\
Arrows     move the highlight; so do h and l
Space      select a card for the pass, or put it back; in the play, play it
Enter      send the pass, or play the card; so does F10
Click      select or play that card"""
    has_cards = True
    hint_room = 32, 14

    def __init__(self, context: ScreenContext, view: HeartsView) -> None:
        super().__init__(context, view)
        self._cursor = 0
        self._raised: list[Card] = []
        """Selected for the pass, or just received."""
        self._unseen: dict[int, Received] = {}
        waiting = context.table_state.waiting or _SEATS
        self._passed = {seat for seat in _SEATS if view.phase == "pass" and seat not in waiting}
        self._taker: int | None = None
        self._deals: dict[int, Sequence[int]] = {}
        """The points of each deal that this screen saw scored."""
        self._showing_score_card = False

    @classmethod
    def describe(cls, event: Event, scene: Scene) -> list[str] | None:
        if isinstance(event, DealScored):
            return [] if event.moon is None else [f"{scene.does(event.moon, 'shoot')} the moon!"]
        return None

    def animate(self, event: Event, sentences: Sequence[str]) -> Animation:
        view = self.view
        match event:
            case NewDeal():
                self._new_deal(event)
            case Dealt(seat, cards) if seat == self.seat:
                self.update_view(hand=cards)
            case Passed(seat):
                self._passed.add(seat)
                if seat == self.seat:
                    self._drop(self.last_action.split()[1:])
            case Received(seat):
                self._unseen[seat] = event
                self.update_view(phase="play")
            case Played(seat, card, breaks):
                yield Pause(seat not in self.table_state.mine)
                self.update_view(phase="play", trick=(*view.trick, (seat, card)))
                self.update_view(hearts_broken=view.hearts_broken or breaks)
                self._drop([card])
        yield from sentences
        yield from self._pause_after(event)

    def _pause_after(self, event: Event) -> Animation:
        view = self.view
        match event:
            case Received(seat, _, cards) if self.scene.is_you(seat):
                self.update_view(hand=in_order([*view.hand, *cards]))
                yield from self._show_received(seat)
            case TrickTaken(seat, trick, points):
                self._taker = seat
                self.update_view(points=replaced(view.points, seat, view.points[seat] + points))
                yield Pause(3)
                self._taker = None
                self.update_view(trick=(), tricks=(*view.tricks, trick))
            case DealScored(deal, points, scores):
                self._deals[deal], self._showing_score_card = points, True
                self.update_view(scores=scores, points=(0,) * len(_SEATS))
                yield WaitForKey(f"Deal {deal} is scored. Press any key.")

    def _new_deal(self, event: NewDeal) -> None:
        self._showing_score_card, self._passed = False, set()
        self.hand_hidden = self.table_state.hides_hands
        phase = "play" if event.direction == "hold" else "pass"
        self.update_view(deal=event.deal, direction=event.direction, phase=phase)
        self.update_view(hand=(), trick=(), tricks=(), hearts_broken=False)

    def _drop(self, cards: Sequence[Card]) -> None:
        self._raised = []
        self.update_view(hand=[card for card in self.view.hand if card not in cards])

    def _show_received(self, seat: int) -> Animation:
        if gift := self._unseen.pop(seat, None):
            self._raised = list(gift.cards)
            cards, giver = self.scene.cards(gift.cards), self.scene.whom(gift.giver)
            yield WaitForKey(f"Received from {giver}: {cards}. Press any key.")
            self._raised = []

    def prepare(self, prompt: Prompt[HeartsView]) -> Animation:
        self._raised = []
        yield from super().prepare(prompt)
        yield from self._show_received(prompt.seat)
        hand, allowed = self.view.hand, cards_in(prompt.legal)
        places = [place for place, card in enumerate(hand) if card in allowed]
        start = self._cursor if self.view.phase == "play" else 0
        self._cursor = min(places, key=lambda place: abs(place - start), default=0)

    def on_result(self, result: Result) -> None:
        super().on_result(result)
        self._showing_score_card = True
        if isinstance(result.detail, HeartsDetail):
            self._deals = dict(enumerate(result.detail.deals, 1))

    def press(self, key: str) -> str | None:
        hand = self.view.hand
        if not (self.prompt and hand):
            return None
        if key == "f10":
            key = "enter"
        if key.startswith("card ") and key[5:] in hand:
            self._cursor, key = hand.index(key[5:]), "space"
        if step := sum(DIRECTIONS.get(key, ())):
            allowed = cards_in(self.legal)
            onward = ((self._cursor + step * n) % len(hand) for n in range(1, len(hand) + 1))
            self._cursor = next(place for place in onward if hand[place] in allowed)
        card = hand[self._cursor]
        if self.view.phase == "play":
            return f"play {card}" if key in ("space", "enter") else None
        if key == "space" and card in self._raised:
            self._raised.remove(card)
        elif key == "space" and len(self._raised) < len(self.legal[0].split()) - 1:
            self._raised.append(card)
        elif key == "space":
            self.client.show_error("That is enough cards. Put one back, or press Enter to pass.")
        return " ".join(["pass", *in_order(self._raised)]) if key == "enter" else None

    def show_hint(self, action: str) -> None:
        super().show_hint(action)
        verb, *cards = action.split()
        self._cursor = self.view.hand.index(cards[0])
        self._raised = cards if verb == "pass" else []

    def legend(self) -> Legend:
        if not self.prompt:
            return ()
        if self.view.phase == "pass":
            return ("←→", "move"), ("Space", "select"), ("Enter", "pass")
        return ("←→", "move"), ("Enter", "play")

    def draw(self, canvas: Canvas) -> None:
        size = LARGE if canvas.width >= _ROOMY[0] and canvas.height >= _ROOMY[1] else SMALL
        above = canvas.fill("felt").height - size.height - 2
        table, side = split_columns(canvas.part(0, 0, height=above), 48)
        if self._showing_score_card:
            self._draw_score_card(table)
        else:
            self._draw_trick(table, size)
        self._draw_scores(side.part(0, 0, height=_SCORES_HEIGHT))
        self.messages.draw(side.part(0, _SCORES_HEIGHT))
        if self.open:
            self._draw_open_hands(canvas.part(0, above).middle(_OPEN_WIDTH, len(_SEATS)), self.open)
        else:
            self._draw_hand(canvas.part(0, above), size)

    def _draw_open_hands(self, canvas: Canvas, position: OpenPosition[HeartsView]) -> None:
        for seat, view in enumerate(position.views):
            is_to_move = position.entry is not None and position.entry.seat == seat
            name = self.name(seat, 9) if view.hand else ""
            canvas.put(1, seat, name, "gold" if is_to_move else "plain")
            draw_open_hand(canvas.part(11, seat), view.hand, position.mark)

    def _draw_trick(self, canvas: Canvas, size: Size) -> None:
        view, (width, height) = self.view, size
        passing = "no pass" if view.direction == "hold" else f"pass {view.direction}"
        canvas.put(1, 0, f"Deal {view.deal}, {passing}", "soft")
        if view.phase == "play":
            canvas.put(1, 1, f"Trick {min(len(view.tricks) + 1, _TRICKS)} of {_TRICKS}", "soft")
        if view.tricks:
            self._draw_last_trick(canvas.part(1, canvas.height - 4), view.tricks[-1])
        if view.hearts_broken:
            canvas.right(0, "♥ broken ", "red")
        ring = canvas.middle(3 * width + 26, 2 * height + 3).part(0, 1)
        left = (ring.width - width) // 2
        # Clockwise from the bottom, where the seat whose view it is sits.
        corners = (
            (left, height + 1),
            (left - width - 2, height // 2 + 1),
            (left, 1),
            (left + width + 2, height // 2 + 1),
        )
        for place, (x, y) in enumerate(corners):
            seat = ((self.seat or 0) + place) % len(_SEATS)
            self._draw_place(ring.part(x, y, *size), seat)
            plate = f" {self.name(seat, 9 if place % 2 else 20)} "
            foreground: Foreground = "black" if seat == self._taker else "strong"
            background: Background = "glow" if seat == self._taker else "night"
            if place == 1:
                ring.part(0, 0, x).right(y + height // 2, plate, foreground, background)
            elif place == 3:
                ring.put(x + width, y + height // 2, plate, foreground, background)
            else:
                ring.centre(0 if place else ring.height - 1, plate, foreground, background)

    def _draw_last_trick(self, canvas: Canvas, trick: Trick) -> None:
        """Its cards are in the order of play."""
        canvas.put(0, 0, "Last trick", "soft")
        x = 0
        for _, card in trick:
            x = (
                canvas.put(
                    x, 1, with_suits(card), "crimson" if card[1] in "DH" else "black", "paper"
                )
                + 1
            )
        canvas.put(0, 2, f"{self.name(trick_winner(trick), 9)} took it", "soft")

    def _draw_place(self, spot: Canvas, seat: int) -> None:
        if card := dict(self.view.trick).get(seat):
            draw_card(spot, card, "lit" if seat == self._taker else "plain")
        elif self.view.phase == "pass" and seat in self._passed:
            draw_back(spot)
        else:
            draw_outline(spot)

    def _draw_scores(self, canvas: Canvas) -> None:
        inside = canvas.panel(f"Score, to {self.view.options.target}")
        inside.right(0, "deal  total", "soft")
        for seat in _SEATS:
            foreground: Foreground = "strong" if seat == self.seat else "plain"
            inside.put(0, seat + 1, self.name(seat, inside.width - 12), foreground)
            inside.right(
                seat + 1, f"{self.view.points[seat]:4}{self.view.scores[seat]:7}", foreground
            )

    def _score_rows(self, most: int) -> list[Sequence[object]]:
        """One row sums up the deals that do not fit, or were not seen: a view has only totals."""
        deals = list(self._deals.items())[1 - most :]
        rows: list[Sequence[object]] = [(deal, *points) for deal, points in deals]
        earlier = [self.view.scores[seat] - sum(p[seat] for _, p in deals) for seat in _SEATS]
        if not (deals and any(earlier)):
            return rows
        before = deals[0][0] - 1
        return [({0: "Start", 1: "1"}.get(before, f"1-{before}"), *earlier), *rows]

    def _draw_score_card(self, canvas: Canvas) -> None:
        rows: list[Sequence[object]] = [("Deal", *(self.name(seat, 8) for seat in _SEATS))]
        rows += self._score_rows(canvas.height - 5)
        sheet = canvas.middle(46, len(rows) + 4).fill("paper")
        sheet.border("pencil")
        sheet.centre(0, " Score card ", "crimson")
        sheet.centre(len(rows) + 1, "─" * (sheet.width - 4), "pencil")
        for y, (label, *cells) in [
            *enumerate(rows, 1),
            (len(rows) + 2, ("Total", *self.view.scores)),
        ]:
            sheet.put(2, y, str(label), "pencil")
            for seat, cell in enumerate(cells):
                sheet.part(8 + 9 * seat, y, 9, 1).right(0, str(cell), "black")

    def _draw_hand(self, canvas: Canvas, size: Size) -> None:
        hand, allowed = self.view.hand, cards_in(self.legal)
        for place, (column, card) in enumerate(
            zip(fan(canvas, len(hand), size), hand, strict=True)
        ):
            if self.hand_hidden:
                draw_back(column.part(0, 1, *size))
                continue
            pointed = bool(self.prompt) and place == self._cursor
            style: CardStyle = "dim" if allowed and card not in allowed else "plain"
            if pointed or (card in self._raised and not self.prompt):
                style = "lit"
            spot = column.clicks_as(f"card {card}").part(0, int(card not in self._raised), *size)
            draw_card(spot, card, style)
            if pointed:
                column.centre(size.height + 1, "▲", "gold")
