import json
import random
import re
import runpy
from pathlib import Path

import jsonschema
import pytest
from hivestate import Brain, Error, Match
from hivestate.ctf import Agent, Conversation

SIDES = [("ctf", "red", "red"), ("bees", "bees", "mind"), ("professor", "students", "mind")]


def test_a_match_has_the_result_and_the_events_of_the_command_line(cli):
    def match():
        settings = {"team_size": 4, "needs_own_flag": True}
        return Match("ctf", seed=5, seconds=40, level="ravine", settings=settings, red="veteran")

    line = "--seed 5 --seconds 40 --level ravine --set team_size=4 --set needs_own_flag=true --red veteran"
    expected, stepped, events = cli(f"run ctf {line} --events e --json"), match(), []
    while not stepped.over:
        events += stepped.step(7)
        stepped.observe("blue")
    assert match().run() == stepped.result() == expected
    assert events == [json.loads(line) for line in Path("e").read_text().splitlines()]
    assert (stepped.tick, stepped.step(), stepped.observe("red")[0].time) == (1200, [], 40)


@pytest.mark.parametrize(("game", "side", "option"), SIDES)
def test_a_starter_plays_the_same_in_this_process_as_in_its_own_and_is_recorded(cli, game, side, option):
    cli(f"new {game} bot.py")
    random.seed(9)
    callers_dice = random.getstate()
    match = Match(game, seed=3, seconds=20, **{side: runpy.run_path("bot.py")["Bot"]})
    match.step(100)
    match.save("part")
    assert match.run() == cli(f"run {game} --seed 3 --seconds 20 --{option} bot.py --no-timeout --json")
    assert match.result() == Match(game, seed=3, seconds=20, **{side: "bot.py"}).run()
    assert random.getstate() == callers_dice
    match.save("whole")
    assert "All 100 ticks are the same" in cli("replay part --verify")
    assert f"All {match.tick} ticks are the same" in cli("replay whole --verify")


@pytest.mark.parametrize(("game", "side", "option"), SIDES)
def test_every_line_to_and_from_a_bot_fits_the_published_schema(cli, monkeypatch, game, side, option):
    cli(f"new {game} bot.py")
    conversation, lines = __import__(f"hivestate.{game}", fromlist=["_"]).Conversation, []
    answer = conversation.answer
    monkeypatch.setattr(conversation, "answer", lambda it, line: lines.extend([line, answer(it, line)]) or lines[-1])
    Match(game, seconds=12, **{side: runpy.run_path("bot.py")["Bot"]}).run()
    schema = jsonschema.Draft202012Validator(json.loads(cli(f"reference {game} --schema")))
    assert len(lines) > 100 and lines.pop() is None
    for line in lines[:2] + lines[2::25] + lines[-1:]:
        schema.validate(json.loads(line))
    assert not schema.is_valid({"tick": 0, "agents": [{"id": 0, "commands": [["dig"]]}]})


def test_any_side_can_be_observed_as_typed_agents():
    first, *others = Match("ctf").observe("blue")
    assert isinstance(first, Agent) and (first.id, first.hp, len(others)) == (1, 100, 2)
    assert sorted(friend.name for friend in first.friends) == ["blue 2", "blue 3"]


def test_an_exception_in_a_mind_reaches_the_caller_and_the_match_can_go_on():
    ends = []

    class Bot:
        def __init__(self, start):
            self.faults = [lambda me: me.use("sword"), lambda me: 1 / 0]

        def think(self, agents):
            if self.faults:
                self.faults.pop()(agents[0])

        def end(self, result):
            ends.append(result)

    match = Match("ctf", seconds=1, blue=Bot)
    pytest.raises(ZeroDivisionError, match.run)
    pytest.raises(Error, match.run).match("mind of blue, on tick 0.*sword.* does not fit `use")
    assert match.run() == match.run() and match.tick == 30
    assert [end["score"] for end in ends] == [{"red": 0, "blue": 0}]
    assert Conversation(Bot).answer('{"type": "news"}') is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "cft"}, "unknown game `cft`"),
        ({"redd": "idle"}, "did you mean `red`?"),
        ({"red": "clasic"}, "did you mean `classic`?"),
        ({"red": 7}, "7 is not a mind"),
        ({"red": Brain("brain b for ctf\ndo move_to(hpp)", "b.brain")}, "b.brain:2:12"),
        ({"level": "nowhere.tmx"}, "cannot read nowhere.tmx"),
        ({"settings": {"speed": float("nan")}}, "`speed` must be a number from 0.1 to 50"),
        ({"scale": 2}, "`walls` and `scale` need a map"),
        ({"seed": -1}, "`seed` must be a whole number"),
        ({"seconds": float("inf")}, "`seconds`: expected a number of seconds"),
    ],
)
def test_bad_input_raises_our_message(options, message):
    with pytest.raises(Error, match=re.escape(message)):
        Match(**{"game": "ctf", **options})


def test_a_recording_that_cannot_be_written_names_its_place():
    pytest.raises(FileNotFoundError, Match("bees").save, "nowhere/match").match("cannot write nowhere/match")


def test_a_brain_is_checked_however_it_was_saved():
    Path("saved.brain").write_text(Brain.built_in("ctf", "flawed").text, encoding="utf-16", newline="\r\n")
    dead, unreachable = Brain.read("saved.brain").check()
    assert (dead.code, dead.line, unreachable.code) == ("dead-rule", 59, "unreachable-state")
    assert "saved.brain:59:1" in str(dead)
    assert Brain.built_in("ctf", "classic").check() == []
    idle = Brain("brain b\nconst far = 9")
    assert idle.check() == []
    assert [finding.code for finding in idle.check(strict=True)] == ["unused-name"]
    pytest.raises(Error, Brain("brain b\nstate {").check).match("brain:2:7")


@pytest.mark.parametrize("name", ["mine", "mine.brain"])
def test_a_built_in_brain_is_never_a_file(name):
    Path(name).write_text(Brain.built_in("ctf", "idle").text)
    pytest.raises(Error, Brain.built_in, "ctf", name).match(f"unknown mind `{name}`")


def test_a_map_from_another_tool_is_read_with_a_scale(cli):
    Path("a.lay").write_text("%%%%%%%%%%%%%%\n" + "%     %      %\n%            %\n" * 4 + "%%%%%%%%%%%%%%\n")
    expected = cli("run ctf --level a.lay --scale 3 --seconds 5 --json")
    assert Match("ctf", level="a.lay", scale=3, seconds=5).run() == expected
    pytest.raises(Error, Match, "ctf", level="a.lay", walls="trees").match("only a Tiled map has layers")
