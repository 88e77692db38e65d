"""Decides whether the first difference that a viewer is sent, in a game and its twin, is a leak.

A view cannot be the judge of itself, so this goes by the game's state and its declared secrets:

- A view may differ only if what the viewer may know of the state differs.
- An event may differ while the view does not, but only if no secret differs. So a roll of the dice
  can be announced and forgotten, but cards that stay face down cannot be named.
- Legal lists, refusals and text may not differ while the view and the events do not.
- Anything may differ in a move that takes a secret out of the game, as a showdown does, or ends it.
- Who is to act is always public, so a rule that makes it depend on a secret is no leak.

If the game declares no secrets, its views are trusted, and all the rest of its state is secret.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from types import FrameType
from typing import Any, NamedTuple

from attrs import frozen

from parlour.authoring import Rules
from parlour.authoring.events import Announced
from parlour.game_check.game_state import known_parts, state_of
from parlour.game_check.playout import Fault, Playout, by_kind, name_of
from parlour.game_check.sightings import Sighting, When
from parlour.game_check.snapshots import Difference, differences
from parlour.game_check.source_lines import line_that_called
from parlour.game_check.variation import Variation
from parlour_protocol.events import Event


class Position(NamedTuple):
    """The original game after some moves. `known` and `sent` are by viewer."""

    state: dict[str, Any]
    known: dict[int | None, dict[str, Any] | None]
    sent: dict[int | None, dict[str, Any]]
    illegal: Sequence[str]
    """The moves that were tried for their refusals."""


@frozen
class Divergence:
    """The twin has just sent the viewer something that the original did not."""

    original: Playout
    positions: Sequence[Position]
    variation: Variation
    twin: Playout
    viewer: int | None

    @property
    def _made(self) -> int:
        return len(self.twin.moves)

    def judge(self, changes: Sequence[Difference]) -> Sighting:
        """Raises a Fault if it is a leak."""
        variation, is_at_once = self.variation, self._made == self.variation.position
        parts = {each.path[0] for each in changes}
        is_only_the_turn = "waiting" in parts and not {"view", "event"} & parts
        told = (each for each in changes if each.path[0] not in ("waiting", "turn"))
        change = changes[0] if is_only_the_turn else next(told, changes[0])
        if not (variation.draw or variation.move):
            raise self._leak(change, [])
        is_over = self.twin.running.outcome or self.positions[self._made].sent[None]["result"]
        if not (is_over or is_only_the_turn):
            self._check(change)
        if variation.draw and is_at_once and self.viewer is None and not is_over:
            self._warn_of_copies(is_shuffle=variation.draw.place is not None)
        when: When = "at the end" if is_over else "later"
        return Sighting(self._made, "at once" if is_at_once else when, _general_name(change))

    def _check(self, change: Difference) -> None:
        made, part = self._made, change.path[0]
        state, known = self.positions[made].state, self.positions[made].known[self.viewer]
        twins_state, twins_known = (
            state_of(self.twin.game),
            known_parts(self.twin.game, self.viewer),
        )
        if part == "view" and (known is None or state | known != twins_state | (twins_known or {})):
            return
        secrets = _differing_secrets(state, twins_state, known)
        if made:
            before = self.positions[made - 1].state
            twins_before = state_of(self.variation.twin_of(self.original, made - 1).game)
            earlier = _differing_secrets(before, twins_before, known)
            if {each.path[:2] for each in earlier} - {each.path[:2] for each in secrets}:
                return
            if part == "event" and self.variation.move and made == self.variation.position:
                secrets = [each for each in secrets if not _was_only_left_behind(each, before)]
        if secrets or part != "event":
            raise self._leak(change, secrets)

    def _warn_of_copies(self, is_shuffle: bool) -> None:
        """A public field that changes with a secret may be a rule, so it is only pointed out."""
        state, known = self.positions[self._made].state, self.positions[self._made].known[None]
        changes = list(differences(state, state_of(self.twin.game)))
        secrets = [each for each in changes if known and each.path[0] in known]
        for public, secret in product((each for each in changes if each not in secrets), secrets):
            # A swap in a shuffle moves one card to each, so there it takes the same card in both.
            if not is_shuffle or _gained(public) & _gained(secret):
                warning = f"the public `{public.path[0]}` varies with the secret `{secret.path[0]}`"
                self.original.subject.sightings.warnings.add(warning)

    def _leak(self, change: Difference, secrets: Sequence[Difference]) -> Fault:
        variation, part = self.variation, str(change.path[0])
        # A swap changes two secrets. Blame the one whose card was sent.
        sent = str(change.one)
        secrets = sorted(secrets, key=lambda each: not any(card in sent for card in _gained(each)))
        what = f"`{secrets[0].field}`" if secrets else "something that it may not know"
        cause = f"A twin of this game differs only in {variation.source}."
        if variation.move:
            cause = (
                f"In a twin of this game, move {variation.position} is '{variation.move.action}'."
            )
        elif not variation.draw:
            what = "the seed, from which every secret follows"
        evidence = [cause, *change.told("game", "twin")]
        if _general_name(change) == "event.moved.action":
            evidence.append("If the move is meant to be secret, leave it out of `public_moves`.")
        if secrets:
            evidence.append("If this is meant to be known, keep it in a public field as well.")
        problem = f"What {name_of(self.viewer)} gets in `{change.field}` gives away {what}."
        fault = self.original.fault(problem, "objection" if part == "refusal" else part, *evidence)
        if part == "event":
            fault.line = self._line_of_event(str(change.path[1]))
        del self.original.moves[self._made :]
        return fault

    def _line_of_event(self, key: str) -> str:
        """Plays the twin again, to see which of the game's lines makes the event."""
        lines: dict[object, str] = {}

        def note(frame: FrameType, _: str, __: object) -> None:
            name, variables = frame.f_code.co_name, frame.f_locals
            if name == "__init__" and isinstance(variables.get("self"), Event):
                lines[id(variables["self"])] = line_that_called(frame)
            elif frame.f_code is Rules.announce.__code__:
                lines[str(variables["text"])] = line_that_called(frame)

        usual = sys.getprofile()
        sys.setprofile(note)
        try:
            twin = self.variation.twin_of(self.original, self._made)
        finally:
            sys.setprofile(usual)
        event = by_kind(twin.events_for(self.viewer)).get(key)
        return lines.get(event.text if isinstance(event, Announced) else id(event), "")


def _differing_secrets(
    state: dict[str, Any], twins: dict[str, Any], known: dict[str, Any] | None
) -> list[Difference]:
    return [each for each in differences(state, twins) if known is None or each.path[0] in known]


def _was_only_left_behind(secret: Difference, state_before: Any) -> bool:
    """Whether a hand differs only because a different card was played from it."""
    with suppress(LookupError, TypeError):
        for step in secret.path:
            state_before = state_before[step]
        if all(isinstance(each, list) for each in (state_before, secret.one, secret.other)):
            one, other = Counter(secret.one), Counter(secret.other)
            return one != other and (one - other) + (other - one) <= Counter(state_before)
    return False


def _gained(change: Difference) -> set[str]:
    one, other = (each if isinstance(each, list) else [each] for each in change[1:])
    return set(map(str, one)) - set(map(str, other))


def _general_name(change: Difference) -> str:
    """The field without its indexes, such as `view.cups` or `event.dealt.hand`."""
    depth = 3 if change.path[0] == "event" else 2
    steps = [step.partition("[")[0] for step in change.path[:depth] if isinstance(step, str)]
    return ".".join(steps).removesuffix(".(kinds)")
