"""A Gymnasium environment for one seat. Bots play the others."""

from collections.abc import Sequence
from typing import Any, SupportsFloat, TypeAlias

import gymnasium
from gymnasium import spaces

from parlour.envs.encodings import Array, Encoding, MaskedAction, is_index
from parlour.envs.episodes import Episode, Reward, check_reward, checked_render_mode, new_episodes
from parlour.envs.policy_bot import Decide
from parlour_protocol.errors import Refusal
from parlour_protocol.names import HOUSE
from parlour_protocol.wording import counted, listed

Info: TypeAlias = dict[str, Any]


def observation_box(encoding: Encoding) -> spaces.Box:
    dtype: Any = encoding.dtype
    return spaces.Box(-encoding.bound, encoding.bound, (encoding.size,), dtype)


class SeatEnv(gymnasium.Env[Array, Any]):
    def __init__(
        self,
        encoding: Encoding,
        opponents: str | Decide | Sequence[str | Decide],
        seat: int | None,
        reward: Reward,
        masked_reward: float,
        render_mode: str | None,
    ) -> None:
        self.metadata = {"render_modes": ["ansi"], "render_fps": 1}
        self.render_mode = checked_render_mode(render_mode)
        check_reward(reward)
        if seat is not None and not (is_index(seat) and 0 <= seat < encoding.seats):
            raise ValueError(f"`seat` must be None, or 0 to {encoding.seats - 1}, not {seat!r}.")
        self.encoding = encoding
        self.observation_space = observation_box(encoding)
        self.action_space = spaces.Discrete(len(encoding.actions))
        self._opponents = _read_opponents(encoding, opponents)
        self._fixed_seat, self._reward, self._masked_reward = seat, reward, masked_reward
        self._episode: Episode | None = None
        self._ended = False

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("The game has not started: call reset() first.")
        return self._episode

    def action_masks(self) -> Array:
        """True for each action that may be taken now. sb3-contrib looks for this method."""
        return self.episode.decision.mask()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        drawn = int(self.np_random.integers(self.encoding.seats))
        self.seat = drawn if self._fixed_seat is None else self._fixed_seat
        for episode in new_episodes(self.encoding, self.np_random, self._reward):
            self._episode, self._ended = episode, False
            # What the seat gains before its first action is paid with that action.
            self._unpaid = self._let_the_others_move()
            if not episode.done:
                break
        return self.episode.observe(self.seat), self._info()

    def step(self, action: Any) -> tuple[Array, SupportsFloat, bool, bool, Info]:
        """A masked action is not played. It ends the episode, since Gymnasium knows no masks."""
        episode, info = self.episode, {}
        if self._ended:
            raise RuntimeError("The episode is over: call reset().")
        try:
            own = float(episode.step(action)[self.seat])
        except MaskedAction as error:
            reward, self._ended, info["masked_action"] = self._masked_reward, True, str(error)
        else:
            reward = self._unpaid + own + self._let_the_others_move()
            self._unpaid, self._ended = 0, episode.done
        return episode.observe(self.seat), reward, self._ended, False, self._info() | info

    def render(self) -> Any:
        return self.episode.text() if self.render_mode else None

    def _let_the_others_move(self) -> float:
        """Returns the reward that this brings to the seat."""
        episode, game, reward = self.episode, self.episode.game, 0.0
        while not episode.done and (seat := episode.seat) != self.seat:
            answer = self._opponents[(seat - self.seat) % game.seats - 1](episode.prompt())
            try:
                move = game.read_action(seat, str(answer))
            except Refusal as refusal:
                raise ValueError(
                    f"The opponent in seat {seat} chose {answer!r}. {refusal}"
                ) from None
            reward += float(episode.move(move)[self.seat])
        return reward

    def _info(self) -> Info:
        info = {"seat": self.seat, "action_mask": self.action_masks()}
        game = self.episode.game
        return info | {"won": self.seat in game.winners()} if self.episode.done else info


def _read_opponents(
    encoding: Encoding, given: str | Decide | Sequence[str | Decide]
) -> list[Decide]:
    others = encoding.seats - 1
    bots: list[Any] = list(given) if isinstance(given, list | tuple) else [given] * others
    if len(bots) != others:
        raise ValueError(f"Give one bot as `opponents`, or a list of {counted(others, 'bot')}.")
    for bot in bots:
        if not callable(bot) and bot not in HOUSE:
            levels = listed([*map(repr, HOUSE), "a `decide` function"], "or")
            raise ValueError(f"An opponent is {levels}, not {bot!r}.")
    return [bot if callable(bot) else encoding.game.bot(bot).decide for bot in bots]
