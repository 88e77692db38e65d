"""Checks that a game depends on nothing but its seed and its moves, and shares no state."""

import sys
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any

from attrs import evolve

from parlour.game_check.checks import concluded_by, new_section
from parlour.game_check.game_state import authors_class, state_of
from parlour.game_check.other_processes import compare_with_other_processes
from parlour.game_check.playout import Fault, Playout, by_kind
from parlour.game_check.snapshots import differences, first_difference, snapshot
from parlour.game_check.source_lines import is_authors, is_library, line_that_called, module_of
from parlour_engine.chance import Chance

section = new_section(1, "purity")

_USE_CHANCE = "Draw from `self.chance`, so that a stored game replays as it was played."
_NO_CLOCK = "A game must not read the clock or wait: a stored game is replayed at another time."
_NO_IO = "A game must do no input or output: it runs inside the server."
# By the module or class of a function written in C, or by its whole name.
_FORBIDDEN = {
    **dict.fromkeys(["Random", "SystemRandom", "posix.urandom", "nt.urandom"], _USE_CHANCE),
    **dict.fromkeys(["time", "datetime.now", "datetime.utcnow", "datetime.today"], _NO_CLOCK),
    **dict.fromkeys(["date.today"], _NO_CLOCK),
    **dict.fromkeys(["io.open", "_io.open", "builtins.input", "builtins.print"], _NO_IO),
    **dict.fromkeys(["posix", "nt", "_socket", "socket", "select"], _NO_IO),
}


@section.check
def the_rules_use_no_outside_chance_or_clock(playout: Playout) -> None:
    """The rules do not use `random`, the clock, files or the terminal."""
    usual = sys.getprofile()
    sys.setprofile(_forbid_impure_calls)
    try:
        for prompt in playout.start().prompts(40):
            playout.game.view(None)
            playout.game.scores()
            if len(playout.moves) == 1:
                playout.game.imagine(prompt.view, prompt.seat, Chance("imagined"))
    finally:
        sys.setprofile(usual)


def _forbid_impure_calls(frame: FrameType, event: str, function: Any) -> None:
    if event != "c_call":
        return
    owner = function.__module__ or function.__qualname__.partition(".")[0]
    name = f"{owner}.{function.__name__}"
    if not (advice := _FORBIDDEN.get(name) or _FORBIDDEN.get(owner)):
        return
    while is_library(module := module_of(frame)) and frame.f_back:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return
        name, frame = f"{module}.{frame.f_code.co_name}", frame.f_back
    if is_authors(module):
        name = name.removeprefix("builtins.").replace("Random.", "random.")
        raise Fault(f"The game calls `{name}`. {advice}", line=line_that_called(frame))


@section.check
def looking_changes_nothing(playout: Playout) -> None:
    """Only `start` and `apply` change the state."""
    for _ in playout.start().positions(40):
        before = state_of(playout.game)
        for method, call in _ways_to_look(playout):
            call()
            for change in differences(before, state_of(playout.game)):
                # A new or private attribute may be a cache. If it is more, a replay differs.
                if change.path[0] in before and not change.field.startswith("_"):
                    problem = f"`{method}` changes `{change.field}`."
                    raise playout.fault(problem, method, *change.told("before", "after"))


def _ways_to_look(playout: Playout) -> Iterator[tuple[str, Callable[[], object]]]:
    game = playout.game
    yield "to_act", game.to_act
    for seat in playout.running.turns:
        yield "legal", lambda seat=seat: game.legal(seat)  # type: ignore[misc]
    viewer = playout.luck.choice(playout.viewers)
    yield "view", lambda: game.view(viewer)
    yield "scores", game.scores
    yield "detail", game.detail


@section.check
def a_game_replays_from_its_seed_and_moves(playout: Playout) -> None:
    """The same seed and moves give the same game, whatever happens at other tables."""
    shared_before = _shared_state(playout)
    first = [playout.sent_to_all() for _ in playout.start().positions(80)]
    moves = playout.moves
    # Like a server that loads a table, the replay looks at nothing until it has to.
    unseen = playout.luck.randrange(len(first))
    neighbour = Playout(playout.subject, evolve(playout.config, seed="neighbour"))
    playout.start()
    neighbours_moves = neighbour.start().positions()
    for made, sent in enumerate(first):
        if made:
            playout.play(moves[made - 1])
        next(neighbours_moves, None)
        is_due = made >= unseen or made == 0
        if is_due and (change := first_difference(sent, playout.sent_to_all())):
            viewer, field = change.field.split(".", 1)
            problem = f"Played again, the game sends {viewer} a different `{field}`."
            evidence = change.told("first", "again")
            if shared := first_difference(shared_before, _shared_state(playout)):
                evidence.append(f"`{shared.field}` has changed, and all tables share it.")
            raise Fault(problem, *evidence)


def _shared_state(playout: Playout) -> dict[str, Any]:
    """The variables of the game's classes and modules, and its methods' default arguments."""
    classes = authors_class(playout.subject.definition.rules).__mro__
    shared = {}
    for owner in (each for each in classes if is_authors(each.__module__)):
        module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
        for prefix, variables in (f"{owner.__name__}.", vars(owner)), ("", module):
            for name, value in variables.items():
                value = getattr(value, "__defaults__", value)
                if isinstance(value, (list, dict, set, tuple, int)) and not name.startswith("__"):
                    shared[prefix + name] = snapshot(value)
    return shared


@section.check
@concluded_by(compare_with_other_processes)
def a_game_replays_in_another_process(playout: Playout) -> None:
    """A game is the same in another process, where a set of strings has another order."""
    for _ in playout.start().positions(60):
        playout.subject.moves_made += 2  # Each move is made again in the other processes.
    playout.subject.played.append(playout)


@section.check
def what_was_handed_out_stays_the_same(playout: Playout) -> None:
    """Views, events and legal lists share nothing that a later move changes."""
    handed_out: list[tuple[object, object]] = []
    for made in playout.start().positions(1000):
        game, seats = playout.game, playout.running.turns
        parts = {
            "view": game.view(playout.luck.choice(playout.viewers)),
            "legal": [game.legal(seat) for seat in seats],
            "event": by_kind(playout.events),
            "scores": game.scores(),
        }
        handed_out.append((parts, playout.as_json(parts)))
        if made < 60:  # Looking back at once finds a short game.
            _check_unchanged(playout, handed_out[-2:-1])
    _check_unchanged(playout, handed_out)


def _check_unchanged(playout: Playout, handed_out: Sequence[tuple[object, object]]) -> None:
    for parts, then in handed_out:
        if change := first_difference(then, playout.as_json(parts)):
            raise playout.fault(
                f"A later move changed `{change.field}` after it was handed out. Give a copy.",
                "apply" if change.path[0] == "event" else str(change.path[0]),
                *change.told("then", "now"),
            )


@section.check
def a_copy_is_independent(playout: Playout) -> None:
    """A copy plays on just as the game does, and playing it leaves the game as it was."""
    playout.start()
    while playout.running.turns and len(playout.moves) < min(60, playout.limit):
        game, move = playout.game, playout.random_move()
        before = state_of(game)
        playout.play_on(game.copy(), playout.luck.choice([1, 4, 16]))
        if change := first_difference(before, state_of(game)):
            problem = f"Playing on in a copy changed the game's own `{change.field}`."
            raise playout.fault(problem, "copy", *change.told("before", "after"))
        copy, searched = game.copy(), game.copy()
        playout.play(move)
        original = playout.as_json({"event": by_kind(playout.events), "view": game.view(move.seat)})
        copied = {"event": by_kind(copy.apply(*move)), "view": copy.view(move.seat)}
        if change := first_difference(original, playout.as_json(copied)):
            problem = f"In a copy, the last move gives a different `{change.field}`."
            raise playout.fault(problem, "copy", *change.told("game", "copy"))
        searched.advance(*move)
        view = playout.as_json(searched.view(move.seat))
        if change := first_difference(original["view"], view, "view"):
            problem = f"`advance` and `apply` leave a different `{change.field}`."
            raise playout.fault(problem, "advance", *change.told("apply", "advance"))
