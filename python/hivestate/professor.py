"""What a mind for professor can sense and do."""

from __future__ import annotations

import json
import os
import random
import sys
from typing import Any, Callable, Literal, Protocol, Sequence

# ---- What a bot for professor can sense and do. There is no need to change anything below. ----

Point = Sequence[float]
"""x runs right and y down."""

_GAME: str = "professor"
_THING_SENSES: list[str] = ["me"]
_LIST_SENSES: list[str] = ["professors", "students", "known_professors", "known_students", "ways_out"]
_THING_FIELDS: list[str] = []
_THINGS_IN: dict[str, list[int]] = {"ping": [], "update": [], "all_clear": []}


class Start:
    """What a bot is told once, before its match."""

    game: Literal["professor"]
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
    group: float | None = None
    """A student's group."""
    number: float | None = None
    """Its number in its group, or among the professors."""
    velocity: Point | None = None
    """Its velocity, in units a second."""
    room: float | None = None
    """The share of directions in which one could run on from a way out."""
    airborne: bool = False
    """The professor is in the air."""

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
    professors: list[Thing]
    """The professors in view, nearest first."""
    students: list[Thing]
    """The students in view, of any group, nearest first."""
    known_professors: list[Thing]
    """The professors in view, then those remembered."""
    known_students: list[Thing]
    """The students in view, then those remembered."""
    ways_out: list[Thing]
    """For a professor, a place to run to in each open direction."""
    me: Thing | None
    """You."""
    group: float | None
    """A student's group, from 1."""
    number: float
    """Your number in your group, or among the professors, from 1."""
    arrived: bool
    """The move that a student gave before this think is done."""
    bubbles: float
    """The bubbles on a professor's screen."""
    at_brink: bool
    """A professor is about to run into a gap."""
    takeoff: Point | None
    """For a professor, the nearest place from which a gap can be jumped."""
    landing: Point | None
    """Where that jump lands."""
    time: float
    """Seconds since the start."""
    landmarks: float
    """Up to 32 places to search. From them, a student sees as much of the campus as it can. They never change."""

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

    def move_to(self, place: Point | Thing | None) -> None:
        """Take the shortest path there, round walls and gaps. It lasts."""
        self._add("commands", "move_to", place)

    def follow(self, place: Point | Thing | None) -> None:
        """The same, but stop at talking distance. It lasts."""
        self._add("commands", "follow", place)

    def head(self, direction: Point | Thing | None) -> None:
        """Go straight, with no path. A length of 1 is full speed. It lasts."""
        self._add("commands", "head", direction)

    def wander(self) -> None:
        """Stroll from one random place to another. It lasts."""
        self._add("commands", "wander")

    def flee(self, threat: Point | Thing | None) -> None:
        """Run away, to somewhere with room to run on. It lasts."""
        self._add("commands", "flee", threat)

    def ponder(self) -> None:
        """Stand and think about homework. It lasts."""
        self._add("commands", "ponder")

    def stop(self) -> None:
        """Stand still."""
        self._add("commands", "stop")

    def jump(self) -> None:
        """Jump. Only a professor can."""
        self._add("commands", "jump")

    def tell_ping(self, at: Point | Thing | None) -> None:
        """The sender has just caught sight of a professor here. Only its group hears."""
        self._add("tell", "ping", at)

    def tell_update(self, at: Point | Thing | None) -> None:
        """The sender still sees that professor, who is now here."""
        self._add("tell", "update", at)

    def tell_all_clear(self, at: Point | Thing | None) -> None:
        """No professor is here any more."""
        self._add("tell", "all_clear", at)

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
