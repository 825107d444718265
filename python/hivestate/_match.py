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
# All threads share the one `random` module, so minds on different threads must take turns with it.
_RANDOM_LOCK = threading.RLock()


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
        self._game_module = import_module(f".{game}", __package__)
        classes = {}
        for name, mind in minds.items():
            side = self._setup.side(name)
            if callable(mind):
                self._setup.leave_to_python(side, getattr(mind, "__name__", "bot"))
                classes[side] = mind
            else:
                seat(self._setup, side, mind)
        self._playing = _native.Match(self._setup)
        self._last_think_tick: dict[int, int] = {}
        self._bots: dict[int, Callable[[str], str]] = {}
        for side, mind_class in sorted(classes.items()):
            conversation = self._game_module.Conversation(
                mind_class, _asking(self._playing, side, self._setup.sides()[side])
            )
            self._bots[side] = _with_own_random(conversation.answer, self._setup.greeting(side))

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

    def observe(self, side: str, *, vectors: bool = False) -> list[Any]:
        """An `Agent` of the game's module for each of a side's agents that thinks on the coming tick.

        They are only to read: a command that one is given goes nowhere. They answer questions until the match goes
        on. With `vectors`, their points are of the module's `Vector`, and not lists.
        """
        index = self._setup.side(side)
        question = self._playing.question(index)
        if not question:
            return []
        playing = self._playing

        def ask(batch: str) -> str:
            playing.start_think()
            return playing.answer_batch(index, batch)

        module = self._game_module
        asker = module._Asker(self.tick, ask, vectors)
        return [module.Agent(self.tick, percept, asker) for percept in module._find_agents(question)]

    def save(self, path: Path) -> None:
        """Writes a recording of the match so far, for `hivestate replay`."""
        self._playing.save(path)

    def _play(self, ticks: int, wants_events: bool) -> None:
        # A mind in Python is asked before every tick. With none, all the ticks are played in one call.
        stride = 1 if self._bots else max(ticks, 1)
        for _ in range(0, ticks, stride):
            if self.over:
                break
            self._ask_bots()
            self._playing.play(stride, wants_events)
        while self.over and self._bots:
            _, answer = self._bots.popitem()
            answer(self._playing.farewell())

    def _ask_bots(self) -> None:
        for side, answer in self._bots.items():
            # If Ctrl-C cut this tick short, a mind that has answered already is not asked again.
            if self._last_think_tick.get(side) == self.tick:
                continue
            question = self._playing.question(side)
            if question:
                self._playing.start_think()
                self._pass_on(side, answer(question))
                self._last_think_tick[side] = self.tick

    def _pass_on(self, side: int, answer: str) -> None:
        try:
            self._playing.answer(side, answer)
        except Error as error:
            raise Error(f"the mind of {self._setup.sides()[side]}, on tick {self.tick}: {error}") from None


def _asking(playing: _native.Match, side: int, side_name: str) -> Callable[[str], str]:
    """What answers the batches of a side's questions."""

    def ask(batch: str) -> str:
        try:
            return playing.answer_batch(side, batch)
        except Error as error:
            raise Error(f"the mind of {side_name}, on tick {playing.now()}: {error}") from None

    return ask


def _with_own_random(answer: Callable[[str], str], greeting: str) -> Callable[[str], str]:
    """Greets a bot, and gives it the `random` that it would have in its own process. The caller's is left alone."""
    bots_state = random.Random(json.loads(greeting)["seed"]).getstate()

    def answer_with_own_random(line: str) -> str:
        nonlocal bots_state
        with _RANDOM_LOCK:
            callers_state = random.getstate()
            random.setstate(bots_state)
            try:
                answered = answer(line)
                # Only a finished think is kept, so one that is cut short gets the same numbers again.
                bots_state = random.getstate()
                return answered
            finally:
                random.setstate(callers_state)

    answer_with_own_random(greeting)
    return answer_with_own_random
