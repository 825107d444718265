"""What a mind for ctf can sense and do."""

from __future__ import annotations

import json
import os
import random
import sys
from typing import Any, Callable, Literal, Protocol, Sequence

# ---- What a bot for ctf can sense and do. There is no need to change anything below. ----

Point = Sequence[float]
"""x runs right and y down."""

_GAME: str = "ctf"
_THING_SENSES: list[str] = ["own_flag", "enemy_flag", "leader", "me"]
_LIST_SENSES: list[str] = ["enemies", "friends", "items", "collectables", "things", "known_enemies", "known_items"]
_THING_FIELDS: list[str] = ["carrier"]
_THINGS_IN: dict[str, list[int]] = {"carrying": [], "target": [1]}


class Start:
    """What a bot is told once, before its match."""

    game: Literal["ctf"]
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
    kind: Literal["fighter", "flag", "kit", "power_up"] | None = None
    """What sort of thing it is."""
    ours: bool = False
    """It is a teammate, or your own flag."""
    number: float | None = None
    """An agent's or item's number, as in 'blue 2' or 'kit 1'."""
    velocity: Point | None = None
    """Its velocity, in units a second."""
    in_range: bool = False
    """It is in view and near enough to attack."""
    in_reach: bool = False
    """It is in view and near enough to collect."""
    hp: float | None = None
    """An agent's health."""
    mood: Literal["idle", "attacking", "fleeing", "winning", "losing", "dead"] | None = None
    """An agent's mood."""
    has_flag: bool = False
    """The agent carries a flag."""
    powered: bool = False
    """The agent's power-up is at work."""
    carried: bool = False
    """Somebody carries the flag."""
    carrier: Thing | None = None
    """Who carries the flag."""
    home: bool = False
    """The flag is home."""
    claimed: bool = False
    """A teammate has claimed the item."""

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
    enemies: list[Thing]
    """The enemies in view, nearest first."""
    friends: list[Thing]
    """The teammates in view, nearest first."""
    items: list[Thing]
    """The kits and power-ups in view."""
    collectables: list[Thing]
    """The items and flags in view that nobody holds."""
    things: list[Thing]
    """Everything in view. Pick by kind with `where`, or by name with `named('blue 2')`."""
    known_enemies: list[Thing]
    """The enemies in view, then those remembered."""
    known_items: list[Thing]
    """The kits and power-ups in view or remembered."""
    own_flag: Thing | None
    """Your flag, if in view or remembered."""
    enemy_flag: Thing | None
    """Their flag, if in view or remembered."""
    leader: Thing | None
    """Your team's leader, if in view or remembered."""
    me: Thing | None
    """You."""
    number: float
    """Your number in the team, from 1."""
    is_leader: bool
    """You lead the team: member 1 at first, then whoever takes over at a death."""
    hp: float
    """Your health."""
    mood: Literal["idle", "attacking", "fleeing", "winning", "losing", "dead"]
    """Your mood."""
    has_flag: bool
    """You carry a flag."""
    kits: float
    """The kits in your inventory."""
    power_ups: float
    """The power-ups in your inventory."""
    free_slots: float
    """The empty slots of your inventory."""
    powered: bool
    """Your power-up is at work."""
    power_left: float
    """Seconds until your power-up wears off."""
    in_base: bool
    """You are in your own base, which heals you."""
    arrived: bool
    """The move that you gave before this think is done."""
    blocked: bool
    """Other agents are in your way."""
    own_base: Point | None
    """The centre of your base."""
    enemy_base: Point | None
    """The centre of their base."""
    own_flag_stand: Point | None
    """Where your flag is when it is home."""
    enemy_flag_stand: Point | None
    """Where their flag is when it is home."""
    kit_spawner: Point | None
    """The nearest place where kits appear."""
    power_up_spawner: Point | None
    """The nearest place where power-ups appear."""
    own_flag_home: bool
    """Your flag is home. You know this from anywhere."""
    enemy_flag_home: bool
    """Their flag is home. You know this from anywhere."""
    score: float
    """Your team's points."""
    enemy_score: float
    """Their points."""
    leading: bool
    """Your team is ahead."""
    trailing: bool
    """Your team is behind."""
    time: float
    """Seconds since the start."""
    time_left: float
    """Seconds until the end."""
    hold_scoring: bool
    """The match has `scoring=hold`."""
    needs_own_flag: bool
    """The setting of that name."""
    team_size: float
    """The setting of that name."""
    base_radius: float
    """The setting of that name."""
    max_hp: float
    """Your health when unhurt."""
    living_teammates: float
    """How many of your teammates are alive. It is a count, since you know where only those in `friends` are."""
    kit_spawners: float
    """Every place where kits appear."""
    power_up_spawners: float
    """Every place where power-ups appear."""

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
        """Go to a point or a thing, or as near as you can get. It lasts."""
        self._add("commands", "move_to", place)

    def pursue(self, what: Thing | None) -> None:
        """Go to where a thing is now; of an agent, to sword's reach. It lasts."""
        self._add("commands", "pursue", what)

    def wander(self) -> None:
        """Go to a random place. Repeated, it picks another on arrival. It lasts."""
        self._add("commands", "wander")

    def flee(self, threat: Point | Thing | None) -> None:
        """Run away, to somewhere with room to run on. It lasts."""
        self._add("commands", "flee", threat)

    def head(self, direction: Point | Thing | None) -> None:
        """Go straight, with no path. A length of 1 is full speed. It lasts."""
        self._add("commands", "head", direction)

    def stop(self) -> None:
        """Stand still."""
        self._add("commands", "stop")

    def attack(self, enemy: Thing | None) -> None:
        """Swing at an enemy in range, if your last swing is over."""
        self._add("commands", "attack", enemy)

    def collect(self, what: Thing | None) -> None:
        """Pick up an item or a flag in reach."""
        self._add("commands", "collect", what)

    def drop(self, what: Literal["fighter", "flag", "kit", "power_up"] | None) -> None:
        """Put down a `kit`, a `power_up` or the `flag`."""
        self._add("commands", "drop", what)

    def use(self, what: Literal["fighter", "flag", "kit", "power_up"] | None) -> None:
        """Use up a `kit` or a `power_up`."""
        self._add("commands", "use", what)

    def claim(self, item: Thing | None) -> None:
        """Mark an item as `claimed` for your teammates. It lasts."""
        self._add("commands", "claim", item)

    def release(self) -> None:
        """Give up your claim."""
        self._add("commands", "release")

    def set_mood(self, mood: Literal["idle", "attacking", "fleeing", "winning", "losing", "dead"] | None) -> None:
        """Show a mood above your head."""
        self._add("commands", "set_mood", mood)

    def tell_carrying(self, at: Point | Thing | None) -> None:
        """The sender has a flag, and is at this place."""
        self._add("tell", "carrying", at)

    def tell_target(self, who: Thing | None, at: Point | Thing | None) -> None:
        """The sender wants this enemy attacked."""
        self._add("tell", "target", who, at)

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
