"""Random behaviour trees are ticked by `hivestate trace` and by py_trees, which must agree on every tick."""

import json
import random
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from conftest import BINARY
from py_trees.behaviour import Behaviour
from py_trees.behaviours import TickCounter
from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel, Selector, Sequence
from py_trees.decorators import EternalGuard, FailureIsSuccess, Inverter, Repeat, Retry

BRAINS = 60
TREES_A_BRAIN = 24
TICKS = 30
# The deepest level at which a node may have children.
DEEPEST = 4
SENSES = ["a", "b", "c", "d"]
STATUSES = {Status.SUCCESS: "succeeded", Status.FAILURE: "failed", Status.RUNNING: "running"}

COMPOSITES = {
    "sequence": lambda children: Sequence("", memory=True, children=children),
    "selector": lambda children: Selector("", memory=False, children=children),
    "reactive sequence": lambda children: Sequence("", memory=False, children=children),
    "committed selector": lambda children: Selector("", memory=True, children=children),
    "all": lambda children: Parallel("", ParallelPolicy.SuccessOnAll(), children),
    "race": lambda children: Parallel("", ParallelPolicy.SuccessOnOne(), children),
}
DECORATORS = ["if", "invert", "try", "repeat", "retry", "run"]
LEAVES = ["check", "do", "do until", "keep", "wait", "wait until"]


@dataclass
class World:
    """What the leaves in py_trees sense and do."""

    senses: dict = field(default_factory=dict)
    variables: Counter = field(default_factory=Counter)
    actions: list = field(default_factory=list)


@dataclass
class Guard:
    text: str
    test: Callable[[], bool]


@dataclass
class Actions:
    text: str
    # It says whether they could be done.
    perform: Callable[[], bool]


@dataclass
class Node:
    kind: str
    text: str
    twin: Behaviour


class Leaf(Behaviour):
    def __init__(self, update):
        super().__init__("")
        self.work = update

    def update(self):
        return self.work()


class Writer:
    """Writes a brain of random trees, and builds the twin of each node in py_trees."""

    def __init__(self, dice):
        self.dice = dice
        self.world = World()
        self.declarations = [f"sense {sense}: bool" for sense in SENSES]
        self.declarations += ["sense target: optional number", "action act(leaf: number)", "action aim(at: number)"]
        # By their numbers in the brain.
        self.nodes = []
        self.variable = ""
        self.roots = [self.tree() for _ in range(TREES_A_BRAIN)]

    def text(self):
        return "\n".join(["brain random_trees", *self.declarations, *(root.text for root in self.roots), ""])

    def tree(self):
        self.variable = f"count_{len(self.nodes)}"
        self.declarations.append(f"var {self.variable} = 0")
        return self.node(self.dice.choice([*COMPOSITES, "run"]), depth=1)

    def node(self, kind, depth):
        number = len(self.nodes)
        self.nodes.append(None)
        if kind in LEAVES:
            text, twin = self.leaf(kind, number)
        else:
            count = self.dice.choice([1, 2, 2, 3, 3, 4] if kind in COMPOSITES else [1, 1, 2, 3])
            children = [self.node(self.kind_at(depth + 1), depth + 1) for _ in range(count)]
            text, twin = self.parent(kind, number, children)
        self.nodes[number] = Node(kind, text, twin)
        return self.nodes[number]

    def kind_at(self, depth):
        if depth <= DEEPEST and self.dice.random() < 0.55:
            return self.dice.choice([*COMPOSITES, *DECORATORS])
        # A `keep` never ends, so with many of them most trees would stand still.
        return self.dice.choices(LEAVES, weights=[4, 4, 5, 1, 1, 1])[0]

    def parent(self, kind, number, children):
        body = "{\n" + "\n".join(child.text for child in children) + "\n}"
        twins = [child.twin for child in children]
        if kind in COMPOSITES:
            return f"{kind} {body}", COMPOSITES[kind](twins)
        if kind == "run":
            self.declarations.append(f"behaviour part_{number} {body}")
            return f"run part_{number}", COMPOSITES["sequence"](twins)
        child = twins[0] if len(twins) == 1 else COMPOSITES["sequence"](twins)
        match kind:
            case "if":
                guard = self.guard()
                return f"if {guard.text} {body}", EternalGuard("", child, guard.test)
            case "invert":
                return f"invert {body}", Inverter("", child)
            case "try":
                return f"try {body}", FailureIsSuccess("", child)
            case _:
                rounds = self.dice.randint(1, 3)
                decorator = Repeat if kind == "repeat" else Retry
                return f"{kind} {rounds} {body}", decorator("", child, rounds)

    def leaf(self, kind, number):
        guard = self.guard()
        actions = self.actions(number)

        def succeed_if(otherwise):
            return Leaf(lambda: Status.SUCCESS if guard.test() else otherwise())

        def act(status):
            return status if actions.perform() else Status.FAILURE

        match kind:
            case "check":
                return f"check {guard.text}", succeed_if(lambda: Status.FAILURE)
            case "do":
                return f"do {actions.text}", Leaf(lambda: act(Status.SUCCESS))
            case "do until":
                return f"do {actions.text} until {guard.text}", succeed_if(lambda: act(Status.RUNNING))
            case "keep":
                return f"keep {actions.text}", Leaf(lambda: act(Status.RUNNING))
            case "wait until":
                return f"wait until {guard.text}", succeed_if(lambda: Status.RUNNING)
            case _:
                # Each tick takes a second.
                seconds = self.dice.randint(1, 3)
                return f"wait {seconds}s", TickCounter("", seconds, Status.SUCCESS)

    def guard(self):
        """Some read what the tree's actions set, so that it matters when in a tick they are tested."""
        senses = self.world.senses
        variables = self.world.variables
        variable = self.variable
        one, other = self.dice.sample(SENSES, 2)
        return self.dice.choice(
            [
                Guard(one, lambda: senses[one]),
                Guard(f"not {one}", lambda: not senses[one]),
                Guard(f"{one} or {other}", lambda: senses[one] or senses[other]),
                Guard(f"{one} and not {other}", lambda: senses[one] and not senses[other]),
                Guard(f"{variable} % 2 == 0", lambda: variables[variable] % 2 == 0),
            ]
        )

    def actions(self, number):
        world = self.world
        variable = self.variable
        counts = self.dice.random() < 0.4
        aims = self.dice.random() < 0.25
        parts = [f"act({number})"]
        if counts:
            parts.append(f"set {variable} = {variable} + 1")
        if aims:
            parts.append("aim(target)")

        def perform():
            if aims and world.senses["target"] is None:
                return False
            world.actions.append(("act", number))
            if counts:
                world.variables[variable] += 1
            if aims:
                world.actions.append(("aim", world.senses["target"]))
            return True

        return Actions(", ".join(parts), perform)


def changing_senses(dice):
    senses = {sense: dice.random() < 0.5 for sense in SENSES}
    for _ in range(TICKS):
        senses = {sense: senses[sense] != (dice.random() < 0.3) for sense in SENSES}
        yield senses | {"target": dice.choice([None, 1, 2, 3])}


def trace(brain, ticks):
    """What `hivestate trace` prints for each tick."""
    Path("random.brain").write_text(brain)
    lines = "".join(json.dumps({"senses": senses, "dt": 1}) + "\n" for senses in ticks)
    command = [BINARY, "trace", "random.brain", "--nodes", "--actions"]
    traced = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
    assert traced.returncode == 0, traced.stderr
    return [json.loads(line) for line in traced.stdout.splitlines()[1:]]


def tick_twins(writer, senses):
    """Gives each node that was ticked with its result, children first, and the actions."""
    writer.world.senses.update(senses)
    writer.world.actions = []
    numbers = {node.twin: number for number, node in enumerate(writer.nodes)}
    results = []
    for root in writer.roots:
        for twin in root.twin.tick():
            # The sequence that holds a decorator's children has no node of its own in a brain.
            if twin in numbers:
                results.append((numbers[twin], STATUSES[twin.status]))
    return results, writer.world.actions


def running_twins(writer):
    leaves = [(number, node) for number, node in enumerate(writer.nodes) if node.kind in LEAVES]
    return [number for number, node in leaves if node.twin.status == Status.RUNNING]


def compare(seed):
    """Gives the brain's writer, and how often each of its nodes had each status."""
    dice = random.Random(seed)
    writer = Writer(dice)
    ticks = list(changing_senses(dice))
    seen = Counter()
    for tick, (senses, ours) in enumerate(zip(ticks, trace(writer.text(), ticks), strict=True)):
        results, actions = tick_twins(writer, senses)
        statuses = [(node["node"], node["status"]) for node in ours["nodes"]]
        where = f"tick {tick} of seed {seed}, whose brain is {Path('random.brain').resolve()}"
        assert [(number, status) for number, status in statuses if status != "halted"] == results, where
        assert [(action["do"], *action["values"]) for action in ours["actions"] if "do" in action] == actions, where
        assert [leaf["node"] for leaf in ours["running"]] == running_twins(writer), where
        seen.update(statuses)
    return writer, seen


def test_random_trees_give_the_results_and_the_actions_of_py_trees():
    by_kind = Counter()
    lively_trees = 0
    for seed in range(BRAINS):
        writer, seen = compare(seed)
        statuses_of_twin = Counter()
        for (number, status), times in seen.items():
            by_kind[writer.nodes[number].kind, status] += times
            statuses_of_twin[writer.nodes[number].twin] += 1
        lively_trees += sum(statuses_of_twin[root.twin] > 1 for root in writer.roots)

    # Agreement would show little if the trees stood still, or if some kind of node never had some status.
    assert lively_trees >= 1000
    impossible = {("try", "failed"), ("keep", "succeeded"), ("wait", "failed"), ("wait until", "failed")}
    impossible |= {(kind, status) for kind in ["check", "do"] for status in ["running", "halted"]}
    for kind in [*COMPOSITES, *DECORATORS, *LEAVES]:
        for status in [*STATUSES.values(), "halted"]:
            if (kind, status) not in impossible:
                assert by_kind[kind, status] >= 100, (kind, status)
