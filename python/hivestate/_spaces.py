"""What a learner observes, can do and is paid for in each game. Trained policies rely on these orders."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import prod, sqrt
from typing import Any, NamedTuple


class Column(NamedTuple):
    """One number of an observation."""

    name: str
    sense: str
    slot: int = 0
    field: str | None = None
    part: str = ""
    other: str = ""
    """The sense that the part `among` looks in, or the message that the part `told` does."""


class Command(NamedTuple):
    """One choice within an action. If its sense is a list, it is aimed at the entry of that list in `slot`."""

    name: str
    action: str | None = None
    sense: str | None = None
    word: str | None = None
    point: tuple[float, float] | None = None
    is_offset: bool = False
    slot: int = 0
    message: str | None = None
    values: tuple[str, ...] = ()
    """The senses that give the values of its message."""


class Side(NamedTuple):
    agent: str
    """What its agents' names start with."""
    sizes: tuple[tuple[str, ...], ...]
    """Groups of settings. Multiplied together, each group gives a number of agents that the side may reach."""
    payoff: tuple[int, ...]
    """What it is paid for a point of each side's score."""

    def most_agents(self, settings: Mapping[str, int]) -> int:
        return max(prod(settings[key] for key in keys) for keys in self.sizes)


@dataclass(frozen=True)
class Spaces:
    sides: dict[str, Side]
    """The first is the default."""
    columns: list[Column]
    moves: list[Command]
    deeds: list[Command]


def _values(*senses: str) -> list[Column]:
    return [Column(sense, sense) for sense in senses]


def _places(*senses: str) -> list[Column]:
    return [Column(f"{sense}.{part}", sense, part=part) for sense in senses for part in ("dx", "dy")]


def _thing(sense: str, fields: str, slot: int | None = None, parts: str = "present dx dy") -> list[Column]:
    """The columns of one thing: those `parts` of its position, and then its `fields`. Spaces separate the words."""
    name = sense if slot is None else f"{sense}[{slot}]"
    columns = [Column(f"{name}.{part}", sense, slot or 0, part=part) for part in parts.split()]
    for path in fields.split():
        field, _, part = path.partition(".")
        columns.append(Column(f"{name}.{path}", sense, slot or 0, field, part))
    return columns


def _things(sense: str, count: int, fields: str) -> list[Column]:
    return [column for slot in range(count) for column in _thing(sense, fields, slot)]


def _listed_places(sense: str, count: int, among: Mapping[str, str], told: tuple[str, ...]) -> list[Column]:
    """The columns of a list of places. Each is also looked for in the senses of `among` and the messages of `told`."""
    columns = []
    for slot in range(count):
        name = f"{sense}[{slot}]"
        columns += _thing(sense, "", slot)
        for label, other in among.items():
            columns.append(Column(f"{name}.{label}", sense, slot, part="among", other=other))
        for message in told:
            columns.append(Column(f"{name}.told_{message}", sense, slot, part="told", other=message))
    return columns


_DIRECTIONS = {
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
    "north": (0, -1),
    "north-east": (1, -1),
}


def _compass(action: str, reach: float | None = None) -> list[Command]:
    """An action in eight directions. Its argument is a unit vector or, with `reach`, the point that far away."""
    commands = []
    for name, (x, y) in _DIRECTIONS.items():
        scale = (reach or 1) / sqrt(x * x + y * y)
        commands.append(Command(name, action, point=(x * scale, y * scale), is_offset=reach is not None))
    return commands


def _on(action: str, *senses: str) -> list[Command]:
    return [Command(f"{action} {sense}", action, sense) for sense in senses]


def _on_each(action: str, sense: str, count: int) -> list[Command]:
    return [Command(f"{action} {sense}[{slot}]", action, sense, slot=slot) for slot in range(count)]


def _tell(message: str, *values: str) -> list[Command]:
    return [Command(f"tell {message}", message=message, values=values)]


def _plain(*actions: str) -> list[Command]:
    return [Command(action, action) for action in actions]


_VELOCITY = "velocity.x velocity.y"
_ME = _thing("me", _VELOCITY, parts="x y")
_NOTHING = [Command("nothing")]

SPACES = {
    "ctf": Spaces(
        sides={"red": Side("red", (("team_size",),), (1, -1)), "blue": Side("blue", (("team_size",),), (-1, 1))},
        columns=_ME
        + _values("hp", "has_flag", "kits", "power_ups", "free_slots", "powered", "in_base")
        + _values("own_flag_home", "enemy_flag_home", "score", "enemy_score", "time_left")
        + _places("own_base", "enemy_base")
        + _thing("own_flag", "carried in_reach")
        + _thing("enemy_flag", "carried in_reach")
        + _things("enemies", 3, f"{_VELOCITY} hp has_flag in_range")
        + _things("friends", 2, f"{_VELOCITY} hp has_flag")
        + _things("items", 2, "kind in_reach"),
        moves=_plain("stop")
        + _compass("head")
        + _on("move_to", "own_base", "enemy_flag_stand", "own_flag", "enemy_flag", "items")
        + _on("pursue", "enemies"),
        deeds=_NOTHING
        + _on("attack", "enemies")
        + _on("collect", "enemy_flag", "own_flag", "items")
        + [Command(f"use {kind}", "use", word=kind) for kind in ("kit", "power_up")],
    ),
    "bees": Spaces(
        sides={"bees": Side("bee", (("max_bees",), ("starting_bees",)), (1,))},
        columns=_ME
        + _values("load", "full", "at_hive", "hive_pollen", "population", "time")
        + _places("hive")
        + _things("known_flowers", 3, "pollen visitors in_reach")
        + _things("bees", 3, _VELOCITY),
        moves=_plain("hover")
        + _compass("fly_to", reach=50)
        + _on("fly_to", "hive", "known_flowers")
        + _plain("wander"),
        deeds=[Command("nothing", "stop_gathering")] + _on("gather", "known_flowers") + _plain("deposit"),
    ),
    "professor": Spaces(
        sides={
            "professors": Side("professor", (("professors",),), (0, 1)),
            "students": Side("student", (("max_students",), ("groups", "group_size")), (1, 0)),
        },
        columns=_ME
        + _values("group", "bubbles", "at_brink", "time")
        + _places("takeoff", "landing")
        + _things("known_professors", 2, f"{_VELOCITY} visible airborne")
        + _things("known_students", 6, f"{_VELOCITY} visible group")
        + _things("ways_out", 16, "room"),
        moves=_plain("stop")
        + _compass("head")
        + _plain("wander")
        + _on("follow", "known_professors")
        + _on("flee", "known_students")
        + _on("move_to", "takeoff"),
        deeds=_NOTHING + _plain("jump"),
    ),
}

# A level may have no more than these for each side, so the league's spaces are the same on all of them.
_STANDS = 12
_PLATES = 8
_FACING = "facing.x facing.y"

# It starts with all of the standard game's spaces, in their order.
_LEAGUE = replace(
    SPACES["ctf"],
    columns=SPACES["ctf"].columns
    + _thing("me", _FACING, parts="")
    + [column for slot in range(3) for column in _thing("enemies", f"{_FACING} back_turned", slot, parts="")]
    + _values("own_cage_open", "enemy_cage_open")
    + _places("own_flag_stand")
    + _thing("own_flag_plate", "")
    + _thing("enemy_flag", "visible caged", parts="")
    + _listed_places("enemy_stands", _STANDS, {"empty": "empty_stands", "has_flag": "enemy_flag"}, ("empty", "found"))
    + _listed_places("enemy_plates", _PLATES, {"opens": "enemy_flag_plate"}, ("found",)),
    moves=SPACES["ctf"].moves
    + _on("move_to", "own_flag_stand", "own_flag_plate")
    + _on_each("move_to", "enemy_stands", _STANDS)
    + _on_each("move_to", "enemy_plates", _PLATES)
    + [command._replace(name=f"face {command.name}") for command in _compass("face", reach=100)]
    + _on("face", "enemies"),
    deeds=SPACES["ctf"].deeds + _tell("found", "enemy_flag", "enemy_flag_plate") + _tell("empty", "empty_stands"),
)


def _steering(max_force: float) -> Spaces:
    """The spaces of bees, with a full push in each direction in place of the moves that would be refused."""
    pushes = _compass("steer", reach=max_force)
    return replace(SPACES["bees"], moves=_plain("hover") + [push._replace(is_offset=False) for push in pushes])


def spaces_for(game: str, settings: Mapping[str, Any]) -> Spaces:
    """Capture the flag has larger spaces under any of the league's rules, and bees that steer have other moves."""
    if game == "bees" and settings["steer_by_force"]:
        return _steering(settings["max_force"])
    if game != "ctf":
        return SPACES[game]
    has_hideouts = settings["hidden_flags"] or settings["cages"]
    has_backs = settings["field_of_view"] < 360 or settings["backstab_factor"] > 1
    return _LEAGUE if has_hideouts or has_backs else SPACES[game]
