"""The options that matches, environments and tournaments share."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, SupportsIndex, TypedDict

from . import _native
from ._brain import Brain
from ._native import Error

Path = str | PathLike[str]
Settings = Mapping[str, float | bool | str]
Mind = Path | Brain | Callable[[Any], Any]
"""A name as on the command line, a `Brain`, or a class like the one in a bot's starter."""


class EnvOptions(TypedDict, total=False):
    side: str | Sequence[str]
    opponent: Path | Brain
    ticks_per_step: int
    seconds: float
    level: Path
    walls: Sequence[str]
    scale: float
    preset: str
    config: Path
    settings: Settings


def whole(name: str, value: SupportsIndex, least: int, most: int = 2**64 - 1) -> int:
    if not (hasattr(value, "__index__") and least <= operator.index(value) <= most):
        raise Error(f"`{name}` must be a whole number from {least} to {most}, and is {value!r}")
    return operator.index(value)


def listed(given: Any) -> list[Any]:
    """Makes a list of several names, or of a single one."""
    return [given] if isinstance(given, str | PathLike) else list(given)


def set_up(
    game: str,
    seed: int,
    seconds: float | None,
    level: Path | None,
    walls: Sequence[str],
    scale: float | None,
    preset: str | None,
    config: Path | None,
    settings: Settings | None,
) -> _native.Setup:
    if not isinstance(settings, Mapping | None):
        raise Error(f"`settings` must be a dictionary, as in {{'speed': 4}}, and is {settings!r}")
    if level is None and (walls or scale is not None):
        raise Error("`walls` and `scale` need a map: give one as the level")
    assignments = [f"{key}={_as_setting(value)}" for key, value in (settings or {}).items()]
    seed = whole("seed", seed, 0)
    return _native.Setup(game, seed, seconds, (level, listed(walls), scale), preset, config, assignments)


def _as_setting(value: float | bool | str) -> str:
    # Python and NumPy write their booleans with a capital.
    return value if isinstance(value, str) else str(value).lower()


def seat(setup: _native.Setup, side: int, mind: Path | Brain) -> None:
    """Gives a side a mind that runs outside Python."""
    if isinstance(mind, Brain):
        setup.give_brain(side, mind.name, mind.text)
    elif isinstance(mind, str | PathLike):
        setup.name_mind(side, mind)
    else:
        raise Error(f"{mind!r} is not a mind: give a name, a path or a Brain, or to a Match the class itself")
