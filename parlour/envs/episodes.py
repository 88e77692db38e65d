"""A game under the plain rules, played by the indexes of actions."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from parlour.bot_runner.house_bot import as_a_client_sees_it
from parlour.description import describe
from parlour.envs.encodings import Array, Encoding, is_index, start_game
from parlour_engine.games.game import AnyGame
from parlour_protocol.pushes import Prompt

Reward: TypeAlias = Literal["score", "win"]

_MOST_TRIES = 1000


def check_reward(reward: Reward) -> None:
    if reward not in get_args(Reward):
        raise ValueError(f"`reward` must be 'score' or 'win', not {reward!r}.")


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"`render_mode` must be 'ansi', which gives text, or None, not {mode!r}.")
    return mode


class Decision:
    """The choice of one move, which may take several actions, such as the three cards of a pass."""

    def __init__(self, encoding: Encoding, legal: Sequence[str]) -> None:
        self.encoding = encoding
        self.picked: list[int] = []
        self.moves = {encoding.actions_in(move): move for move in legal}
        """The moves that are still possible, by the actions that each still needs."""

    def mask(self) -> Array:
        mask = np.zeros(len(self.encoding.actions), bool)
        mask[list(frozenset().union(*self.moves))] = True
        return mask

    def allows(self, action: Any) -> bool:
        return is_index(action) and any(action in needed for needed in self.moves)

    def pick(self, action: Any) -> str | None:
        """Returns the move, once it is complete. Raises ValueError for a masked action."""
        # A tensor or an array that holds one number is as good as the number.
        if hasattr(action, "shape") and all(size == 1 for size in action.shape):
            action = action.item()
        if not self.allows(action):
            raise self.encoding.masked(action, self.mask())
        self.picked.append(action)
        self.moves = {each - {action}: move for each, move in self.moves.items() if action in each}
        return self.moves.get(frozenset())


class Episode:
    """Where several seats must move at once, the lowest goes first. The others cannot see it."""

    def __init__(self, encoding: Encoding, game: AnyGame, reward: Reward = "score") -> None:
        self.encoding, self.game, self._reward = encoding, game, reward
        self.seat = self.moves_made = 0
        self._decision: Decision | None = None
        self._scores = np.array(game.scores(), np.float32)
        self._ask()

    @property
    def decision(self) -> Decision:
        """It is made only when it is asked for, since a bot's moves need no indexes."""
        self._decision = self._decision or Decision(self.encoding, self.legal)
        return self._decision

    def prompt(self) -> Prompt[Any]:
        """For the seat to move, as a bot would get it."""
        game, seat, legal = self.game, self.seat, tuple(self.legal)
        prompt = Prompt(
            "env", game.spec.name, seat, self.moves_made + 1, game.view(seat), legal, None
        )
        return as_a_client_sees_it(prompt)

    def text(self) -> str:
        """What the seat to move sees, or at the end the scores."""
        return (
            f"Game over. Scores: {[*self.game.scores()]}" if self.done else describe(self.prompt())
        )

    def observe(self, seat: int) -> Array:
        picked = self.decision.picked if seat == self.seat else ()
        return self.encoding.observe(self.game.view(seat), seat, picked)

    def step(self, action: Any) -> Array:
        """Takes an action for the seat to move, and returns each seat's reward."""
        move = self.decision.pick(action)
        return np.zeros(self.game.seats, np.float32) if move is None else self.move(move)

    def move(self, move: str) -> Array:
        """The same, for a whole legal move."""
        self.game.advance(self.seat, move)
        self.moves_made += 1
        self._ask()
        if self._reward == "score":
            before, self._scores = self._scores, np.array(self.game.scores(), np.float32)
            return before - self._scores if self.game.lowest_wins else self._scores - before
        shares = np.zeros(self.game.seats, np.float32)
        if self.done and (winners := self.game.winners()):
            shares[winners] = 1 / len(winners)
        return shares

    def _ask(self) -> None:
        waiting = self.game.to_act()
        self.done, self.seat = not waiting, waiting[0] if waiting else self.seat
        self.legal = self.game.legal(self.seat) if waiting else ()
        self._decision = None


def new_episodes(encoding: Encoding, rng: np.random.Generator, reward: Reward) -> Iterator[Episode]:
    """New games, for the caller to take the first that suits it.

    Any that ends before its first decision is left out, as a game of pairs can.
    """
    for _ in range(_MOST_TRIES):
        game = start_game(encoding.game, encoding.options, encoding.seats, rng.integers(1 << 62))
        if game.to_act():
            yield Episode(encoding, game, reward)
    raise ValueError(f"Every game of {encoding.game.name} ends before the policy has a move.")
