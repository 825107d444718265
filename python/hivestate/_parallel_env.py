"""One match for PettingZoo."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray
from pettingzoo import ParallelEnv

from ._batch_env import BatchEnv, Floats
from ._native import Error
from ._setup import EnvOptions, Path

T = TypeVar("T")
Infos = dict[str, dict[str, Any]]


class HivestateEnv(ParallelEnv[str, Floats, ArrayLike]):
    """An agent joins when it is born, and stays to the end. While it is dead, its observation is all zeros."""

    render_mode = None
    agents: list[str]
    possible_agents: list[str]

    def __init__(self, game: str, record: bool, options: EnvOptions) -> None:
        self._batch = batch = BatchEnv(game, 1, options, record)
        self._recipe = game, record, options
        self.metadata = {"name": f"hivestate_{game}_v0", "render_modes": [], "is_parallelizable": True}
        self.features, self.moves, self.deeds = batch.features, batch.moves, batch.deeds
        self.possible_agents, self.agents = batch.agents, []
        self.observation_spaces = dict.fromkeys(batch.agents, batch.single_observation_space)
        # They share one, so that seeding it also holds for the agents who are born later.
        self.action_spaces = dict.fromkeys(batch.agents, batch.single_action_space)
        self._rows = {agent: row for row, agent in enumerate(batch.agents)}

    def __reduce__(self) -> tuple[Any, ...]:
        """As with PettingZoo's own environments, a copy is a new one with the same options."""
        return type(self), self._recipe

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Floats], Infos]:
        """With no seed, it takes the one after the last."""
        observations, info = self._batch.reset(seed)
        infos = self._take_roll(info)
        return self._by_agent(list(observations[0])), infos

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent with no action stands still."""
        if not self.agents:
            raise Error("no match is under way: call `reset` first")
        picks = np.zeros((1, len(self._rows), 2), np.int64)
        for agent, given in actions.items():
            action = np.asarray(given)
            if agent not in self._rows:
                raise Error(f"unknown agent `{agent}`: they are {self.agents[0]} to {self.agents[-1]}")
            if action.shape != (2,) or action.dtype.kind not in "iu":
                raise Error(f"the action of {agent} must be two whole numbers, and is {given!r}")
            picks[0, self._rows[agent]] = action
        observations, rewards, [terminated], [truncated], info = self._batch.step(picks)
        infos = self._take_roll(info)
        ends = [dict.fromkeys(self.agents, bool(end)) for end in (terminated, truncated)]
        outcome = self._by_agent(list(observations[0])), self._by_agent(rewards[0].tolist()), ends[0], ends[1], infos
        if terminated or truncated:
            self.agents = []
        return outcome

    def result(self) -> dict[str, Any]:
        """The result as it stands, as `hivestate run --json` prints it."""
        return self._batch.result(0)

    def save(self, path: Path) -> None:
        """Writes a recording of this episode so far, for `hivestate replay`. It needs `record=True`."""
        self._batch._save(path)

    def _take_roll(self, info: dict[str, NDArray[Any]]) -> Infos:
        self.agents = [agent for agent, born in zip(self._rows, info["born"][0].tolist(), strict=True) if born]
        tick = int(info["tick"][0])
        return {agent: {"tick": tick} for agent in self.agents}

    def _by_agent(self, values: list[T]) -> dict[str, T]:
        return {agent: values[self._rows[agent]] for agent in self.agents}
