"""Learns better constants for the `classic` brain by the cross-entropy method, and tests them on fresh seeds."""

import argparse
import os
import random
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, stdev

from hivestate import Brain, Match

CLASSIC = Brain.built_in("ctf", "classic")
RANGES = {"hurt": (0, 100), "near": (0, 10), "safe": (0, 20), "guard_range": (0, 30), "detour": (0, 20)}
CANDIDATES = 16
KEPT = 4
SEEDS_EACH = 4
FIRST_FRESH_SEED = 1_000_000

Constants = dict[str, float]


def brain_with(constants: Constants) -> Brain:
    text = CLASSIC.text
    for name, value in constants.items():
        text = re.sub(rf"const {name} = \S+", f"const {name} = {value:.1f}", text)
    return Brain(text, "tuned")


def leads(brain: Brain, seeds: Sequence[int]) -> list[float]:
    """For each seed, by how many captures it leads `classic`, as the mean of a match from each side."""

    def lead(seed: int) -> float:
        red = Match("ctf", seed=seed, seconds=120, red=brain).run()["score"]
        blue = Match("ctf", seed=seed, seconds=120, blue=brain).run()["score"]
        return float(red["red"] - red["blue"] + blue["blue"] - blue["red"]) / 2

    # A match releases the GIL, so threads use all the cores.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lead, seeds))


def learn(generations: int) -> Constants:
    dice = random.Random(1)
    means = {name: (low + high) / 2 for name, (low, high) in RANGES.items()}
    spreads = {name: (high - low) / 3 for name, (low, high) in RANGES.items()}
    for generation in range(generations):
        seeds = range(generation * SEEDS_EACH, (generation + 1) * SEEDS_EACH)
        candidates = [
            {name: min(max(dice.gauss(means[name], spreads[name]), low), high) for name, (low, high) in RANGES.items()}
            for _ in range(CANDIDATES)
        ]
        scores = [fmean(leads(brain_with(candidate), seeds)) for candidate in candidates]
        worst_first = sorted(range(CANDIDATES), key=lambda index: scores[index])
        best = [candidates[index] for index in worst_first[-KEPT:]]
        for name in RANGES:
            values = [candidate[name] for candidate in best]
            means[name] = fmean(values)
            spreads[name] = (spreads[name] + stdev(values)) / 2
        print(f"generation {generation + 1}: the mean candidate leads by {fmean(scores):+.2f}", flush=True)
    return means


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--fresh-seeds", type=int, default=200)
    parser.add_argument("--out", type=Path, default="tuned.brain")
    options = parser.parse_args()
    constants = learn(options.generations)
    options.out.write_text(brain_with(constants).text, encoding="utf-8")
    print(f"{options.out} has", ", ".join(f"{name} = {value:.1f}" for name, value in constants.items()))
    fresh = leads(brain_with(constants), range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + options.fresh_seeds))
    margin = 1.96 * stdev(fresh) / len(fresh) ** 0.5
    print(f"On {len(fresh)} fresh seeds it leads by {fmean(fresh):+.2f} captures a match, give or take {margin:.2f}.")


if __name__ == "__main__":
    main()
