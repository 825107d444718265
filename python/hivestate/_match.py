"""One match, to run or to step."""

from __future__ import annotations

import json
import random
import threading
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from . import _native
from ._native import Error
from ._setup import Mind, Path, Settings, seat, set_up, whole

_ALL_TICKS = 2**32
# There is one `random` for all threads, so their minds take turns with it.
_DICE = threading.RLock()


class Match:
    """A match of `ctf`, `bees` or `professor`. The options are those of `hivestate run`.

    Each other keyword gives a side its mind, as in `red="veteran"`.
    """

    def __init__(
        self,
        game: str,
        *,
        seed: int = 0,
        seconds: float | None = None,
        level: Path | None = None,
        walls: Sequence[str] = (),
        scale: float | None = None,
        preset: str | None = None,
        config: Path | None = None,
        settings: Settings | None = None,
        **minds: Mind,
    ) -> None:
        self._setup = set_up(game, seed, seconds, level, walls, scale, preset, config, settings)
        self._words = import_module(f".{game}", __package__)
        classes = {}
        for name, mind in minds.items():
            side = self._setup.side(name)
            if callable(mind):
                self._setup.leave_to_python(side, getattr(mind, "__name__", "bot"))
                classes[side] = mind
            else:
                seat(self._setup, side, mind)
        self._playing = _native.Match(self._setup)
        self._thought_on: dict[int, int] = {}
        self._bots = {
            side: _with_own_dice(self._words.Conversation(make).answer, self._setup.greeting(side))
            for side, make in sorted(classes.items())
        }

    @property
    def tick(self) -> int:
        """How many ticks have been played. There are 30 in a second."""
        return self._playing.now()

    @property
    def over(self) -> bool:
        """Whether it has ended."""
        return self._playing.is_over()

    def step(self, ticks: int = 1) -> list[dict[str, Any]]:
        """Plays so many ticks, or to the end, and gives their events as `--events` writes them."""
        self._play(whole("ticks", ticks, 0), wants_events=True)
        events: list[dict[str, Any]] = json.loads(self._playing.take_events())
        return events

    def run(self) -> dict[str, Any]:
        """Plays to the end, and gives the `result`."""
        self._play(_ALL_TICKS, wants_events=False)
        return self.result()

    def result(self) -> dict[str, Any]:
        """The result as it stands, as `hivestate run --json` prints it."""
        result: dict[str, Any] = json.loads(self._playing.summary())
        return result

    def observe(self, side: str) -> list[Any]:
        """An `Agent` of the game's module for each of a side's agents that thinks on the coming tick.

        They are only to read: a command that one is given goes nowhere.
        """
        question = self._playing.question(self._setup.side(side))
        return [self._words.Agent(self.tick, it) for it in json.loads(question)["agents"]] if question else []

    def save(self, path: Path) -> None:
        """Writes a recording of the match so far, for `hivestate replay`."""
        self._playing.save(path)

    def _play(self, ticks: int, wants_events: bool) -> None:
        stride = 1 if self._bots else max(ticks, 1)
        for _ in range(0, ticks, stride):
            if self.over:
                break
            for side, answer in self._bots.items():
                # A tick that Ctrl-C cut short is taken up again with no second think.
                if self._thought_on.get(side) != self.tick and (question := self._playing.question(side)):
                    self._pass_on(side, answer(question))
                    self._thought_on[side] = self.tick
            self._playing.play(stride, wants_events)
        while self.over and self._bots:
            self._bots.popitem()[1](self._playing.farewell())

    def _pass_on(self, side: int, answer: str) -> None:
        try:
            self._playing.answer(side, answer)
        except Error as error:
            raise Error(f"the mind of {self._setup.sides()[side]}, on tick {self.tick}: {error}") from None


def _with_own_dice(answer: Callable[[str], str], greeting: str) -> Callable[[str], str]:
    """Greets a bot, and gives it the `random` that it would have in its own process. The caller's is left alone."""
    dice = random.Random(json.loads(greeting)["seed"]).getstate()

    def answer_with_dice(line: str) -> str:
        nonlocal dice
        with _DICE:
            callers = random.getstate()
            random.setstate(dice)
            try:
                # A think that is cut short is thought again, with the same dice.
                answered, dice = answer(line), random.getstate()
                return answered
            finally:
                random.setstate(callers)

    answer_with_dice(greeting)
    return answer_with_dice
