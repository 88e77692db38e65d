"""Checks that nothing hidden is sent. `twins.py` and `leak_judge.py` explain how."""

from collections.abc import Sequence
from functools import partial
from math import isqrt

from parlour.game_check.checks import concluded_by, new_section
from parlour.game_check.game_state import known_parts
from parlour.game_check.playout import Playout, Subject
from parlour.game_check.twins import Original
from parlour.game_check.variation import Variation
from parlour_clients.conformance.checks import Skipped
from parlour_protocol.wording import counted

section = new_section(5, "leaks")

# One game may use this much of a check's allowance, so that other tables get their turn.
_SHARE_OF_ONE_GAME = 1 / 4


def _conclude(noun: str, if_none: str, subject: Subject) -> list[str]:
    sightings = subject.sightings
    if not sightings.found:
        raise Skipped(f"There was nothing to vary: {if_none}.")
    notes = [f"Varied {sightings.varied:,} of {counted(sightings.found, noun)}, of every kind."]
    if not sightings.hidden:
        notes.append(f"No {noun} is hidden: everybody sees each one at once.")
    if not subject.declares_secrets:
        notes.append("The game has no `may_know`, so its views were trusted. Read what they show.")
    return [*notes, *sightings.lines()]


@section.check
@concluded_by(partial(_conclude, "draw", "the game draws no chance"))
def hidden_draws_stay_hidden(playout: Playout) -> None:
    """If a shuffle or a roll comes out differently, only those who may know it are sent anything
    different."""
    original = Original(playout, _moves_compared(playout))
    _vary(original, original.draws)


@section.check
@concluded_by(partial(_conclude, "choice", "no seat ever had a choice"))
def secret_choices_stay_hidden(playout: Playout) -> None:
    """If a seat chooses another move, only those who may know it are sent anything different."""
    original = Original(playout, _moves_compared(playout))
    _vary(original, original.choices)


@section.check
def the_seed_stays_hidden(playout: Playout) -> None:
    """With the same draws under another seed, everybody is sent just the same."""
    Original(playout, _moves_compared(playout) // 2).compare(Variation("its seed", 0))


def _moves_compared(playout: Playout) -> int:
    """The cost of varying a game grows with the square of its length."""
    return max(30, isqrt(8 * playout.subject.allowance))


def _vary(original: Original, variations: Sequence[Variation]) -> None:
    subject = original.playout.subject
    sightings = subject.sightings
    sightings.found += len(variations)
    subject.declares_secrets = known_parts(original.playout.game, None) is not None
    enough = subject.moves_made + subject.allowance * _SHARE_OF_ONE_GAME
    for variation in original.playout.luck.sample(variations, len(variations)):
        if subject.moves_made < enough or variation.kind not in sightings.kinds:
            sightings.kinds.add(variation.kind)
            sightings.add(variation.source, original.compare(variation))
