"""What a mind for bees can sense and do."""

from __future__ import annotations

import json
import math
import os
import random
import re
import sys
import threading
import typing
from typing import Any, Callable, Generic, Literal, NamedTuple, Protocol, Sequence, TypeVar, Union, overload

# ---- What a bot for bees can sense and do. There is no need to change anything below. ----

Point = Sequence[float]
"""x runs right and y down."""

_GAME: str = "bees"
_USES_VECTORS = False
_THING_SENSES: list[str] = ["me"]
_LIST_SENSES: list[str] = ["flowers", "known_flowers", "bees"]
_THING_FIELDS: list[str] = []
_THINGS_IN: dict[str, list[int]] = {"dance": []}
_POINT_SENSES: list[str] = ["hive", "field", "velocity"]
_PLACES_SENSES: list[str] = []
_POINT_FIELDS: list[str] = ["position", "velocity"]


class Vector(NamedTuple):
    """A point that adds, subtracts and scales, as in `me.here + (foe - me.here).unit() * 2`.

    With the package `hivestate`, points are plain lists unless the bot's class has `uses_vectors = True`.
    """

    x: float
    y: float

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def unit(self) -> Vector:
        """The same direction with a length of 1. A vector with no length stays as it is."""
        return self / (self.length or 1)

    def dot(self, other: Point | Thing) -> float:
        x, y = _axes(other)
        return self.x * x + self.y * y

    def rotated(self, degrees: float) -> Vector:
        """Turned from x towards y."""
        cosine = math.cos(math.radians(degrees))
        sine = math.sin(math.radians(degrees))
        return Vector(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)

    def __add__(self, other: Point | Thing) -> Vector:  # type: ignore[override]
        x, y = _axes(other)
        return Vector(self.x + x, self.y + y)

    def __radd__(self, other: Point | Thing | Literal[0]) -> Vector:
        # `numbers += me.here` must extend the list, even if that has two numbers in it.
        if isinstance(other, list):
            return NotImplemented
        # `sum` starts from 0.
        return self if other == 0 else self + other

    def __sub__(self, other: Point | Thing) -> Vector:
        x, y = _axes(other)
        return Vector(self.x - x, self.y - y)

    def __rsub__(self, other: Point | Thing) -> Vector:
        x, y = _axes(other)
        return Vector(x - self.x, y - self.y)

    def __mul__(self, factor: float) -> Vector:  # type: ignore[override]
        return Vector(self.x * float(factor), self.y * float(factor))

    def __rmul__(self, factor: float) -> Vector:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vector:
        return Vector(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vector:
        return Vector(-self.x, -self.y)

    def __eq__(self, other: object) -> bool:
        return (self.x, self.y) == tuple(other) if isinstance(other, (tuple, list)) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return (self.x, self.y) != tuple(other) if isinstance(other, (tuple, list)) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.x, self.y))


def _axes(place: Any) -> tuple[float, float]:
    try:
        x, y = getattr(place, "position", place)
    except (TypeError, ValueError):
        raise TypeError(f"{place!r} is neither a point nor a thing") from None
    return x, y


class Start:
    """What a bot is told once, before its match."""

    game: Literal["bees"]
    side: str
    seed: int
    """The module `random` is seeded with it, so that a match can be played again."""
    ticks_per_second: int
    settings: dict[str, Any]
    level: dict[str, Any] | None
    """Its `bounds` and `markers`, and the polygons of its `ground`, `walls` and `gaps`.

    It has `doors` and `links` only if the level does. A shut door is also among the walls.
    """

    def __init__(self, told: dict[str, Any]) -> None:
        self.__dict__ = told


class Thing:
    """Something that an agent sees or remembers."""

    id: int
    name: str
    position: Vector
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
    velocity: Vector | None = None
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


class FlowerEmptiedEvent(NamedTuple):
    """A flower in sight has given its last pollen, to you or to another bee, and is gone."""

    name: Literal["flower_emptied"]
    at: Vector | None


Event = Union[FlowerEmptiedEvent]
"""Its `name` says which kind it is. A value that the agent does not know is None."""

_EVENTS: dict[str, Any] = {"flower_emptied": FlowerEmptiedEvent}
_THINGS_IN_EVENTS: dict[str, list[int]] = {"flower_emptied": []}

_T = TypeVar("_T")
_QUESTIONS_IN_A_BATCH = 4096


class Question(Generic[_T]):
    """A question that waits to be sent. Reading one's `answer` sends all that wait, for all agents, in one batch."""

    def __init__(self, asker: _Asker, call: list[Any]) -> None:
        self._asker = asker
        self._call = call
        self._is_answered = False
        self._answer: _T

    @property
    def answer(self) -> _T:
        if not self._is_answered:
            self._asker.send()
        if not self._is_answered:
            raise RuntimeError(f"`{self._call[1]}` can be answered only during its agent's think")
        return self._answer


class _Asker:
    """Gathers the questions of one think. `ask` is given the line of a batch, and gives the line of its answers."""

    def __init__(self, tick: int, ask: Callable[[str], str] | None, uses_vectors: bool) -> None:
        self.ask = ask
        self.uses_vectors = uses_vectors
        self._tick = tick
        self._waiting: list[Question[Any]] = []
        self._lock = threading.Lock()

    def add(self, agent: int, name: str, arguments: Sequence[Any]) -> Question[Any]:
        question: Question[Any] = Question(self, [agent, name, *_plain(arguments)])
        self._waiting.append(question)
        return question

    def send(self) -> None:
        with self._lock:
            while self._waiting and self.ask:
                batch = self._waiting[:_QUESTIONS_IN_A_BATCH]
                del self._waiting[: len(batch)]
                line = json.dumps({"tick": self._tick, "ask": [question._call for question in batch]})
                answers = json.loads(self.ask(line))["answers"]
                for number, question in enumerate(batch):
                    question._answer = self._read(answers[number])
                    question._is_answered = True

    def _read(self, answer: Any) -> Any:
        if isinstance(answer, dict):
            return _Reader(answer["things"], self.uses_vectors).thing(answer["thing"])
        return Vector(*answer) if self.uses_vectors and isinstance(answer, list) else answer

    def __reduce__(self) -> tuple[Any, ...]:
        """An agent can be copied or pickled. The copy has no match to ask."""
        return _Asker, (self._tick, None, self.uses_vectors)


# A `think` line starts in just this way, and an object in a list that starts with an `id` is an agent.
_THINK = re.compile(r'\{"type":"think","tick":(\d+),')
_AGENT = re.compile(r'\{"id":(?<=[\[,]\{"id":)(\d+),')
_DECODER = json.JSONDecoder()
# A bot's threads may read the same agent.
_READING = threading.RLock()


class _Unread(NamedTuple):
    """An agent's part of a `think` line."""

    agent: int
    line: str
    start: int
    start_of_agents: int

    def read(self) -> dict[str, Any]:
        percept: dict[str, Any] = _DECODER.raw_decode(self.line, self.start)[0]
        if '"shared_places"' in self.line[:64]:
            percept["senses"].update(json.loads(self.line[: self.start_of_agents] + "]}")["shared_places"])
        return percept


class _Reader:
    """Makes things, vectors and events out of one agent's percept."""

    def __init__(self, things: dict[str, Any], uses_vectors: bool) -> None:
        self._told_things = things
        self._things: dict[int, Thing] = {}
        self._uses_vectors = uses_vectors

    def thing(self, number: int | None) -> Thing | None:
        if number is None:
            return None
        if number not in self._things and str(number) in self._told_things:
            fields = self._told_things[str(number)]
            self._things[number] = Thing(number, fields)
            for name in _THING_FIELDS:
                fields[name] = self.thing(fields.get(name))
            for name in _POINT_FIELDS:
                if name in fields:
                    fields[name] = self.point(fields[name])
        return self._things.get(number)

    def things(self, numbers: list[int] | None) -> list[Thing | None]:
        return [self.thing(number) for number in numbers or []]

    def point(self, point: Any) -> Any:
        return Vector(*point) if point and self._uses_vectors else point

    def places(self, places: list[Any] | None) -> list[Any]:
        return [self.point(place) for place in places or []]

    def messages(self, calls: list[list[Any]]) -> list[list[Any]]:
        return [self._call(call, _THINGS_IN.get(call[0], [])) for call in calls]

    def events(self, calls: list[list[Any]] | None) -> list[Event]:
        known = [call for call in calls or [] if call[0] in _EVENTS]
        return [_EVENTS[call[0]](*self._call(call, _THINGS_IN_EVENTS[call[0]])) for call in known]

    def _call(self, call: list[Any], places_of_things: list[int]) -> list[Any]:
        """A message or an event: its name, and then its values."""
        for place in places_of_things:
            call[place] = self.thing(call[place])
        return [self.point(value) if isinstance(value, list) else value for value in call]


_HOW_TO_READ: dict[str, Callable[[_Reader, Any], Any]] = {
    "events": _Reader.events,
    **dict.fromkeys(_THING_SENSES, _Reader.thing),
    **dict.fromkeys(_LIST_SENSES, _Reader.things),
    **dict.fromkeys(_POINT_SENSES, _Reader.point),
    **dict.fromkeys(_PLACES_SENSES, _Reader.places),
    "here": _Reader.point,
    "messages": _Reader.messages,
}


class _Percept:
    """One agent's percept. It is parsed when it is first needed, and each thing or list is made when that is."""

    def __init__(self, told: dict[str, Any] | _Unread, uses_vectors: bool) -> None:
        self._told: dict[str, Any] | _Unread | None = told
        self._uses_vectors = uses_vectors
        self._made: dict[str, Any] = {}

    def plain_values(self) -> dict[str, Any]:
        """Those that need no making: numbers, truths and words."""
        self._parse()
        return self._plain

    def value(self, name: str) -> Any:
        """One of the others."""
        self._parse()
        if name not in self._made:
            self._made[name] = _HOW_TO_READ[name](self._reader, self._unmade[name])
        return self._made[name]

    def _parse(self) -> None:
        told = self._told.read() if isinstance(self._told, _Unread) else self._told
        if told is None:
            return
        self._told = None
        self._reader = _Reader(told.pop("things"), self._uses_vectors)
        self._plain: dict[str, Any] = told.pop("senses")
        self._plain.update(told)
        self._unmade = {name: self._plain.pop(name, None) for name in _HOW_TO_READ}


class _Attributes:
    """It has the true `__dict__`, which the class below hides."""


class _ReadOnDemand(_Attributes):
    """Takes each attribute from a percept when the bot first uses it. What the bot has set stays as it is."""

    __percept: _Percept | None = None

    def __init__(self, percept: _Percept) -> None:
        self.__percept = percept

    def __read(self, name: str) -> None:
        attributes = super().__dict__
        with _READING:
            if self.__percept is None or name in attributes:
                return
            if name in _HOW_TO_READ:
                attributes[name] = self.__percept.value(name)
            else:
                self.__read_plain_values(self.__percept)

    def __read_plain_values(self, percept: _Percept) -> None:
        attributes = super().__dict__
        attributes.update({**percept.plain_values(), **attributes})

    # A type checker must not see these, or it would let any misspelt name pass.
    if not typing.TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            self.__read(name)
            return object.__getattribute__(self, name)

        @property
        def __dict__(self) -> dict[str, Any]:
            """`vars` and `dir` show all that it knows, and nothing of how that was read."""
            with _READING:
                if self.__percept is not None:
                    self.__read_plain_values(self.__percept)
                    for name in _HOW_TO_READ:
                        self.__read(name)
                    del self.__percept
            return super().__dict__

        @__dict__.setter
        def __dict__(self, attributes: dict[str, Any]) -> None:
            _Attributes.__dict__["__dict__"].__set__(self, attributes)


class Agent(_ReadOnDemand):
    """One of your agents, during one think. A command that is given None is left out, and a question gives None."""

    id: int
    tick: int
    first: bool
    """This is the first think of a life."""
    here: Vector
    messages: list[list[Any]]
    """What teammates have told it since its last think: each a name, and then its values."""
    events: list[Event]
    """What has happened since its last think that it could know of, oldest first."""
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
    hive: Vector | None
    """The middle of the hive."""
    at_hive: bool
    """You are near enough to deposit or to dance."""
    hive_pollen: float
    """The pollen in the hive."""
    population: float
    """How many bees there are."""
    field: Vector | None
    """The far corner of the field where flowers grow. It starts at (0, 0)."""
    time: float
    """Seconds since the start."""
    velocity: Vector | None
    """Your velocity, in units a second."""
    turning: float
    """How fast your path is bending, in degrees a second. It is positive from x towards y, and 0 at rest."""

    def __init__(self, tick: int, percept: dict[str, Any] | _Unread, asker: _Asker | None = None) -> None:
        self._asker = asker or _Asker(tick, None, _USES_VECTORS)
        super().__init__(_Percept(percept, self._asker.uses_vectors))
        self.id = percept.agent if isinstance(percept, _Unread) else percept["id"]
        self.tick = tick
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
        """Brake and hang in the air. With `steer_by_force`, only stop steering."""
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

    def steer(self, force: Point | Thing | None) -> None:
        """Push yourself with a force, which is cut to `max_force`. Nothing keeps you in the field. It lasts."""
        self._add("commands", "steer", force)

    def tell_dance(self, at: Point | Thing | None, pollen: float | None) -> None:
        """A flower is at this place. Like any message, it passes only between bees at the hive."""
        self._add("tell", "dance", at, pollen)

    @overload
    def walk(self, from_: Point | Thing | None, to: Point | Thing | None, /) -> float | None: ...
    @overload
    def walk(self, to: Point | Thing | None, /) -> float | None: ...
    def walk(self, *arguments: Any) -> float | None:
        """The length of the shortest way. It is absent if there is none, as from or to a point inside a wall. It costs 1000."""
        answer: float | None = self._asker.add(self.id, "walk", arguments).answer
        return answer

    @overload
    def ask_walk(self, from_: Point | Thing | None, to: Point | Thing | None, /) -> Question[float | None]: ...
    @overload
    def ask_walk(self, to: Point | Thing | None, /) -> Question[float | None]: ...
    def ask_walk(self, *arguments: Any) -> Question[float | None]:
        """The same as `walk`, but it waits to be sent in a batch."""
        return self._asker.add(self.id, "walk", arguments)

    @overload
    def along(self, from_: Point | Thing | None, to: Point | Thing | None, distance: float | None, /) -> Vector | None: ...
    @overload
    def along(self, to: Point | Thing | None, distance: float | None, /) -> Vector | None: ...
    def along(self, *arguments: Any) -> Vector | None:
        """The point that far along the shortest way, or else its end. It is absent if there is no way. It costs 1000."""
        answer: Vector | None = self._asker.add(self.id, "along", arguments).answer
        return answer

    @overload
    def ask_along(self, from_: Point | Thing | None, to: Point | Thing | None, distance: float | None, /) -> Question[Vector | None]: ...
    @overload
    def ask_along(self, to: Point | Thing | None, distance: float | None, /) -> Question[Vector | None]: ...
    def ask_along(self, *arguments: Any) -> Question[Vector | None]:
        """The same as `along`, but it waits to be sent in a batch."""
        return self._asker.add(self.id, "along", arguments)

    @overload
    def clear(self, from_: Point | Thing | None, to: Point | Thing | None, /) -> bool | None: ...
    @overload
    def clear(self, to: Point | Thing | None, /) -> bool | None: ...
    def clear(self, *arguments: Any) -> bool | None:
        """No wall stands between the two, however far apart they are. A gap hides nothing. It costs 50."""
        answer: bool | None = self._asker.add(self.id, "clear", arguments).answer
        return answer

    @overload
    def ask_clear(self, from_: Point | Thing | None, to: Point | Thing | None, /) -> Question[bool | None]: ...
    @overload
    def ask_clear(self, to: Point | Thing | None, /) -> Question[bool | None]: ...
    def ask_clear(self, *arguments: Any) -> Question[bool | None]:
        """The same as `clear`, but it waits to be sent in a batch."""
        return self._asker.add(self.id, "clear", arguments)

    def _add(self, kind: str, *call: object) -> None:
        self._orders.setdefault(kind, []).append([_plain(value) for value in call])

    def __repr__(self) -> str:
        return f"<agent {self.id} at {self.here}>"


class Mind(Protocol):
    """What a bot must have. If it also has `end(result)`, that is called after the match."""

    def think(self, agents: list[Agent]) -> None:
        """Gives commands to the side's living agents."""


class Conversation:
    """Answers the lines of one match with a bot, which it makes from the first.

    `ask` is given the line of each batch of the bot's questions, and gives the line of its answers.
    """

    def __init__(self, make: Callable[[Start], Mind], ask: Callable[[str], str] | None = None) -> None:
        self._make = make
        self._ask = ask

    def answer(self, line: str) -> str | None:
        think = _THINK.match(line)
        if think:
            return self._think(int(think[1]), _find_agents(line))
        told = json.loads(line)
        if told["type"] == "start":
            self._bot = self._make(Start(told))
            return '{"protocol":1,"extras":true}'
        if told["type"] == "think":
            return self._think(told["tick"], _percepts_of(told))
        if told["type"] == "end" and hasattr(self._bot, "end"):
            self._bot.end(told["result"])
        return None

    def _think(self, tick: int, percepts: Sequence[dict[str, Any] | _Unread]) -> str:
        asker = _Asker(tick, self._ask, getattr(self._bot, "uses_vectors", _USES_VECTORS))
        agents = [Agent(tick, percept, asker) for percept in percepts]
        try:
            self._bot.think(list(agents))
        finally:
            asker.ask = None
        return json.dumps({"tick": tick, "agents": [it._orders for it in agents]})


def _find_agents(line: str) -> list[_Unread]:
    """Where each agent is in a `think` line, as Hivestate writes it."""
    found = list(_AGENT.finditer(line))
    return [_Unread(int(agent[1]), line, agent.start(), found[0].start()) for agent in found]


def _percepts_of(told: dict[str, Any]) -> list[dict[str, Any]]:
    """The agents of a `think` line that has been written in any other way."""
    percepts: list[dict[str, Any]] = told["agents"]
    for percept in percepts:
        percept["senses"].update(told.get("shared_places", {}))
    return percepts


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

    def send(line: str) -> None:
        answers.write(line + "\n")
        answers.flush()

    def ask(batch: str) -> str:
        send(batch)
        return sys.stdin.readline() or sys.exit("the match has ended")

    conversation = Conversation(make_seeded, ask)
    for line in sys.stdin:
        answer = conversation.answer(line)
        if answer is not None:
            send(answer)
