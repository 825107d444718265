"""An agent reads its percept only when a bot uses it, and a bot cannot tell."""

import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hivestate import Match
from hivestate.ctf import Conversation


def think_line(seconds=12):
    match = Match("ctf", preset="league", seed=1, seconds=seconds + 1)
    match.step(30 * seconds)
    return match._playing.question(0)


def agents_of(line):
    kept = []
    bot = type("Bot", (), {"__init__": lambda *_: None, "think": lambda _, agents: kept.extend(agents)})
    conversation = Conversation(bot)
    conversation.answer('{"type":"start"}')
    conversation.answer(line)
    return kept


def all_that_is_known(agent):
    return {name: repr(value) for name, value in vars(agent).items() if not name.startswith("_")}


def test_a_line_reads_the_same_however_it_is_spaced_and_ordered():
    line = think_line()
    told = json.loads(line)
    assert told["shared_places"]
    quick = agents_of(line)
    plain = agents_of(json.dumps(told, sort_keys=True, indent=1))
    assert [agent.id for agent in quick] == [percept["id"] for percept in told["agents"]]
    assert [all_that_is_known(agent) for agent in quick] == [all_that_is_known(agent) for agent in plain]
    known = all_that_is_known(quick[0])
    assert {*told["agents"][0]["senses"], *told["shared_places"], "here", "events", "tick"} <= set(known)


def test_the_percept_of_an_agent_that_is_not_used_is_not_parsed():
    line = think_line()
    before, _, after = line.rpartition('"senses":')
    first, *_, last = agents_of(before + "nonsense" + after)
    assert first.hp > 0
    with pytest.raises(json.JSONDecodeError):
        assert last.hp


def test_what_a_bot_sets_stays_and_a_misspelt_name_is_an_error():
    me = agents_of(think_line())[0]
    me.hp = -1
    me.enemies = "none"
    assert me.max_hp > 0
    assert (me.hp, me.enemies) == (-1, "none")
    assert me.me is me.me and me.friends is me.friends
    with pytest.raises(AttributeError, match="'Agent' object has no attribute 'enemys'"):
        assert me.enemys


def test_an_unread_agent_can_be_copied_and_read_by_several_threads():
    line = think_line()
    expected = all_that_is_known(agents_of(line)[0])
    assert all_that_is_known(copy.copy(agents_of(line)[0])) == expected
    assert all_that_is_known(copy.deepcopy(agents_of(line)[0])) == expected
    assert all_that_is_known(pickle.loads(pickle.dumps(agents_of(line)[0]))) == expected
    with ThreadPoolExecutor(4) as threads:
        for _ in range(50):
            me = agents_of(line)[0]
            assert len({id(found) for found in threads.map(getattr, [me] * 4, ["things"] * 4)}) == 1


def test_a_copy_and_its_original_both_have_the_things_of_a_message():
    told = json.loads(think_line())
    percept = told["agents"][0]
    percept["messages"] = [["target", percept["id"], [1, 2]]]
    me = agents_of(json.dumps(told, separators=(",", ":")))[0]
    assert me.hp > 0
    twin = copy.copy(me)
    assert twin.messages == me.messages == [["target", me.me, [1, 2]]]


def test_how_an_agent_is_read_takes_no_name_from_a_bot():
    me = agents_of(think_line())[0]
    me._told = me._read = me._reader = me._percept = "mine"
    assert me.hp > 0 and me.me.ours
    private = {name for name in vars(me) if name.startswith("_")}
    assert private == {"_asker", "_orders", "_told", "_read", "_reader", "_percept"}
    me.__dict__ = {"hp": 3}
    assert vars(me) == {"hp": 3}
