"""`src/trees/fighter.brain` in py_trees.

It is given a JSON file of situations, and prints the trail of its actions and the CPU time of a tick.
"""

import json
import struct
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence

RUNS = 2
# In the order in which the brain declares them.
ACTIONS = ["return_home", "call_for_help", "flee", "shoot", "escort", "approach", "collect", "chase", "advance"]


@dataclass
class Situation:
    has_flag: bool = False
    hp: float = 0
    threat: float = 0
    friend_has_flag: bool = False
    flag: float = 0
    intruder: bool = False


Guard = Callable[[Situation], bool]


class World:
    """All that the leaves share. It is quicker to read than a blackboard of py_trees."""

    def __init__(self) -> None:
        self.now = Situation()
        self.done: list[tuple[int, float]] = []

    def trail(self) -> int:
        trail = 0
        for action, distance in self.done:
            for decided in (action, int.from_bytes(struct.pack(">f", distance))):
                trail = (trail * 31 + decided) % 2**64
        return trail


class Check(Behaviour):
    def __init__(self, world: World, guard: Guard) -> None:
        super().__init__("check")
        self.world = world
        self.guard = guard

    def update(self) -> Status:
        return Status.SUCCESS if self.guard(self.world.now) else Status.FAILURE


class Do(Behaviour):
    """`sense` names the action's argument."""

    def __init__(self, world: World, action: str, sense: str | None = None, until: Guard | None = None) -> None:
        super().__init__(action)
        self.world = world
        self.action = ACTIONS.index(action)
        self.sense = sense
        self.until = until

    def update(self) -> Status:
        now = self.world.now
        if self.until and self.until(now):
            return Status.SUCCESS
        self.world.done.append((self.action, getattr(now, self.sense) if self.sense else 0))
        return Status.RUNNING if self.until else Status.SUCCESS


def fighter(world: World, memory: bool) -> Behaviour:
    def selector(*children: Behaviour) -> Behaviour:
        return Selector("selector", memory, children)

    def sequence(*children: Behaviour) -> Behaviour:
        return Sequence("sequence", memory, children)

    return selector(
        sequence(
            Check(world, lambda now: now.has_flag),
            Do(world, "return_home", until=lambda now: not now.has_flag),
        ),
        sequence(
            Check(world, lambda now: now.hp < 50 and now.threat < 5),
            Do(world, "call_for_help"),
            Do(world, "flee", "threat", until=lambda now: now.threat > 10),
        ),
        sequence(
            Check(world, lambda now: now.friend_has_flag),
            selector(
                sequence(Check(world, lambda now: now.threat < 5), Do(world, "shoot", "threat")),
                Do(world, "escort", until=lambda now: not now.friend_has_flag),
            ),
        ),
        sequence(
            Check(world, lambda now: now.flag < 10 and now.threat > 3),
            Do(world, "approach", "flag", until=lambda now: now.flag < 2),
            Do(world, "collect"),
        ),
        sequence(
            Check(world, lambda now: now.intruder),
            Do(world, "chase", "threat", until=lambda now: now.threat < 5),
            Do(world, "shoot", "threat"),
        ),
        sequence(
            Check(world, lambda now: now.threat < 25),
            Do(world, "chase", "threat", until=lambda now: now.threat < 5),
            Do(world, "shoot", "threat"),
        ),
        Do(world, "advance", until=lambda now: now.flag < 10),
    )


def play(ticks: list[list[Situation]], memory: bool) -> tuple[float, int]:
    """Gives the seconds that it took, and the trail. Making the trees is not timed."""
    world = World()
    trees = [fighter(world, memory) for _ in ticks[0]]
    start = time.process_time()
    for situations in ticks:
        for tree, now in zip(trees, situations, strict=True):
            world.now = now
            tree.tick_once()
    return time.process_time() - start, world.trail()


def main() -> None:
    given = json.loads(Path(sys.argv[1]).read_text())
    ticks = [[Situation(**senses) for senses in situations] for situations in given["ticks"]]
    seconds, trail = min(play(ticks, given["memory"]) for _ in range(RUNS))
    print(json.dumps({"trail": trail, "nanoseconds": 1e9 * seconds / (len(ticks) * len(ticks[0]))}))


if __name__ == "__main__":
    main()
