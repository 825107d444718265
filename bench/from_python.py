"""Ticks a second through each way in, beside the native loop. All but the last row use one thread."""

import os
import subprocess
import sys
import time
from collections.abc import Callable

import hivestate
import numpy as np

SECONDS = 2
MATCHES = 64
TICKS_PER_STEP = 6


def native(game: str) -> Callable[[], int]:
    """Built-in minds on all sides, with no call into Python until the end."""
    seeds = iter(range(10**6))
    return lambda: int(hivestate.Match(game, seed=next(seeds)).run()["ticks"])


def parallel(game: str) -> Callable[[], int]:
    env = hivestate.parallel_env(game)
    dice = np.random.default_rng(0)
    env.reset(seed=0)

    def step() -> int:
        if not env.agents:
            env.reset()
        actions = dice.integers([len(env.moves), len(env.deeds)], size=(len(env.agents), 2))
        env.step(dict(zip(env.agents, actions, strict=True)))
        return TICKS_PER_STEP

    return step


def batch(game: str) -> Callable[[], int]:
    env = hivestate.batch_env(game, MATCHES)
    dice = np.random.default_rng(0)
    _, info = env.reset(seed=0)
    ticks = info["tick"]

    def step() -> int:
        nonlocal ticks
        actions = dice.integers([len(env.moves), len(env.deeds)], size=(MATCHES, len(env.agents), 2))
        *_, info = env.step(actions)
        before = ticks
        ticks = info["tick"]
        return int((ticks - before).clip(0).sum())

    return step


def rate(work: Callable[[], int]) -> float:
    start = time.perf_counter()
    ticks = 0
    while time.perf_counter() < start + SECONDS:
        ticks += work()
    return ticks / (time.perf_counter() - start)


def in_own_process(way: str, game: str, threads: int) -> float:
    """A process can set its number of threads only once."""
    command = [sys.executable, __file__, way, game]
    return float(subprocess.check_output(command, env=os.environ | {"RAYON_NUM_THREADS": str(threads)}))


if len(sys.argv) == 3:
    _, way, game = sys.argv
    make_work = {"native": native, "parallel": parallel, "batch": batch}[way]
    print(rate(make_work(game)))
else:
    for game in ("ctf", "bees", "professor"):
        ways = [("native", 1), ("parallel", 1), ("batch", 1), ("batch", os.cpu_count() or 1)]
        rates = [in_own_process(way, game, threads) for way, threads in ways]
        for (way, threads), measured in zip(ways, rates, strict=True):
            print(f"{game:10}{way:9}{threads:3} threads {measured:9.0f} ticks a second {measured / rates[0]:5.2f}×")
