"""The review of a finished game, one seat at a time: its grades, its luck and its mistakes."""

from collections.abc import Sequence
from functools import partial

from parlour_clients.screen.canvas import Canvas, wrap
from parlour_clients.screen.cards import with_suits
from parlour_clients.screen.client import Client
from parlour_clients.screen.dialogs import TextDialog
from parlour_clients.screen.lobby.menu_page import WIDTH, Form
from parlour_clients.screen.menu import Row
from parlour_clients.screen.page import Legend
from parlour_clients.screen.review.finished_game import FinishedGame
from parlour_clients.screen.review.replay_page import ReplayPage
from parlour_clients.screen.table_controller import screen_class_of
from parlour_protocol.pushes import Push
from parlour_protocol.replies import GameReview
from parlour_protocol.reviews import MISTAKES_SHOWN, Decision, costliest_mistakes
from parlour_protocol.settings import Settings
from parlour_protocol.text import review_wording as wording
from parlour_protocol.text.layout import aligned, clipped
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.table_state import told_apart

_GRADES_WIDTH = 48
# However many kinds of decision a game has, the list of mistakes keeps this many rows.
_LEAST_LIST_HEIGHT = 7
_BAR_WIDTH = 50
_KEYS = """\
Enter  show the position at that mistake, and the reason; so does its number
R      retry: play on from that mistake, against the house
S      step through the game from its start, with the hands open
Tab    the next player's review

A move is a mistake only if its cost is beyond the noise of expert's search."""


class ReviewPage(Form):
    def __init__(self, client: Client, game: FinishedGame) -> None:
        super().__init__(client)
        self._game = game
        self._seats_on = 0
        """How many seats the one that is shown is after the player's own."""
        self.title = f"Review of {client.title_of(game.game)}, table {game.table}"

    def refresh(self) -> None:
        self._game.ask_again()

    def handle_push(self, push: Push) -> bool:
        return self._game.handle_push(push)

    @property
    def _seat(self) -> int:
        if not (reply := self._game.reviewed):
            return 0
        return (min(reply.mine, default=0) + self._seats_on) % len(reply.review.players)

    @property
    def _mistakes(self) -> Sequence[Decision]:
        reply = self._game.reviewed
        return costliest_mistakes(reply.review.decisions, [self._seat]) if reply else ()

    def rows(self) -> list[Row[object]]:
        step = Row[object]("Step through the game", choose=partial(self._show, 0), key="S")
        if not (reply := self._game.reviewed) or not reply.review.decisions:
            return [step]
        if not (mistakes := self._mistakes):
            return [Row(f"    {wording.NO_MISTAKES}"), step]
        scene, unit = _scene(reply), reply.review.unit
        lines = aligned(
            [
                (
                    wording.amount(each.cost, unit),
                    each.kind,
                    self._move(each.action, scene),
                    f"better: {self._move(each.best, scene)}",
                )
                for each in mistakes
            ],
            ">",
        )
        rows = [
            Row[object](
                clipped(f"cost {line}", WIDTH - 8),
                choose=partial(self._show, each.index),
                key=str(number % MISTAKES_SHOWN),
            )
            for number, (each, line) in enumerate(zip(mistakes, lines, strict=True), 1)
        ]
        return [*rows, step]

    def _move(self, action: str, scene: Scene) -> str:
        words = wording.in_words(action, scene)
        return (
            with_suits(words) if screen_class_of(self.client, self._game.game).has_cards else words
        )

    def _show(self, index: int) -> None:
        self.client.open(ReplayPage(self.client, self._game, index, self._seat))

    @property
    def _highlighted(self) -> Decision | None:
        key = row.key if (row := self.menu.current) else ""
        return self._mistakes[(int(key) - 1) % MISTAKES_SHOWN] if key.isdigit() else None

    def press(self, key: str) -> None:
        if key in ("tab", "shift tab"):
            self._seats_on += 1 if key == "tab" else -1
            self.menu.point_at(lambda _: True)
        elif key == "r" and (mistake := self._highlighted):
            self._game.retry(mistake.index)
        else:
            super().press(key)

    def help(self) -> TextDialog:
        return TextDialog(self.client, "The review", _KEYS)

    def draw(self, canvas: Canvas) -> None:
        canvas.fill("felt")
        reply = self._game.reviewed
        if reply and reply.review.decisions:
            self._draw_review(canvas, reply)
            return
        inside = canvas.middle(_BAR_WIDTH + 14, 8).panel("Review")
        if reply or self._game.why_not_reviewed:
            inside.paragraph(1, self._game.why_not_reviewed or wording.NO_CHOICES, "strong")
        else:
            self._draw_progress(inside)
        self.menu.draw(inside.part(0, inside.height - 1))

    def _draw_progress(self, canvas: Canvas) -> None:
        if (progress := self._game.progress) is None:
            canvas.centre(1, "Waiting for the house...", "strong")
            return
        share = progress.done / max(1, progress.total)
        canvas.centre(1, wording.looking_at(progress), "strong")
        bar = ("█" * int(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, "·")
        canvas.centre(3, f"{bar} {share:4.0%}", "green")

    def _draw_review(self, canvas: Canvas, reply: GameReview) -> None:
        review, scene = reply.review, _scene(reply)
        seat = review.seats[self._seat]
        title, _, grades = wording.grades(seat, review.unit, scene).partition("\n")
        title, grades = (title, grades) if grades else ("Play", title)
        grades = f"{_unindented(grades)}\n{wording.timeouts(seat)}".rstrip()
        scores = ", ".join(f"{scene.whom(at)} {score}" for at, score in enumerate(review.scores))
        luck = _unindented(wording.luck(review, seat, scene)) or f"Scores: {scores}."
        widths = _GRADES_WIDTH, WIDTH - _GRADES_WIDTH
        needed = max(len(wrap(grades, widths[0] - 4)), len(wrap(luck, widths[1] - 4))) + 2
        height = min(needed, canvas.height - _LEAST_LIST_HEIGHT)
        sheet = canvas.middle(WIDTH, height + MISTAKES_SHOWN + 3)
        sheet.part(0, 0, widths[0], height).panel(title).paragraph(0, grades)
        sheet.part(widths[0], 0, height=height).panel("Result").paragraph(0, luck)
        listed = sheet.part(0, height, height=len(self.rows()) + 2)
        self.menu.draw(listed.panel(f"{scene.owner(seat.seat)} costliest mistakes"))

    def caption(self) -> str:
        reply = self._game.reviewed
        return wording.about_costs(reply.review.unit) if reply and reply.review.unit else ""

    def legend(self) -> Legend:
        reply = self._game.reviewed
        at_a_mistake = [("Enter", "show"), ("R", "retry")] * bool(self._highlighted)
        others = [("Tab", "next player")] * bool(reply and len(reply.review.players) > 1)
        return *at_a_mistake, ("S", "step through"), *others, ("?", "help"), ("Esc", "back")


def _scene(reply: GameReview) -> Scene:
    return Scene(told_apart(reply.review.players), reply.mine, Settings())


def _unindented(text: str) -> str:
    """A panel has a margin of its own."""
    return "\n".join(line.removeprefix("  ") for line in text.split("\n"))
