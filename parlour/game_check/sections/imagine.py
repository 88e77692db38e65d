"""Checks of `imagine`, on which every search depends."""

from typing import Any

from parlour.game_check.checks import new_section
from parlour.game_check.playout import Playout
from parlour.game_check.sections.messages import as_received
from parlour.game_check.snapshots import first_difference
from parlour_engine.chance import Chance
from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt

section = new_section(4, "imagine")


@section.check
def an_imagined_game_fits_the_view(playout: Playout) -> None:
    """In an imagined game the seat has the same view, legal actions and refusals as in the real
    one, and a watcher has the same view."""
    actions = playout.sample_actions(20)
    for prompt in playout.start().prompts(70):
        imagined, seat = _imagined(playout, prompt), prompt.seat
        if seat not in imagined.to_act():
            raise playout.fault(f"In the imagined game, seat {seat} is not to act.", "imagine")
        illegal = set(playout.luck.sample(actions, min(16, len(actions)))) - set(prompt.legal)
        real, twin = (
            playout.as_json(
                {
                    "view": game.view(seat),
                    "legal": game.legal(seat),
                    "watcher's view": game.view(None),
                    "objection": {each: game.objection(seat, each) for each in sorted(illegal)},
                }
            )
            for game in (playout.game, imagined)
        )
        if change := first_difference(real, twin):
            raise playout.fault(
                f"In a game imagined from seat {seat}'s view, `{change.field}` is different. "
                "Either `imagine` forgets it, or it shows something that is hidden.",
                "imagine",
                *change.told("real", "imagined"),
            )


@section.check
def an_imagined_game_can_be_played(playout: Playout) -> None:
    """An imagined game can be played on, and that does not change the view that it came from."""
    for prompt in playout.start().prompts(70):
        if playout.luck.randrange(len(playout.moves) + 1) > 2:
            continue
        view = as_received(playout, prompt.view, playout.spec.view, "view")
        before = playout.as_json(view)
        imagined = playout.game.imagine(view, prompt.seat, Chance(str(prompt.turn)))
        if not playout.play_on(imagined, 300):
            raise playout.fault(
                f"A game imagined from seat {prompt.seat}'s view leaves a seat with no move. "
                "If its secrets contradict what was played, rule those out in `imagine`.",
                "imagine",
            )
        if change := first_difference(before, playout.as_json(view), "view"):
            problem = f"Playing an imagined game changed the prompt's `{change.field}`. Copy it."
            raise playout.fault(problem, "imagine", *change.told("before", "after"))


def _imagined(playout: Playout, prompt: Prompt[Any]) -> AnyGame:
    """A bot imagines from the view as it comes off the wire."""
    view = as_received(playout, prompt.view, playout.spec.view, "view")
    return playout.game.imagine(view, prompt.seat, Chance(f"{playout.config.seed} {prompt.turn}"))
