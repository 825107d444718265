"""The types of the environments, for annotations. This needs the extra `pettingzoo`."""

from ._batch_env import BatchEnv
from ._parallel_env import HivestateEnv

__all__ = ["BatchEnv", "HivestateEnv"]
