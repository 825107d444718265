"""What a mind for bees can sense and do."""

from __future__ import annotations

import json
import os
import random
import sys
from typing import Any, Callable, Literal, Protocol, Sequence

# ---- What a bot for bees can sense and do. There is no need to change anything below. ----

Point = Sequence[float]
"""x runs right and y down."""

_GAME: str = "bees"
_THING_SENSES: list[str] = ["me"]
_LIST_SENSES: list[str] = ["flowers", "known_flowers", "bees"]
_THING_FIELDS: list[str] = []
_THINGS_IN: dict[str, list[int]] = {"dance": []}


class Start:
    """What a bot is told once, before its match."""

    game: Literal["bees"]
    side: str
    seed: int
    """The module `random` is seeded with it, so that a match can be played again."""
    ticks_per_second: int
    settings: dict[str, Any]
    level: dict[str, Any] | None
    """Its `bounds` and `markers`, and the polygons of its `ground`, `walls` and `gaps`."""

    def __init__(self, told: dict[str, Any]) -> None:
        self.__dict__ = told


class Thing:
    """Something that an agent sees or remembers."""

    id: int
    name: str
    position: Point
    distance: float
    """How far it is from you, in a straight line."""
    visible: bool
    """It is in view, not only remembered."""
    age: float
    """Seconds since you last saw it."""
    pollen: float | None = None
    """The pollen in a flower, or on a bee."""
    visitors: float | None = None
    """The bees that are gathering from the flower."""
    in_reach: bool = False
    """The flower is near enough to gather from."""
    velocity: Point | None = None
    """A bee's velocity, in units a second."""

    def __init__(self, number: int, fields: dict[str, Any]) -> None:
        self.__dict__ = fields
        self.id = number

    @property
    def x(self) -> float:
        return self.position[0]

    @property
    def y(self) -> float:
        return self.position[1]

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and other.id == self.id

    def __hash__(self) -> int:
        return self.id


class Agent:
    """One of your agents, during one think. A command that is given None is left out."""

    id: int
    tick: int
    first: bool
    """This is the first think of a life."""
    here: Point
    messages: list[list[Any]]
    """What teammates have told it since its last think: each a name, and then its values."""
    refused: list[dict[str, str]]
    """The `action` of each command of its last think that was not carried out, and `why`."""
    flowers: list[Thing]
    """The flowers in sight, nearest first."""
    known_flowers: list[Thing]
    """The flowers in sight, then those remembered."""
    bees: list[Thing]
    """The other bees in sight, nearest first."""
    me: Thing | None
    """You."""
    number: float
    """Your place in the order of birth, from 1."""
    load: float
    """The pollen that you carry."""
    full: bool
    """You can carry no more."""
    speed: float
    """Your speed, in units a second."""
    hive: Point | None
    """The middle of the hive."""
    at_hive: bool
    """You are near enough to deposit or to dance."""
    hive_pollen: float
    """The pollen in the hive."""
    population: float
    """How many bees there are."""
    field: Point | None
    """The far corner of the field where flowers grow. It starts at (0, 0)."""
    time: float
    """Seconds since the start."""

    def __init__(self, tick: int, percept: dict[str, Any]) -> None:
        things = {int(number): Thing(int(number), fields) for number, fields in percept.pop("things").items()}
        senses = percept.pop("senses")
        for name in _THING_SENSES:
            senses[name] = things.get(senses[name])
        for name in _LIST_SENSES:
            senses[name] = [things[number] for number in senses[name]]
        for name in _THING_FIELDS:
            for thing in things.values():
                setattr(thing, name, things.get(getattr(thing, name)))
        for message in percept["messages"]:
            for place in _THINGS_IN.get(message[0], []):
                message[place] = things.get(message[place])
        self.__dict__ = {**senses, **percept, "tick": tick}
        self._orders: dict[str, Any] = {"id": self.id}

    def report(self, state: str, reason: str | None = None) -> None:
        """Show a state above its head, and a reason in the inspector."""
        self._orders.update(state=str(state), reason=reason and str(reason))

    def fly_to(self, place: Point | Thing | None) -> None:
        """Fly to a place in the field, slowing on the way in. It lasts."""
        self._add("commands", "fly_to", place)

    def wander(self) -> None:
        """Fly in aimless curves, within the field. It lasts."""
        self._add("commands", "wander")

    def hover(self) -> None:
        """Brake and hang in the air."""
        self._add("commands", "hover")

    def gather(self, flower: Thing | None) -> None:
        """Work on a flower in reach, while you stay by it. It lasts."""
        self._add("commands", "gather", flower)

    def stop_gathering(self) -> None:
        """Leave off gathering."""
        self._add("commands", "stop_gathering")

    def deposit(self) -> None:
        """Put your load in the hive."""
        self._add("commands", "deposit")

    def tell_dance(self, at: Point | Thing | None, pollen: float | None) -> None:
        """A flower is at this place. Like any message, it passes only between bees at the hive."""
        self._add("tell", "dance", at, pollen)

    def _add(self, kind: str, *call: object) -> None:
        self._orders.setdefault(kind, []).append([_plain(value) for value in call])

    def __repr__(self) -> str:
        return f"<agent {self.id} at {self.here}>"


class Mind(Protocol):
    """What a bot must have. If it also has `end(result)`, that is called after the match."""

    def think(self, agents: list[Agent]) -> None:
        """Gives commands to the side's living agents."""


class Conversation:
    """Answers the lines of one match with a bot, which it makes from the first."""

    def __init__(self, make: Callable[[Start], Mind]) -> None:
        self._make = make

    def answer(self, line: str) -> str | None:
        told = json.loads(line)
        if told["type"] == "start":
            self._bot = self._make(Start(told))
            return '{"protocol":1}'
        if told["type"] == "think":
            agents = [Agent(told["tick"], percept) for percept in told["agents"]]
            self._bot.think(list(agents))
            return json.dumps({"tick": told["tick"], "agents": [it._orders for it in agents]})
        if told["type"] == "end" and hasattr(self._bot, "end"):
            self._bot.end(told["result"])
        return None


def _plain(value: Any) -> Any:
    """An agent or a thing goes by its number, and NumPy's numbers and arrays as Python's."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (Thing, Agent)):
        return value.id
    if isinstance(value, (list, tuple)):
        return [_plain(axis) for axis in value]
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a command cannot take {value!r}")


def play(make: Callable[[Start], Mind]) -> None:
    """Plays one match over standard input and output."""
    if sys.stdin.isatty():
        sys.exit(f"This is a bot, which Hivestate starts: see the top of {sys.argv[0]}.")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def make_seeded(start: Start) -> Mind:
        if start.game != _GAME:
            sys.exit(f"this bot is for {_GAME}, and the match is {start.game}")
        random.seed(start.seed)
        return make(start)

    conversation = Conversation(make_seeded)
    for line in sys.stdin:
        answer = conversation.answer(line)
        if answer is not None:
            answers.write(answer + "\n")
            answers.flush()
