import json
import os
import runpy
import sys
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from hivestate import Match, batch_env, parallel_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

LEAGUE = {"preset": "league", "opponent": "idle"}


@pytest.fixture
def example(root):
    return root / "python/examples/league_bot.py"


@pytest.mark.parametrize("level", ["bazaar", "cloister", "harbour", "random"])
def test_the_example_bot_captures_flags_and_never_trips_an_alarm(example, level):
    match = Match("ctf", preset="league", level=level, red=runpy.run_path(example)["Bot"], blue="idle")
    kinds = [event["kind"] for event in match.step(90 * 30)]
    assert kinds.count("scored") >= 2 and "alarm" not in kinds


def test_the_example_bot_plays_the_same_match_as_a_process(example, cli, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    result = cli(f"run ctf --preset league --red {example} --blue idle --seconds 45 --no-timeout --json")
    in_process = Match("ctf", preset="league", red=runpy.run_path(example)["Bot"], blue="idle", seconds=45).run()
    assert result["score"]["red"] >= 1 and result["hash"] == in_process["hash"]


SPY = """
import json, sys
with open("told.jsonl", "w") as told:
    for line in sys.stdin:
        told.write(line)
        told.flush()
        notice = json.loads(line)
        if notice["type"] == "start":
            print(json.dumps({"protocol": 1, "extras": True}), flush=True)
        elif notice["type"] == "think":
            print(json.dumps({"tick": notice["tick"], "agents": []}), flush=True)
"""


def test_nothing_that_a_bot_is_sent_depends_on_where_the_enemys_flag_is(root):
    Path("spy.py").write_text(SPY)
    schema = json.loads((root / "docs/reference/ctf.schema.json").read_text(encoding="utf-8"))
    one_red_hideout = """size = [60, 20]
        markers = [
          { kind = "base", side = "red", at = [5, 10] }, { kind = "base", side = "blue", at = [55, 10] },
          { kind = "stand", side = "red", at = [15, 2] }, { kind = "plate", side = "red", at = [15, 18] },
          { kind = "stand", side = "blue", at = [45, 2] }, { kind = "stand", side = "blue", at = [45, 18] },
          { kind = "plate", side = "blue", at = [35, 2] }, { kind = "plate", side = "blue", at = [35, 18] },
        ]"""
    Path("a.level").write_text(one_red_hideout)
    hideouts = set()
    transcripts = set()
    for seed in range(8):
        minds = {"red": "spy.py", "blue": "idle"}
        match = Match("ctf", preset="league", level="a.level", seed=seed, settings={"team_size": 1}, **minds)
        defender = match.observe("blue", vectors=True)[0]
        hideouts.add((defender.own_flag_stand, defender.own_flag_plate))
        match.step(1)
        start, think = [json.loads(line) for line in Path("told.jsonl").read_text().splitlines()[:2]]
        jsonschema.validate(think, schema)
        del start["seed"]
        for agent in think["agents"]:
            # The seed also scatters a fighter round its spawn point, so only which things it sees is compared.
            del agent["here"]
            agent["things"] = sorted(agent["things"])
        transcripts.add(json.dumps([start, think]))
    assert len(hideouts) >= 3 and len(transcripts) == 1
    assert think["shared_places"]["enemy_stands"] == [[45, 2], [45, 18]]


def test_a_bot_can_face_a_place_and_send_the_leagues_messages():
    seen = []

    class Lookout:
        uses_vectors = True

        def __init__(self, start): ...

        def think(self, agents):
            first, second, _ = agents
            first.face(first.here + (0, -10))
            first.tell_found(first.enemy_stands[0], first.enemy_plates[0])
            seen.append((first, second))

    Match("ctf", preset="league", red=Lookout, blue="idle", seconds=1).run()
    first, second = seen[-1]
    assert first.me.facing.y < -0.99
    assert second.messages == [["found", first.enemy_stands[0], first.enemy_plates[0]]]


def test_pettingzoo_accepts_the_league():
    options = {"preset": "league", "side": ["red", "blue"], "seconds": 20}
    parallel_api_test(parallel_env("ctf", **options), num_cycles=200)
    parallel_seed_test(lambda: parallel_env("ctf", **options), num_cycles=50)


def test_the_leagues_spaces_extend_the_standard_ones_and_are_the_same_on_every_level(root):
    standard = parallel_env("ctf")
    league = parallel_env("ctf", preset="league")
    assert [len(standard.features), len(standard.moves), len(standard.deeds)] == [79, 15, 7]
    assert parallel_env("ctf", level="cloister").features == standard.features
    for names in ("features", "moves", "deeds"):
        assert getattr(league, names)[: len(getattr(standard, names))] == getattr(standard, names)
        assert len(set(getattr(league, names))) == len(getattr(league, names))
    assert batch_env("ctf", matches=2, level="random", settings={"cages": True}).features == league.features
    sizes = f"{len(league.features)} numbers, {len(league.moves)} moves and {len(league.deeds)} deeds"
    assert sizes in (root / "docs/python.md").read_text(encoding="utf-8")


def test_a_learner_turns_on_the_spot():
    env = parallel_env("ctf", **LEAGUE)
    before, _ = env.reset(seed=0)
    for _ in range(5):
        after, *_ = env.step({"red_1": (env.moves.index("face north"), 0)})
    knows = dict(zip(env.features, after["red_1"], strict=True))
    assert knows["me.facing.y"] < -0.99 and np.array_equal(before["red_1"][:3], after["red_1"][:3])


def slots(knows, sense, label):
    """The entries of a list for which this feature is 1."""
    return [f"{sense}[{slot}]" for slot in range(12) if knows.get(f"{sense}[{slot}].{label}")]


class Scout:
    """Goes from stand to stand, and calls out the flag when it finds it."""

    def __init__(self):
        self.empty = set()

    def act(self, knows):
        if knows["has_flag"]:
            return "move_to own_base", "nothing"
        if knows["enemy_flag.present"]:
            return "move_to enemy_flag", "tell found" if knows["enemy_flag.caged"] else "collect enemy_flag"
        self.empty.update(slots(knows, "enemy_stands", "empty"))
        unchecked = [stand for stand in slots(knows, "enemy_stands", "present") if stand not in self.empty]
        return f"move_to {unchecked[0]}", "tell empty"


def follow_calls(knows):
    """It never looks for the flag, so it has only messages to go by."""
    called = slots(knows, "enemy_plates", "told_found")
    return (f"move_to {called[0]}" if called else "stop"), "nothing"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_two_learners_that_each_have_only_their_own_observation_capture_a_flag(seed):
    env = parallel_env("ctf", level="cloister", settings={"captures_to_win": 1}, seconds=150, **LEAGUE)
    policies = {"red_1": Scout().act, "red_2": follow_calls}
    observations, _ = env.reset(seed=seed)
    heard_empty = set()
    while env.agents:
        knows = {agent: dict(zip(env.features, observations[agent], strict=True)) for agent in policies}
        heard_empty.update(slots(knows["red_2"], "enemy_stands", "told_empty"))
        picks = {agent: policy(knows[agent]) for agent, policy in policies.items()}
        actions = {agent: (env.moves.index(move), env.deeds.index(deed)) for agent, (move, deed) in picks.items()}
        observations, rewards, *_ = env.step(actions)
    assert rewards["red_1"] == 1
    assert heard_empty <= policies["red_1"].__self__.empty
