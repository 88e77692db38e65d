"""Checks of legal and illegal moves, their speed, and the end of the game."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence

from parlour.game_check.checks import new_section
from parlour.game_check.playout import LONGEST_GAME, Fault, Move, Playout
from parlour.game_check.snapshots import first_difference
from parlour.game_check.source_lines import line_of
from parlour_engine.running_game import GameConfig
from parlour_protocol.errors import Refusal

section = new_section(2, "moves")

SLOWEST_MOVE = 0.1
"""CPU seconds. The server does one thing at a time, so every table waits for a slow move."""
_NONSENSE = ("x", "0 0 0 0", "\x1b[2J", "²")


def some_of(actions: Sequence[str], count: int) -> list[str]:
    """About `count` actions, evenly spread, with the first and the last."""
    return list(dict.fromkeys([*actions[:: max(1, len(actions) // count)], *actions[-1:]]))


@section.check
def legal_actions_are_accepted(playout: Playout) -> None:
    """`legal` lists each action once. Each is accepted, in any letter case, and can be played."""
    for prompt in playout.start().prompts(60):
        seat, game = prompt.seat, playout.game
        if strays := [action for action in prompt.legal if not isinstance(action, str)]:
            raise playout.fault(f"An action must be a string, not {strays[0]!r}.", "legal")
        [(action, times)] = Counter(prompt.legal).most_common(1)
        if times > 1:
            raise playout.fault(f"Seat {seat} is offered '{action}' {times} times.", "legal")
        for action in some_of(prompt.legal, 8):
            _check_spelling(playout, seat, action)
        for action in {prompt.legal[0], prompt.legal[-1], playout.luck.choice(prompt.legal)}:
            playout.moves.append(Move(seat, action))
            game.copy().apply(seat, action)
            playout.moves.pop()


def _check_spelling(playout: Playout, seat: int, action: str) -> None:
    if not playout.game.is_legal(seat, action):
        raise playout.fault(f"`is_legal` refuses '{action}', which is in `legal`.", "is_legal")
    typed = f" {action.swapcase()} "
    try:
        read = playout.game.read_action(seat, typed)
    except Refusal as refusal:
        read = refusal.message
    if read != action:
        problem = f"'{action}' is legal, but typing '{typed}' gives: {read}"
        raise Fault(problem, line=line_of(playout.spec.spell))


@section.check
def other_actions_are_refused(playout: Playout) -> None:
    """Any other action is refused with a reason, on one line, and changes nothing."""
    actions = playout.sample_actions(120)
    verbs = sorted({action.partition(" ")[0] for action in actions})
    mangled = ["", "dance", *verbs, *(f"{verb} {tail}" for verb in verbs for tail in _NONSENSE)]
    for prompt in playout.start().prompts(60):
        seat, before = prompt.seat, playout.sent_to_all()
        others = playout.luck.sample(actions, min(10, len(actions)))
        others += playout.luck.sample(mangled, min(30, len(mangled)))
        near = [each for action in some_of(prompt.legal, 4) for each in _near_misses(action)]
        legal = set(prompt.legal)
        for action in (action for action in (*others, *near) if action not in legal):
            playout.moves.append(Move(seat, action))
            _check_refusal(playout, seat, action, legal)
            playout.moves.pop()
        if change := first_difference(before, playout.sent_to_all()):
            problem = f"Refusing a move changed `{change.field}`."
            raise playout.fault(problem, "objection", *change.told("before", "after"))


def _near_misses(action: str) -> Iterator[str]:
    verb, *words = action.split(" ")
    for changed in (words[::-1], [*words, *words[-1:]], words[:1] * 3, ["", *words]):
        yield " ".join([verb, *changed])


def _check_refusal(playout: Playout, seat: int, action: str, legal: set[str]) -> None:
    """The action is not in `legal`, but it may be another spelling of one that is."""
    if playout.game.is_legal(seat, action):
        raise playout.fault(f"`is_legal` accepts '{action}', which is not in `legal`.", "is_legal")
    try:
        read = playout.game.read_action(seat, action)
    except Refusal as refusal:
        reason = refusal.message
        is_sentence = isinstance(reason, str) and reason.strip() and reason.isprintable()
        if refusal.code != "illegal_action" or not is_sentence:
            problem = f"The reason for a refusal must be one line of plain text, not {reason!r}."
            raise playout.fault(problem, "objection") from None
    else:
        if read not in legal:
            problem = f"'{action}' is accepted as '{read}', which is not in `legal`."
            raise playout.fault(problem, "read_action")


@section.check
def moves_are_quick(playout: Playout) -> None:
    """A move, with the views and legal lists after it, takes under 100 ms of CPU time."""
    playout.start()
    while playout.running.turns and len(playout.moves) < min(200, playout.limit):
        move = playout.random_move()
        if sum(_time(playout, move).values()) > SLOWEST_MOVE:
            # The first time may have filled a cache, or collected garbage.
            seconds = _time(playout.replayed(playout.moves[:-1]), move)
            if (total := sum(seconds.values())) > SLOWEST_MOVE:
                method = max(seconds, key=seconds.__getitem__)
                problem = f"The last move took {total * 1000:,.0f} ms, most of it in `{method}`."
                raise playout.fault(f"{problem} Every table on a server waits for it.", method)


def _time(playout: Playout, move: Move) -> dict[str, float]:
    """Makes the move, and returns the CPU time that each of the game's methods took."""
    game, seconds = playout.game, {}
    for method, call in (
        ("apply", lambda: playout.play(move)),
        ("view", lambda: [game.view(seat) for seat in playout.running.turns]),
        ("legal", lambda: [game.legal(seat) for seat in playout.running.turns]),
    ):
        started = time.thread_time()
        call()
        seconds[method] = time.thread_time() - started
    return seconds


def may_be_long(table: GameConfig) -> bool:
    """An option such as a very high target may make a game as long as its players like."""
    return any(type(value) is int for value in (table.options or {}).values())


@section.check
def the_game_ends(playout: Playout) -> None:
    """Random play ends within 20,000 moves. At every move, each seat has a whole-number score."""
    for moves in playout.start().positions(300 if may_be_long(playout.config) else LONGEST_GAME):
        scores = playout.game.scores()
        if [type(score) for score in scores] != [int] * playout.config.seats:
            problem = f"`scores` must give an int for each of {playout.config.seats} seats"
            raise playout.fault(f"{problem}, not {scores!r}.", "scores")
        if moves == LONGEST_GAME and playout.running.turns:
            raise playout.fault(f"The game is not over after {moves:,} moves.", "to_act")
    if outcome := playout.running.outcome:
        if not playout.moves:
            raise playout.fault("The game is over before its first move.", "to_act")
        if not set(outcome.winners) <= set(range(playout.config.seats)):
            raise playout.fault(f"`winners` must give seats, not {outcome.winners!r}.", "winners")
        if (phase := getattr(playout.game.view(None), "phase", "over")) != "over":
            raise playout.fault(f"The game is over, but `view.phase` is {phase!r}.", "view")


@section.check
def an_open_prompt_stays_the_same(playout: Playout) -> None:
    """While a seat must act, other seats' moves change neither its view nor its legal actions."""
    first_seen: dict[int, object] = {}
    for _ in playout.start().positions(120):
        to_act = playout.game.to_act()
        for seat, turn in playout.running.turns.items():
            if seat not in to_act:
                problem = f"Seat {seat} has a prompt, but another seat's move took its turn away."
                raise playout.fault(problem, "to_act")
            sent = playout.sent_to(seat)
            now = {"view": sent["view"], "legal": sent["legal"]}
            if change := first_difference(first_seen.setdefault(turn, now), now):
                raise Fault(
                    f"Seat {seat} is still to act, but the last move changed its `{change.field}`. "
                    "Keep such a move secret until all have moved.",
                    *change.told("before", "after"),
                )
