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
from ._setup import EnvOptions, Path, whole

T = TypeVar("T")
Infos = dict[str, dict[str, Any]]

# Any reader of JSON keeps a whole number below this exact.
_DRAWN_SEEDS = 2**53


class HivestateEnv(ParallelEnv[str, Floats, ArrayLike]):
    """An agent joins when it is born, or with `all_agents` at the reset, and stays to the end.

    While it is dead or not yet born, its observation is all zeros.
    """

    render_mode = None
    agents: list[str]
    possible_agents: list[str]

    def __init__(self, game: str, record: bool, options: EnvOptions, all_agents: bool = False) -> None:
        batch = BatchEnv(game, 1, options, record)
        self._batch = batch
        self._constructor_arguments = (game, record, options, all_agents)
        self._lists_unborn = all_agents
        self._seeds: np.random.Generator | None = None
        self.metadata = {"name": f"hivestate_{game}_v0", "render_modes": [], "is_parallelizable": True}
        self.features = batch.features
        self.moves = batch.moves
        self.deeds = batch.deeds
        self.possible_agents = batch.agents
        self.agents = []
        self.observation_spaces = dict.fromkeys(batch.agents, batch.single_observation_space)
        # They share one, so that seeding it also holds for the agents who are born later.
        self.action_spaces = dict.fromkeys(batch.agents, batch.single_action_space)
        self._rows = {agent: row for row, agent in enumerate(batch.agents)}

    def __reduce__(self) -> tuple[Any, ...]:
        """As with PettingZoo's own environments, a copy is a new one with the same options."""
        return type(self), self._constructor_arguments

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Floats], Infos]:
        """A seed is that of this match, and decides those of the later matches that are given none."""
        observations, info = self._batch.reset(self._match_seed(seed))
        self._update_agents(info)
        return self._by_agent(list(observations[0])), self._infos(info)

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
        self._update_agents(info)
        outcome = (
            self._by_agent(list(observations[0])),
            self._by_agent(rewards[0].tolist()),
            dict.fromkeys(self.agents, bool(terminated)),
            dict.fromkeys(self.agents, bool(truncated)),
            self._infos(info),
        )
        if terminated or truncated:
            self.agents = []
        return outcome

    def result(self) -> dict[str, Any]:
        """The result as it stands, as `hivestate run --json` prints it."""
        return self._batch.result(0)

    def save(self, path: Path) -> None:
        """Writes a recording of this episode so far, for `hivestate replay`. It needs `record=True`."""
        self._batch._save(path)

    def _match_seed(self, given: int | None) -> int:
        """Later seeds are drawn at random, and not counted up from the given one.

        Wrappers seed their copies 0, 1, 2 and so on, so with counting each copy would repeat its neighbour's matches.
        """
        if given is not None:
            self._seeds = np.random.default_rng(whole("seed", given, 0))
            return given
        # It is made only now, so that processes which were forked with this environment do not share it.
        if self._seeds is None:
            self._seeds = np.random.default_rng()
        return int(self._seeds.integers(_DRAWN_SEEDS))

    def _update_agents(self, info: dict[str, NDArray[Any]]) -> None:
        births = zip(self._rows, info["born"][0].tolist(), strict=True)
        self.agents = [agent for agent, is_born in births if is_born or self._lists_unborn]

    def _infos(self, info: dict[str, NDArray[Any]]) -> Infos:
        tick = int(info["tick"][0])
        return {agent: {"tick": tick} for agent in self.agents}

    def _by_agent(self, values: list[T]) -> dict[str, T]:
        return {agent: values[self._rows[agent]] for agent in self.agents}
