"""Prints the agent-steps that Pelita plays in a second of CPU time, with its own bots: the best of three runs."""

import random
import time

from pelita.game import run_game
from pelita.maze_generator import generate_maze
from pelita.player import food_eating_player, smart_eating_player


def rate() -> float:
    steps, seconds = 0, 0.0
    for seed in range(8):
        dice = random.Random(seed)
        maze = generate_maze(rng=dice)
        start = time.process_time()
        end = run_game([smart_eating_player, food_eating_player], layout_dict=maze, rng=dice, print_result=False)
        seconds += time.process_time() - start
        steps += 4 * (end["round"] - 1) + end["turn"] + 1
    return steps / seconds


print(max(rate() for _ in range(3)))
