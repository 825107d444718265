import copy
import json
import pickle
import runpy
from pathlib import Path

import jsonschema
import pytest
from hivestate import Brain, Error, Match
from hivestate.ctf import Conversation, Vector

SCOUT = """
from hivestate.ctf import play

class Bot:
    uses_vectors = True

    def __init__(self, start): ...

    def think(self, agents):
        for me in agents:
            me.head(me.along(me.enemy_base, 1) - me.here)
            me.use("kit")

if __name__ == "__main__":
    play(Bot)
"""


def mind(think, **attributes):
    return type("Bot", (), {"__init__": lambda *_: None, "think": lambda _, agents: think(agents), **attributes})


def test_a_class_gets_the_answers_of_a_process_and_its_refusals_are_counted(cli):
    Path("bot.py").write_text(SCOUT)
    result = Match("ctf", seconds=3, red=runpy.run_path("bot.py")["Bot"]).run()
    cli("new ctf starter.py")
    starter = Path("starter.py").read_text().split('if __name__ == "__main__":\n    play(Bot)')[0]
    Path("whole.py").write_text(starter + SCOUT.replace("from hivestate.ctf import play", ""))
    assert result == cli("run ctf --seconds 3 --red whole.py --no-timeout --json")
    assert [(it["action"], it["count"]) for it in result["refused_commands"]] == [("use", 270)]


def test_points_are_plain_lists_unless_vectors_are_asked_for():
    seen = []
    Match("ctf", seconds=0.1, red=mind(seen.extend)).run()
    for me in [seen[0], Match("ctf").observe("red")[0]]:
        assert type(me.here) is type(me.friends[0].position) is type(me.kit_spawners[0]) is list
        assert len(me.here + me.own_base) == len(me.here * 2) == 4
    seen.clear()
    Match("ctf", seconds=0.1, red=mind(seen.extend, uses_vectors=True)).run()
    for me in [seen[0], Match("ctf").observe("red", vectors=True)[0]]:
        assert isinstance(me.here, Vector) and me.here + me.here == me.here * 2 == [2 * me.here.x, 2 * me.here.y]


def test_an_observed_agent_answers_until_the_match_goes_on_and_can_be_copied():
    match = Match("ctf")
    me = match.observe("blue", vectors=True)[0]
    assert all(me.ask_walk(me.enemy_base).answer > (me.enemy_base - me.here).length for _ in range(1400))
    for twin in [copy.deepcopy(me), pickle.loads(pickle.dumps(me))]:
        assert twin.here == me.here
        pytest.raises(RuntimeError, twin.walk, me.own_base).match("only during its agent's think")
    match.step()
    pytest.raises(Error, me.walk, me.own_base).match("asked about tick 0, and the match is at tick 1")


def test_a_bad_question_raises_and_the_think_is_done_again_with_its_whole_allowance():
    counts = [1301, 1300]

    def think(agents):
        questions = [agents[0].ask_walk(agents[0].here) for _ in range(counts.pop(0) if counts else 1)]
        assert questions[0].answer == 0

    match = Match("ctf", seconds=0.1, blue=mind(think))
    pytest.raises(Error, match.run).match("mind of blue, on tick 0: its questions cost 1301000 operations")
    assert match.run()["ticks"] == 3
    pytest.raises(Error, Match("ctf", red=mind(lambda agents: agents[0].walk())).run).match("does not fit `walk")


def test_batches_and_their_answers_fit_the_published_schema(cli):
    match, lines = Match("ctf"), []

    def ask(batch):
        lines.extend([batch, match._playing.answer_batch(0, batch)])
        return lines[-1]

    def think(agents):
        me = agents[0]
        me.ask_walk(None)
        me.ask_along(me.here, me.enemy_base, 2)
        me.ask_walk(me.friends[0])
        me.clear(me.own_base)

    conversation = Conversation(mind(think), ask)
    lines.append(conversation.answer(match._setup.greeting(0)))
    conversation.answer(match._playing.question(0))
    schema = jsonschema.Draft202012Validator(json.loads(cli("reference ctf --schema")))
    assert len(lines) == 3
    for line in lines:
        schema.validate(json.loads(line))
    assert not schema.is_valid({"tick": 0, "ask": [[0, "walk", "home"]]})


def test_a_brain_with_a_tree_is_checked_and_plays():
    raider = Brain("brain raider for ctf\nsequence {\n  do move_to(enemy_base) until time > 1\n  keep stop\n}")
    assert raider.check() == []
    match = Match("ctf", seconds=2, red=raider)
    before = match.observe("red")[0].here
    assert any(event["kind"] == "leaf" for event in match.step(60))
    assert match.observe("red")[0].here != before
