"""A PettingZoo environment, in which the caller plays every seat."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from parlour.envs.encodings import Array, Encoding
from parlour.envs.episodes import Episode, Reward, check_reward, checked_render_mode, new_episodes
from parlour.envs.single_env import observation_box


class TableEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, encoding: Encoding, reward: Reward, render_mode: str | None) -> None:
        super().__init__()
        check_reward(reward)
        self.encoding, self._reward = encoding, reward
        self.render_mode = checked_render_mode(render_mode)
        name = f"parlour_{encoding.game.name}_v{encoding.version}"
        self.metadata = {"name": name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = [f"seat_{seat}" for seat in range(encoding.seats)]
        count = len(encoding.actions)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_box(encoding),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._rng = np.random.default_rng()
        self._episode: Episode | None = None

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("The game has not started: call reset() first.")
        return self._episode

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._episode = next(new_episodes(self.encoding, self._rng, self._reward))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._episode.seat]

    def observe(self, agent: str) -> dict[str, Array]:
        episode, seat = self.episode, self.possible_agents.index(agent)
        mask = episode.decision.mask() & (seat == episode.seat)
        return {"observation": episode.observe(seat), "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        """A masked action raises ValueError, and changes nothing."""
        episode = self.episode
        if not self.agents:
            raise RuntimeError("The game is over: call reset().")
        if episode.done:
            self._was_dead_step(action)
            return
        self.rewards = dict(zip(self.agents, episode.step(action).tolist(), strict=True))
        self._cumulative_rewards[self.agent_selection] = 0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, episode.done)
        self.agent_selection = self.agents[episode.seat]

    def render(self) -> str | None:
        return self.episode.text() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
