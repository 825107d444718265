"""Game AI from Python: play matches, check brains, and train agents. `docs/python.md` is the manual."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ._brain import Brain, Finding
from ._extras import needing
from ._match import Match
from ._native import VERSION as __version__
from ._native import Error
from ._setup import EnvOptions

if TYPE_CHECKING:
    from .envs import BatchEnv, HivestateEnv

__all__ = ["Brain", "Error", "Finding", "Match", "__version__", "batch_env", "parallel_env"]


def parallel_env(
    game: str,
    *,
    record: bool = False,
    all_agents: bool = False,
    render_mode: None = None,
    **options: Unpack[EnvOptions],
) -> HivestateEnv:
    """A game as a PettingZoo `ParallelEnv`.

    With `record`, its `save` writes a recording of the episode. With `all_agents`, it lists bees and students from the
    reset, before they are born, as SuperSuit needs.
    """
    if render_mode is not None:
        raise Error("nothing is rendered here: give `record=True`, then `save` an episode for `hivestate replay`")
    with needing("pettingzoo"):
        from ._parallel_env import HivestateEnv
    return HivestateEnv(game, record, options, all_agents)


def batch_env(game: str, matches: int, **options: Unpack[EnvOptions]) -> BatchEnv:
    """Many matches of a game, stepped in one call on all cores, with arrays in place of dictionaries."""
    with needing("pettingzoo"):
        from ._batch_env import BatchEnv
    return BatchEnv(game, matches, options)
