"""Replays games in new processes, each of which orders its sets of strings in another way.

Run as a module, this is such a process. It reads games as JSON, and writes what they sent.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any

from attrs import astuple

from parlour.game_check.named_games import games_named
from parlour.game_check.playout import Fault, Move, Playout, Subject
from parlour.game_check.snapshots import first_difference
from parlour.garbage_collection import collect_less_often
from parlour_clients.conformance.checks import Skipped
from parlour_engine.running_game import GameConfig

# A set of two strings has the same order in all of these, and here, once in sixteen times.
_HASH_SEEDS = ("1", "2", "3", "4")


def compare_with_other_processes(subject: Subject) -> list[str]:
    """Raises a Fault for the game in `subject.played` that differs soonest."""
    if not subject.source:
        raise Skipped("The game has no file or name from which another process could load it.")
    games = [(astuple(playout.config), playout.moves) for playout in subject.played]
    here = [list(_replay(subject, *game)) for game in games]
    for hash_seed in _HASH_SEEDS:
        changes = [
            (made, playout, change)
            for playout, ours, theirs in zip(
                subject.played, here, _ask_process(subject, games, hash_seed), strict=True
            )
            for made, pair in enumerate(zip(ours, theirs, strict=False))
            if (change := first_difference(*pair))
        ]
        if changes:
            made, playout, change = min(changes, key=lambda each: each[0])
            del playout.moves[made:]
            viewer, field = change.field.split(".", 1)
            raise playout.fault(
                f"In another process, the game sends {viewer} a different `{field}`. "
                "Sort a set before you loop over it or draw from it, and avoid `hash` and `id`.",
                field.partition(".")[0],
                *change.told("here", "there"),
            )
    return []


def _ask_process(subject: Subject, games: object, hash_seed: str) -> Any:
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__, subject.source, subject.definition.name],
        input=json.dumps(games).encode(),
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
    )
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").splitlines()[-1:]
        raise Fault("The game does not run in another process.", *last_words)
    return json.loads(done.stdout)


def _replay(subject: Subject, config: Sequence[Any], moves: Sequence[Any]) -> Iterator[object]:
    """What is sent at each move. It stops at a move that this process does not allow."""
    playout = Playout(subject, GameConfig(*config)).start()
    yield playout.sent_to_all()
    for move in map(Move._make, moves):
        if move.seat not in playout.running.turns or not playout.game.is_legal(*move):
            return
        playout.play(move)
        yield playout.sent_to_all()


def _main(source: str, name: str) -> None:
    collect_less_often()
    with redirect_stdout(sys.stderr):
        subject = Subject(next(game for game in games_named(source) if game.name == name), 0)
        with subject.watchdog():
            sent = [list(_replay(subject, *game)) for game in json.load(sys.stdin)]
    json.dump(sent, sys.stdout)


if __name__ == "__main__":
    _main(*sys.argv[1:])
