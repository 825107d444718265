import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hivestate import Match

# The second thread can speak only if the work has let go of the GIL. A shell's background job starts deaf to Ctrl-C.
INTERRUPTED = """import hivestate, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
{prepare}
threading.Timer(0.3, lambda: print("running", flush=True)).start()
try:
    {endless}
except KeyboardInterrupt:
    {afterwards}"""
LATER_EVENTS = "events = match.step(9); print(events == hivestate.Match('bees', **options).step(match.tick) != [])"
STALLING_BOT = """import json, pathlib, sys, time
def stall(stage):
    while stage == {stage!r} and not pathlib.Path({folder!r}, "go").exists():
        pathlib.Path({folder!r}, "stalled").touch()
        time.sleep(0.01)
input()
stall("start")
print('{{"protocol": 1}}')
for tick, line in enumerate(sys.stdin):
    stall("think")
    print(json.dumps({{"tick": tick}}))"""
UNTIL_A_BOT_STALLS = """import pathlib, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def report():
    while not pathlib.Path("stalled").exists():
        time.sleep(0.01)
    print("running", flush=True)
threading.Thread(target=report, daemon=True).start()
"""


@pytest.mark.parametrize(
    ("prepare", "endless", "afterwards"),
    [
        ("options = dict(seconds=1e8); match = hivestate.Match('bees', **options)", "match.step(2**31)", LATER_EVENTS),
        ("match = hivestate.Match('bees', seconds=1e8, preset='swarm')", "match.run()", "print(match.tick > 0)"),
        (
            "env = hivestate.batch_env('ctf', 60, ticks_per_step=900, settings={'team_size': 200}); env.reset()",
            "env.step([[[0, 0]] * 200] * 60)",
            "print(not env.reset()[1]['tick'].any())",
        ),
        ("env = hivestate.batch_env('ctf', 100_000, level='random')", "env.reset()", "print(True)"),
    ],
)
def test_long_work_lets_other_threads_go_on_and_answers_ctrl_c_with_nothing_lost(prepare, endless, afterwards):
    assert interrupt(INTERRUPTED.format(prepare=prepare, endless=endless, afterwards=afterwards)) == "True\n"


@pytest.mark.parametrize("stage", ["start", "think"])
def test_a_wait_for_a_bot_answers_ctrl_c_and_is_taken_up_again_with_nobody_asked_twice(stage, tmp_path):
    Path("bot.py").write_text(STALLING_BOT.format(stage=stage, folder=str(tmp_path)))
    script = """import hivestate, random
class Drunk:
    def __init__(self, start): ...
    def think(self, agents): agents[0].head([random.uniform(-1, 1), 1])
match, undisturbed = (hivestate.Match("ctf", seconds=1, red="bot.py", blue=Drunk) for _ in range(2))
try:
    match.run()
except KeyboardInterrupt:
    pathlib.Path("go").touch()
    print(match.over, match.run() == undisturbed.run(), match.tick)"""
    assert interrupt(UNTIL_A_BOT_STALLS + script) == "False True 30\n"


@pytest.mark.parametrize("stage", ["start", "think"])
def test_a_tournament_answers_ctrl_c_while_a_bot_hangs_and_frees_its_folder(stage, tmp_path):
    Path("class").mkdir()
    for name in ("one", "other"):
        Path(f"class/{name}.py").write_text(STALLING_BOT.format(stage=stage, folder=str(tmp_path)))
    script = """from hivestate import _native, _setup
def begin():
    setup = _setup.set_up("ctf", 0, 1, None, (), None, None, None, None)
    return _native.Tournament(setup, "class", "out", 2, [], (None, [10**9] * 3))
try:
    _native.play_task(begin().next_task())
except KeyboardInterrupt:
    pathlib.Path("go").touch()
    print(begin().missing())"""
    assert interrupt(UNTIL_A_BOT_STALLS + script) == "2\n"


def test_a_think_that_ctrl_c_cuts_short_gets_the_same_dice_again():
    interruptions = [KeyboardInterrupt]

    class Drunk:
        def __init__(self, start): ...

        def think(self, agents):
            agents[0].head([random.uniform(-1, 1), 1])
            if agents[0].tick == 9 and interruptions:
                raise interruptions.pop()

    match, undisturbed = (Match("ctf", seconds=1, red=Drunk) for _ in range(2))
    pytest.raises(KeyboardInterrupt, match.run)
    assert match.run() == undisturbed.run()


def interrupt(script):
    """Sends Ctrl-C once the script says that it is running, and gives what it prints after that."""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        watchdog = threading.Timer(120, child.kill)
        watchdog.start()
        first = child.stdout.readline()
        child.send_signal(signal.SIGINT)
        rest = child.stdout.read()
        watchdog.cancel()
    assert first == "running\n"
    return rest


def test_a_forked_process_can_use_all_cores_too():
    script = """import hivestate, multiprocessing
def play(_):
    hivestate.batch_env("ctf", 4).reset()
    return hivestate.Match("bees", preset="swarm", seconds=1).run()["hash"]
own = play(0)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.map_async(play, [0]).get(60) == [own])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"


def test_minds_in_threads_each_keep_their_own_dice():
    class Drunk:
        def __init__(self, start): ...

        def think(self, agents):
            time.sleep(0.001)
            agents[0].head([random.uniform(-1, 1), 0])

    def play(seed):
        return Match("ctf", seed=seed, seconds=2, red=Drunk).run()["hash"]

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, range(3))) == list(map(play, range(3)))
