"""Has bots play games in the arena's workers, and turns each game into rows of a data set."""

from collections.abc import Iterator, Mapping
from functools import partial
from hashlib import sha256
from typing import Any

import numpy as np
from attrs import evolve, frozen

from parlour.arena.plan import Plan
from parlour.arena.results import Forfeit, GameResult
from parlour.arena.worker_pool import WorkerPool
from parlour.bot_runner.house_bot import as_a_client_sees_it
from parlour.envs.dataset_files import Rows
from parlour.envs.encodings import Array, Encoding
from parlour.envs.episodes import Decision
from parlour.envs.lookup import encoding_of
from parlour.failure import Failure
from parlour.game_files import describe
from parlour.installed_games import installed_games
from parlour.replay.record_parser import parse_record
from parlour_bots.valuation import valuation_of
from parlour_engine.record_verification import start_game
from parlour_engine.review.moves import moves_of
from parlour_protocol.pushes import Prompt


@frozen
class Recipe:
    """All that a worker needs to make the rows of any game of the run."""

    plan: Plan
    observer: str
    effort: float
    """The share of `expert`'s search that the values get. With 0, there are none."""

    def encoding(self) -> Encoding:
        game = installed_games()[self.plan.game]
        options = game.spec.read_options(self.plan.options)
        return encoding_of(game, options, self.plan.seats, self.observer)

    def rows(self, pool: WorkerPool, number: int) -> Rows | Forfeit:
        """Every game has a seed of its own, where the arena would play a deal from each seat."""
        scheduled = self.plan.scheduled_game(number)
        config = evolve(scheduled.config, seed=f"{self.plan.seed}/{number + 1}")
        result = pool.play(evolve(scheduled, config=config))
        return result.forfeits[0] if result.forfeits else pool.call(partial(self._encode, result))

    def _encode(self, result: GameResult) -> Rows:
        record, encoding = parse_record((result.record or "").encode()), self.encoding()
        moves = moves_of(start_game(record, installed_games()), record.log, 0, ())
        try:
            rows = [
                row for each in moves for row in self._rows_of(encoding, each.prompt, each.action)
            ]
        except Exception as error:
            raise Failure(f"Game {result.id} cannot be encoded: {describe(error)}") from None
        if not rows:
            return {}
        columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        seats, shares = columns["seat"], np.zeros(encoding.seats, np.float32)
        shares[list(result.winners)] = 1 / max(1, len(result.winners))
        by_seat = {"bot": result.lineup, "score": result.scores, "win": shares}
        return columns | {name: np.asarray(each)[seats] for name, each in by_seat.items()}

    def _rows_of(
        self, encoding: Encoding, prompt: Prompt[Any], move: str
    ) -> Iterator[dict[str, Any]]:
        decision, prompt = Decision(encoding, prompt.legal), as_a_client_sees_it(prompt)
        valued = valuation_of(encoding.game, prompt, self.effort).values if self.effort else None
        for action in sorted(encoding.actions_in(move)):
            row = {
                "observation": encoding.observe(prompt.view, prompt.seat, decision.picked),
                "mask": decision.mask(),
                "action": action,
                "seat": prompt.seat,
            }
            yield row | {"values": _action_values(decision, valued)} if valued else row
            decision.pick(action)


def _action_values(decision: Decision, values: Mapping[str, float]) -> Array:
    """An action is worth as much as the best move that it can still be a part of."""
    best = np.full(len(decision.encoding.actions), np.nan, np.float32)
    for actions, move in decision.moves.items():
        best[list(actions)] = np.fmax(best[list(actions)], values.get(move, np.nan))
    return best


def identity(rows: Rows) -> bytes:
    """The same for two games in which the seats saw the same and did the same."""
    return sha256(rows["observation"].tobytes() + rows["action"].tobytes()).digest()
