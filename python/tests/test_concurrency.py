import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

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
    ],
)
def test_long_work_lets_other_threads_go_on_and_answers_ctrl_c_with_nothing_lost(prepare, endless, afterwards):
    script = INTERRUPTED.format(prepare=prepare, endless=endless, afterwards=afterwards)
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        watchdog = threading.Timer(120, child.kill)
        watchdog.start()
        first = child.stdout.readline()
        child.send_signal(signal.SIGINT)
        rest = child.stdout.read()
        watchdog.cancel()
    assert (first, rest) == ("running\n", "True\n")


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
