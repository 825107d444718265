"""Many matches as arrays."""

from __future__ import annotations

import json
import warnings
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Error
from ._setup import EnvOptions, Path, listed, seat, set_up, whole
from ._spaces import SPACES, spaces_for

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, NDArray[Any]]

_MOST_MATCHES = 100_000
_LONGEST_STEP = 900

# The columns of a match's status, as the native module writes them.
# After the scores come the counts of agents that have been born, one for each side that learns.
_IS_OVER = 0
_IS_CUT_SHORT = 1
_TICK = 2
_FIRST_SCORE = 3


class BatchEnv:
    """Arrays have the match as their first axis, and the agent as their second."""

    def __init__(self, game: str, matches: int, options: EnvOptions, record: bool = False) -> None:
        if unknown := options.keys() - EnvOptions.__optional_keys__:
            raise Error(f"unknown option `{min(unknown)}`: choose from {', '.join(EnvOptions.__annotations__)}")
        setup = set_up(
            game,
            seed=0,
            seconds=options.get("seconds"),
            level=options.get("level"),
            walls=options.get("walls", ()),
            scale=options.get("scale"),
            preset=options.get("preset"),
            config=options.get("config"),
            settings=options.get("settings"),
        )
        default_side = next(iter(SPACES[game].sides))
        learners = _seat_all(setup, options.get("side", default_side), options.get("opponent"))
        settings = json.loads(setup.greeting(0))["settings"]
        table = spaces_for(game, settings)
        sides = [table.sides[name] for name in learners]
        sizes = [side.most_agents(settings) for side in sides]
        if not all(sizes):
            raise Error("with these settings, your side has no agents")

        self.matches = whole("matches", matches, 1, _MOST_MATCHES)
        self.agents = [f"{side.agent}_{n + 1}" for side, size in zip(sides, sizes, strict=True) for n in range(size)]
        self.features = ["alive", *(column.name for column in table.columns)]
        self.moves = [command.name for command in table.moves]
        self.deeds = [command.name for command in table.deeds]
        self.single_observation_space = spaces.Box(-np.inf, np.inf, (len(self.features),), np.float32)
        self.single_action_space = spaces.MultiDiscrete([len(self.moves), len(self.deeds)])

        # What each agent is paid for a point of each side's score, with a row for each side.
        self._payoffs = np.repeat([side.payoff for side in sides], sizes, axis=0).T
        # For each agent: which of the learning sides it is on, and how many of that side are born before it.
        self._side_of = np.repeat(np.arange(len(sides)), sizes)
        self._rank_of = np.concatenate([np.arange(size) for size in sizes])
        rows = [(setup.side(name), size) for name, size in zip(learners, sizes, strict=True)]
        ticks = whole("ticks_per_step", options.get("ticks_per_step", 6), 1, _LONGEST_STEP)
        self._episodes = _native.Episodes(setup, rows, table.columns, [table.moves, table.deeds], ticks, record)
        self._next_seed = int(np.random.default_rng().integers(2**48))
        self._is_over = np.zeros(self.matches, np.bool_)
        self._scores = np.zeros((self.matches, len(self._payoffs)))

    def reset(self, seed: int | None = None) -> tuple[Floats, Info]:
        """Starts every match. Each match from now on has the next seed from `seed` up."""
        if seed is not None:
            self._next_seed = whole("seed", seed, 0)
        self._is_over[:] = True
        observations, _, _, _, info = self.step(np.zeros((self.matches, len(self.agents), 2), np.uint8))
        return observations, info

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        """Gives observations, rewards, terminations, truncations and `tick` and `born`.

        A match that ended on the last step starts afresh on this one, and its actions are not used.
        """
        picks = self._checked(actions)
        restarts = self._is_over
        seeds = [self._take_seed() if restart else None for restart in restarts.tolist()]
        numbers, raw_status = self._episodes.advance(seeds, picks)

        status = np.frombuffer(raw_status, np.float64).reshape(self.matches, -1)
        end_of_scores = _FIRST_SCORE + len(self._payoffs)
        scores = status[:, _FIRST_SCORE:end_of_scores]
        born = status[:, end_of_scores:]
        is_cut_short = status[:, _IS_CUT_SHORT] > 0
        rewards = ((scores - self._scores) @ self._payoffs).astype(np.float32)
        rewards[restarts] = 0
        self._scores = scores
        self._is_over = status[:, _IS_OVER] > 0

        for match in np.flatnonzero(self._is_over):
            for fault in self.result(int(match)).get("forfeits", ()):
                warnings.warn(f"the bot of {fault['side']} forfeits: {fault['reason']}", RuntimeWarning, stacklevel=2)
        observations = np.frombuffer(numbers, np.float32).reshape(self.matches, len(self.agents), -1)
        info: Info = {"tick": status[:, _TICK].astype(np.int64), "born": self._rank_of < born[:, self._side_of]}
        return observations, rewards, self._is_over & ~is_cut_short, is_cut_short, info

    def result(self, match: int) -> dict[str, Any]:
        """The result of one match as it stands, as `hivestate run --json` prints it."""
        result: dict[str, Any] = json.loads(self._episodes.summary(whole("match", match, 0, self.matches - 1)))
        return result

    def _save(self, path: Path) -> None:
        self._episodes.save(0, path)

    def _take_seed(self) -> int:
        seed = self._next_seed
        self._next_seed = (seed + 1) % 2**64
        return seed

    def _checked(self, actions: ArrayLike) -> bytes:
        picks = np.asarray(actions)
        shape = (self.matches, len(self.agents), 2)
        if picks.shape != shape or picks.dtype.kind not in "iu":
            raise Error(f"actions must be whole numbers of shape {shape}, and are {picks.dtype} of {picks.shape}")
        is_wrong = (picks < 0) | (picks >= self.single_action_space.nvec)
        if is_wrong.any():
            match, agent, _ = np.argwhere(is_wrong)[0]
            choices = f"a move below {len(self.moves)} and a deed below {len(self.deeds)}"
            raise Error(f"the action of {self.agents[agent]} is {picks[match, agent].tolist()}: give {choices}")
        return picks.astype(np.uint8).tobytes()


def _seat_all(setup: _native.Setup, side: Any, opponent: Any) -> list[str]:
    """Gives each side its mind, and returns the names of the sides that learn."""
    learners = list(dict.fromkeys(listed(side)))
    for name in learners:
        setup.leave_to_python(setup.side(name), "learner")
    others = [name for name in setup.sides() if name not in learners]
    if not learners:
        raise Error("`side` needs the name of a side")
    if opponent is not None:
        if not others:
            raise Error("no side is left for the opponent")
        seat(setup, setup.side(others[0]), opponent)
    return learners
