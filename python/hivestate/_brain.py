"""Brains as text."""

from __future__ import annotations

from dataclasses import dataclass, field
from os import PathLike, fspath

from . import _native


@dataclass(frozen=True)
class Finding:
    """Something in a brain that is probably a mistake. It prints with the lines that it is about."""

    code: str
    line: int
    column: int
    message: str
    _report: str = field(repr=False)

    def __str__(self) -> str:
        return self._report


@dataclass(frozen=True)
class Brain:
    """The text of a brain, with the name to use in messages."""

    text: str = field(repr=False)
    name: str = "brain"

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Brain:
        """A file, however it was saved."""
        return cls(_native.read_brain(path), fspath(path))

    @classmethod
    def built_in(cls, game: str, name: str) -> Brain:
        """One that comes with a game."""
        return cls(_native.built_in_brain(game, name), name)

    def check(self, *, strict: bool = False) -> list[Finding]:
        """What `hivestate check` finds. A brain that does not compile raises `Error`.

        With `strict`, its advice follows, such as a name that is never used.
        """
        return [Finding(*found) for found in _native.check(self.name, self.text, strict)]
