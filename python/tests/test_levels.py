import json
from pathlib import Path

import jsonschema
from hivestate import Match

GATES = """
size = [30, 10]
walls = [[[14, 0], [16, 3]], [[14, 7], [16, 10]]]
doors = [{ name = "north", shape = [[14, 3], [16, 5]] }, { name = "south", shape = [[14, 5], [16, 7]], open = true }]
links = [{ from = [10, 2], to = [20, 2], cost = 3 }]
markers = [{ kind = "base", side = "red", at = [4, 2] }, { kind = "base", side = "blue", at = [26, 2] }]
"""


def told_to_a_bot(level):
    """The level in its `start`, and the length of the walk from its base to the enemy's."""
    told = []

    class Bot:
        def __init__(self, start):
            told.append(start.level)

        def think(self, agents):
            told.append(agents[0].walk(agents[0].own_base, agents[0].enemy_base))

    Match("ctf", seconds=0.1, level=level, red=Bot).run()
    return told[:2]


def test_a_bot_is_told_of_doors_and_links_and_takes_a_shut_door_for_a_wall(cli):
    Path("gates.level").write_text(GATES)
    level, walk = told_to_a_bot("gates.level")
    north, south = level["doors"]
    assert (north["name"], north["open"], south["name"], south["open"]) == ("north", False, "south", True)
    assert level["walls"][2:] == [north["shape"]]
    assert level["links"] == [{"from": [10, 2], "to": [20, 2], "cost": 3, "both_ways": False}]
    assert walk == 15
    definitions = json.loads(cli("reference ctf --schema"))["$defs"]
    jsonschema.validate(level, {"$ref": "#/$defs/Level", "$defs": definitions})


def test_a_level_without_doors_or_links_has_neither_field():
    level, _ = told_to_a_bot("courtyard")
    assert list(level) == ["bounds", "ground", "walls", "gaps", "markers"]
