"""Text animations of the wheel, the dice, the fortune teller and the horse race."""

from collections.abc import Iterator, Sequence

from parlour_protocol.games.gambler import DiceRolled, RaceRun
from parlour_protocol.games.gambler_wheel import (
    DESCRIPTIONS,
    DIE_LETTERS,
    HORSES,
    RACE_STEPS,
    WHEEL,
)
from parlour_protocol.text.layout import clipped, columns
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.renderer import Beat

# Wide enough for a name to be known by, and narrow enough for the widest row beside it.
WIDEST_NAME = 15

# The pause before each click of the pointer, as the wheel runs down.
_CLICKS = (0.1, 0.1, 0.1, 0.1, 0.1, 0.15, 0.15, 0.2, 0.3, 0.4, 0.6)
_LAST_CLICK = 1
_SLOT_WIDTH = max(map(len, WHEEL))

_SPOTS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}

# The commentary names the leader when it first has this many steps.
_CALLS = {8: "At the first turn", 17: "Into the straight"}
# About 115 steps make a race, so that it runs for some ten pauses.
_STEPS_IN_A_FRAME = 3
_FRAME = 0.25
# Six lanes of this length fit on the one line that can be redrawn.
_SHORT_LANE = 9


def wheel(scene: Scene, slot: int) -> Iterator[Beat]:
    for clicks, wait in enumerate(_CLICKS, -len(_CLICKS)):
        yield Beat(_pointer(scene, slot + clicks, settled=False), wait, fleeting=True)
    stop = f"The wheel stops at {WHEEL[slot]}."
    yield Beat(_pointer(scene, slot, settled=True), _LAST_CLICK, words=stop)
    yield Beat(DESCRIPTIONS[WHEEL[slot]].announcement, wait=1)


def _pointer(scene: Scene, slot: int, settled: bool) -> str:
    before, game, after = (WHEEL[(slot + side) % len(WHEEL)] for side in (-1, 0, 1))
    middle = f"{game.upper() if settled else game:^{_SLOT_WIDTH}}"
    return (
        f"  {scene.paint(f'{before:>{_SLOT_WIDTH}}', 'dim')}"
        f"  >> {scene.paint(middle, 'reverse' if settled else 'bold')} <<"
        f"  {scene.paint(after, 'dim')}"
    )


def dice(scene: Scene, roll: DiceRolled) -> Iterator[Beat]:
    edge = " ".join("+-------+" for _ in roll.dice)
    spots = (" ".join(f"| {_SPOTS[die][row]} |" for die in roll.dice) for row in range(3))
    lines = [f"  {line}" for line in (edge, *spots, edge)]
    words = ""
    if roll.seat is not None:
        words = f"{scene.does(roll.seat, 'roll')} {roll.call}."
        lines[2] += f"  {words}"
    elif roll.game == "sweepstakes":
        lines.insert(0, "      " + (" " * 9).join(DIE_LETTERS))
    yield Beat("\n".join(lines), wait=2, words=words)
    if roll.seat is None:
        yield Beat(f"{roll.call[0].upper()}{roll.call[1:]}.", wait=2)


def fortune(scene: Scene, message: str) -> Iterator[Beat]:
    """Shows the fortune word by word, with a longer pause before its ending."""
    omen, _, twist = message.partition("... ")
    words = omen.split()
    for count in range(1, len(words) + 1):
        yield Beat(f'  "{" ".join(words[:count])}', wait=0.4, fleeting=True)
    yield Beat(scene.paint(f'  "{omen}...', "yellow"), wait=0.4, words="")
    yield Beat(scene.paint(f'   ...{twist}"', "yellow"), wait=3, words=f'"{message}"')


def race(scene: Scene, run: RaceRun) -> Iterator[Beat]:
    progress, calls = [0] * len(HORSES), dict(_CALLS)
    owners = (f"{scene.whom(seat)} {seat + 1}" for seat in range(len(scene.players)))
    yield Beat(f"They're off! The lanes: {', '.join(owners)}.", wait=1)
    for count, horse in enumerate(run.steps, 1):
        progress[horse] += 1
        if call := calls.pop(progress[horse], None):
            yield Beat(f"{call}, {_runner(scene, horse)} leads.", _FRAME)
        if count % _STEPS_IN_A_FRAME == 0:
            yield Beat(_short_track(progress), _FRAME, fleeting=True)
    yield Beat(_track(scene, progress), _FRAME, words="")
    unowned = "" if run.winner < len(scene.players) else " Nobody owns it."
    yield Beat(f"{HORSES[run.winner]} wins!{unowned}", wait=1)


def _runner(scene: Scene, horse: int) -> str:
    owned = horse < len(scene.players)
    return f"{scene.whose(horse)} {HORSES[horse]}" if owned else HORSES[horse]


def _lane(steps: int, length: int) -> str:
    return f"{'-' * (steps * (length - 1) // RACE_STEPS) + '>':{length}}|"


def _short_track(progress: Sequence[int]) -> str:
    lanes = (f"{horse}{_lane(steps, _SHORT_LANE)}" for horse, steps in enumerate(progress, 1))
    return "  " + " ".join(lanes)


def _track(scene: Scene, progress: Sequence[int]) -> str:
    owners = [clipped(scene.name(seat), WIDEST_NAME) for seat in range(len(scene.players))]
    return columns(
        (horse + 1, HORSES[horse], _lane(steps, RACE_STEPS + 1), *owners[horse : horse + 1])
        for horse, steps in enumerate(progress)
    )
