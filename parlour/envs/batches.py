"""Many games in step, behind one interface, under either the compiled rules or the plain ones."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from parlour.envs.compiled_encodings import CompiledEncoding
from parlour.envs.encodings import Array, Encoding, is_index
from parlour.envs.episodes import Episode, Reward, check_reward, new_episodes
from parlour_bots.batches import choose_at_random, first_masked


class Step(NamedTuple):
    """One row for each game. The arrays are new at every step, and are the caller's to keep."""

    observation: Array
    """Of the seat to move."""
    mask: Array
    """True for each action that it may take."""
    seat: Array
    """The seat to move."""
    reward: Array
    """What the last action brought to each seat."""
    done: Array
    """Whether that action ended a game. The first three arrays are then of the next game."""


class Batch(ABC):
    def __init__(self, encoding: Encoding, n: int, seed: int, reward: Reward) -> None:
        if not is_index(n) or n < 1:
            raise ValueError(f"`n` is the number of games, 1 or more, not {n!r}.")
        check_reward(reward)
        self.encoding, self.n, self._reward = encoding, n, reward
        self._seed(seed)
        self._masks: Array | None = None

    def reset(self, seed: int | None = None) -> Step:
        """Starts new games. They follow from the batch's seed, or from a new one."""
        if seed is not None:
            self._seed(seed)
        self._start(self._deals.integers(1 << 62, size=self.n))
        return self._report(*self._no_outcome())

    def step(self, actions: ArrayLike) -> Step:
        """Takes one action in each game. If any is masked, it raises ValueError and takes none."""
        masks, given = self._last_masks(), np.asarray(actions)
        if given.shape != (self.n,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"`actions` must be whole numbers of shape ({self.n},), one for each game, "
                f"not {given.dtype} of shape {given.shape}."
            )
        checked = given.astype(np.int64)
        if (game := first_masked(masks, checked)) >= 0:
            raise self.encoding.masked(given[game], masks[game], f" in game {game}")
        reward, done = self._no_outcome()
        self._play(checked, reward, done)
        return self._report(reward, done)

    def random_actions(self) -> Array:
        """For each game, one of the actions that its mask allows."""
        masks, actions = self._last_masks(), np.empty(self.n, np.int64)
        scratch = np.empty(masks.shape[1] + 1, np.int64)
        choose_at_random(masks, int(self._choices.integers(1 << 62)), actions, scratch)
        return actions

    def _seed(self, seed: int) -> None:
        if not is_index(seed) or seed < 0:
            raise ValueError(f"`seed` must be a whole number, 0 or more, not {seed!r}.")
        self._deals, self._choices = np.random.default_rng(seed).spawn(2)

    def _last_masks(self) -> Array:
        if self._masks is None:
            raise RuntimeError("The games have not started: call reset() first.")
        return self._masks

    def _no_outcome(self) -> tuple[Array, Array]:
        return np.zeros((self.n, self.encoding.seats), np.float32), np.zeros(self.n, bool)

    def _report(self, reward: Array, done: Array) -> Step:
        observation, self._masks, seat = self._observe()
        return Step(observation, self._masks.copy(), seat, reward, done)

    @abstractmethod
    def _start(self, seeds: Array) -> None: ...

    @abstractmethod
    def _play(self, actions: Array, reward: Array, done: Array) -> None: ...

    @abstractmethod
    def _observe(self) -> tuple[Array, Array, Array]:
        """The observations, the masks and the seats."""


class CompiledBatch(Batch):
    encoding: CompiledEncoding
    state: Array
    """The games' records, hidden cards included. Their layout may change in any release."""

    def _start(self, seeds: Array) -> None:
        self.state = self.encoding.rules.new_games(self.encoding.options, self.n)
        self.state["seed"] = seeds
        self.encoding.rules.start(self.state)

    def _play(self, actions: Array, reward: Array, done: Array) -> None:
        unused = np.zeros_like(reward)
        gains, wins = (reward, unused) if self._reward == "score" else (unused, reward)
        self.encoding.rules.step(self.state, actions, gains, wins, done)

    def _observe(self) -> tuple[Array, Array, Array]:
        masks = np.zeros((self.n, len(self.encoding.actions)), bool)
        seats = np.empty(self.n, np.int64)
        self.encoding.rules.fill_masks(self.state, masks, seats)
        return self.encoding.observe_all(self.state), masks, seats


class PlainBatch(Batch):
    def _start(self, seeds: Array) -> None:
        self._streams = [np.random.default_rng(seed) for seed in seeds]
        self._episodes = [self._new_episode(game) for game in range(self.n)]

    def _new_episode(self, game: int) -> Episode:
        return next(new_episodes(self.encoding, self._streams[game], self._reward))

    def _play(self, actions: Array, reward: Array, done: Array) -> None:
        for game, episode in enumerate(self._episodes):
            reward[game] = episode.step(actions[game])
            if episode.done:
                done[game], self._episodes[game] = True, self._new_episode(game)

    def _observe(self) -> tuple[Array, Array, Array]:
        return (
            np.stack([episode.observe(episode.seat) for episode in self._episodes]),
            np.stack([episode.decision.mask() for episode in self._episodes]),
            np.array([episode.seat for episode in self._episodes], np.int64),
        )
