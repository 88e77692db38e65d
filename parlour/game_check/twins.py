"""Plays a game, and then its twins, each with one draw or one move changed.

For each viewer, a seat or a watcher, a twin is compared with the original until the viewer is first
sent something different. `leak_judge.py` then decides whether that is a leak.
"""

from collections.abc import Sequence
from typing import Any

from parlour.game_check.game_state import known_parts, state_of
from parlour.game_check.leak_judge import Divergence, Position
from parlour.game_check.playout import Move, Playout
from parlour.game_check.sightings import Sighting
from parlour.game_check.snapshots import differences
from parlour.game_check.texts import new_renderer, texts_for
from parlour.game_check.variation import Variation
from parlour.game_check.varied_chance import Draw, VariedChance
from parlour_protocol.errors import Refusal

_ILLEGAL_MOVES_TRIED = 16


class Original:
    """A game played at random, with all that was sent in it, and all that could be varied."""

    def __init__(self, playout: Playout, most_moves: int) -> None:
        self.playout = playout
        self.draws: list[Variation] = []
        self.choices: list[Variation] = []
        self._positions: list[Position] = []
        seed, actions = playout.config.seed, playout.sample_actions(most_moves)
        legal: dict[int, Sequence[str]] = {}
        draws: dict[Draw, str] = {}
        for made in playout.start(VariedChance(seed, (), seed, None, draws)).positions(most_moves):
            if made:
                self._note_choice(playout.moves[-1], legal[playout.moves[-1].seat])
            legal = {seat: playout.legal(seat) for seat in playout.running.turns}
            self._note_position(actions)
            for draw, line in list(draws.items())[len(self.draws) :]:
                source = f"{'a draw' if draw.place is None else 'a shuffle'}{line and ' at '}{line}"
                self.draws.append(Variation(source, made, draw))

    def _note_choice(self, move: Move, legal: Sequence[str]) -> None:
        if others := [action for action in legal if action != move.action]:
            verb = move.action.partition(" ")[0]
            alike = [action for action in others if action.partition(" ")[0] == verb]
            source = f"the move `{verb}`" if alike else "the choice of move"
            other = Move(move.seat, self.playout.luck.choice(alike or others))
            self.choices.append(Variation(source, len(self.playout.moves), move=other))

    def _note_position(self, actions: Sequence[str]) -> None:
        playout = self.playout
        illegal = playout.luck.sample(actions, min(_ILLEGAL_MOVES_TRIED, len(actions)))
        known = {viewer: known_parts(playout.game, viewer) for viewer in playout.viewers}
        sent = {
            viewer: _json(playout, viewer, illegal) | {"text": _text(playout, viewer)}
            for viewer in playout.viewers
        }
        self._positions.append(Position(state_of(playout.game), known, sent, illegal))

    def compare(self, variation: Variation) -> dict[int | None, Sighting | None]:
        """When each viewer first saw the variation. Raises a Fault if one saw it too soon."""
        mover = variation.move.seat if variation.move else "nobody"
        seen: dict[int | None, Sighting | None]
        seen = {viewer: None for viewer in self.playout.viewers if viewer != mover}
        moves = variation.moves(self.playout.moves)
        twin = variation.twin_of(self.playout, variation.position)
        last = len(moves)
        # A swap of two cards that are never dealt leaves nothing to follow.
        if variation.draw and state_of(twin.game) == self._positions[variation.position].state:
            last = variation.position
        for made in range(variation.position, last + 1):
            position = self._positions[made]
            for viewer in [viewer for viewer in seen if not seen[viewer]]:
                sent = _json(twin, viewer, position.illegal)
                # Text is drawn from the rest, and is slow, so it is compared only at first.
                is_first = made == variation.position
                sent["text"] = _text(twin, viewer) if is_first else position.sent[viewer]["text"]
                if changes := list(differences(position.sent[viewer], sent)):
                    case = Divergence(self.playout, self._positions, variation, twin, viewer)
                    seen[viewer] = case.judge(changes)
            self.playout.subject.moves_made += 1
            if all(seen.values()) or made == last or not _can_play(twin, moves[made]):
                break
            twin.play(moves[made], counted=False)
        return seen


def _json(playout: Playout, viewer: int | None, illegal: Sequence[str]) -> dict[str, Any]:
    sent, refusals = playout.sent_to(viewer), {}
    for action in illegal if viewer in playout.running.turns else ():
        try:
            playout.game.read_action(viewer or 0, action)
        except Refusal as refusal:
            refusals[action] = refusal.message
    return sent | {"refusal": refusals}


def _text(playout: Playout, viewer: int | None) -> dict[str, str]:
    text: dict[str, str] = {}
    for method, piece in texts_for(playout, viewer, new_renderer(playout, viewer)):
        text[method] = text.get(method, "") + piece
    return text


def _can_play(playout: Playout, move: Move) -> bool:
    return move.seat in playout.running.turns and playout.game.is_legal(*move)
